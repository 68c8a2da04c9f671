//! The modal dialog, and what it can show.

use vmsslint_api::Target;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::context::{StateProps, use_page};
use super::controls::{IconButton, Toggle, value_of};
use super::diff::{DiffView, DiffViewProps};
use super::finding::ApplyButton;
use super::frame::Toasts;
use super::share::Share;
use super::text::{Paragraphs, Prose};
use crate::document::title;
use crate::state::{Action, Dialog, Rewriting, State};

const TARGETS: [(Target, &str); 3] = [
    (Target::Uniform, "Linux or Windows"),
    (Target::Flexible, "Orchestrated"),
    (Target::Azapi, "azapi"),
];

const ABOUT_NAMES: &str = "The name decides how the file is read, such as `terraform.tfvars`, \
    `modules/web/main.tf` or `azuredeploy.parameters.json`.";

const CANNOT_COPY: &str = "The browser did not allow copying. Select this text and copy it.";

/// One element shows every dialog. Closing it, unlike removing it, gives the focus back.
#[component]
pub(super) fn Dialogs(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    let node = use_node_ref();
    let (element, is_wanted) = (node.clone(), state.dialog.is_some());
    use_effect(move || match element.cast::<HtmlDialogElement>() {
        // It fails only on an element that has left the document.
        Some(element) if is_wanted && !element.open() => drop(element.show_modal()),
        Some(element) if !is_wanted && element.open() => element.close(),
        _ => {}
    });
    let (title, content) = state.dialog.as_ref().map(|dialog| content(state, dialog)).unzip();
    let is_wide = matches!(state.dialog, Some(Dialog::Changes(_) | Dialog::Rewrite(_)));
    html! {
        <dialog
            ref={node}
            class={classes!(is_wide.then_some("wide"))}
            aria-label={title}
            onclose={page.on(Action::CloseDialog)}
        >
            if let Some(content) = content {
                <div class="split">
                    <h2>{ title }</h2>
                    <IconButton
                        icon="close-icon"
                        label="Close"
                        onclick={page.on(Action::CloseDialog)}
                    />
                </div>
                { content }
                <Toasts toast={state.toast.clone()} />
            }
        </dialog>
    }
}

/// A dialog's title and body.
fn content(state: &State, dialog: &Dialog) -> (&'static str, Html) {
    match dialog.clone() {
        Dialog::Share(sharing) => ("Share a link", html! { <Share {sharing} /> }),
        Dialog::Changes(None) => ("Your changes", html! { <Working /> }),
        Dialog::Changes(Some(diffs)) => ("Your changes", html! { <Changes {diffs} /> }),
        Dialog::Rewrite(rewriting) => (
            "Rewrite as another resource",
            html! { <Rewrite {rewriting} is_fresh={state.checking.is_fresh()} /> },
        ),
        Dialog::Name { is_new: true, .. } => ("Add a file", html! { <FileName initial="" /> }),
        Dialog::Name { pane, .. } => {
            let initial = state.workspace().tabs(pane).active().name.clone();
            ("Rename the file", html! { <FileName {initial} /> })
        }
        Dialog::Copy(text) => ("Copy by hand", html! { <CopyByHand {text} /> }),
    }
}

#[component]
pub(super) fn Working() -> Html {
    html! { <p class="muted">{ "Working…" }</p> }
}

#[component]
fn Changes(DiffViewProps { diffs }: &DiffViewProps) -> Html {
    let page = use_page();
    html! {
        <>
            <DiffView {diffs} />
            <div class="actions">
                for diff in diffs.iter() {
                    <button class="small" onclick={page.on(Action::Download(diff.name.clone()))}>
                        { "Download " }{ title(&diff.name) }
                    </button>
                }
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RewriteProps {
    rewriting: Rewriting,
    is_fresh: bool,
}

#[component]
fn Rewrite(RewriteProps { rewriting, is_fresh }: &RewriteProps) -> Html {
    let page = use_page();
    let choice = |(target, label): (Target, &'static str)| {
        let show = Action::ShowRewrite { scale_set: rewriting.scale_set.clone(), target };
        html! { <Toggle {label} is_on={target == rewriting.target} onclick={page.on(show)} /> }
    };
    let result = match &rewriting.result {
        None => html! { <Working /> },
        Some((rewrite, diffs)) => html! {
            if let Some(fix) = &rewrite.fix {
                <div class="fix">
                    <div class="split">
                        <p class="title"><Prose text={fix.title.clone()} /></p>
                        <ApplyButton fix={fix.clone()} {is_fresh} is_primary=true />
                    </div>
                    <Paragraphs class="cost" texts={fix.notes.clone()} />
                    <DiffView {diffs} />
                </div>
            } else if let Some(refusal) = &rewrite.refusal {
                <p class="notice"><Prose text={refusal.clone()} /></p>
            } else {
                <p class="notice">{ "The scale set already has this type." }</p>
            }
        },
    };
    html! {
        <>
            <p class="subject">{ &rewriting.scale_set }</p>
            <div class="segments">{ for TARGETS.map(choice) }</div>
            { result }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FileNameProps {
    initial: AttrValue,
}

#[component]
fn FileName(FileNameProps { initial }: &FileNameProps) -> Html {
    let name = use_state(|| initial.to_string());
    let value = (*name).clone();
    let set_name = name.setter();
    let oninput = move |event: InputEvent| set_name.set(value_of(event));
    let onsubmit = use_page().dispatch.reform(move |event: SubmitEvent| {
        event.prevent_default();
        Action::NameFile((*name).clone())
    });
    html! {
        <>
            <p class="muted"><Prose text={ABOUT_NAMES} /></p>
            <form class="field" spellcheck="false" {onsubmit}>
                <input aria-label="File name" autofocus=true required=true {value} {oninput} />
                <button class="primary">{ "Save" }</button>
            </form>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct CopyByHandProps {
    text: AttrValue,
}

#[component]
fn CopyByHand(CopyByHandProps { text }: &CopyByHandProps) -> Html {
    html! {
        <>
            <p class="muted">{ CANNOT_COPY }</p>
            <textarea aria-label="Text to copy" readonly=true value={text} />
        </>
    }
}
