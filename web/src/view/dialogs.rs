//! The modal dialog, and what it can show.

use vmsslint_api::Target;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::context::{StateProps, use_page};
use super::controls::{IconButton, Toggle, value_of};
use super::diff::DiffView;
use super::finding::ApplyButton;
use super::share::Share;
use super::text::{Paragraphs, Prose, Toasts};
use crate::document::title;
use crate::engine::Diffs;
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
        Dialog::Share(None) => ("Share a link", html! { <Working /> }),
        Dialog::Share(Some(sharing)) => ("Share a link", html! { <Share {sharing} /> }),
        Dialog::Changes(None) => ("Your changes", html! { <Working /> }),
        Dialog::Changes(Some(diffs)) => ("Your changes", {
            let is_project = state.workspace().after.documents().len() > 1;
            html! { <Changes {diffs} {is_project} /> }
        }),
        Dialog::Rewrite(rewriting) => (
            "Rewrite as another resource",
            html! { <Rewrite {rewriting} is_fresh={state.takes_fixes()} /> },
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
fn Working() -> Html {
    html! { <p class="muted">{ "Working…" }</p> }
}

#[derive(PartialEq, Properties)]
struct ChangesProps {
    diffs: Diffs,
    is_project: bool,
}

#[component]
fn Changes(ChangesProps { diffs, is_project }: &ChangesProps) -> Html {
    let page = use_page();
    html! {
        <>
            <DiffView {diffs} />
            <div class="actions">
                if *is_project {
                    <button class="small primary" onclick={page.on(Action::DownloadAll)}>
                        { "Download all files as a zip archive" }
                    </button>
                }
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
            <p class="subject">{ &rewriting.scale_set.name }{ " in " }{ title(&rewriting.scale_set.file) }</p>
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
    // A sandboxed frame submits no form, so this is none.
    let page = use_page();
    let onclick = page.on(Action::NameFile(value.clone()));
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            page.dispatch.emit(Action::NameFile(value_of(event)));
        }
    };
    html! {
        <>
            <p class="muted"><Prose text={ABOUT_NAMES} /></p>
            <div class="field" spellcheck="false">
                <input aria-label="File name" autofocus=true {value} {oninput} {onkeydown} />
                <button class="primary" {onclick}>{ "Save" }</button>
            </div>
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
