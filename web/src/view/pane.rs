//! An editor, with its tabs above it and its tools below.

use vmsslint_api::Format;
use yew::prelude::*;

use super::context::{PageContext, PaneProps, StateProps, use_page};
use super::controls::Checkbox;
use super::tab_bar::TabBar;
use crate::browser::disk;
use crate::browser::editor::Look;
use crate::browser::js::to_js;
use crate::document::Document;
use crate::history::Direction;
use crate::state::{Action, State};
use crate::workspace::Pane;

const ABOUT_ZIP: &str = "Download all files, with their folders, as one archive";

#[component]
pub(super) fn EditorPane(&PaneProps { ref state, pane }: &PaneProps) -> Html {
    let page = use_page();
    let workspace = state.workspace();
    let is_shown = pane == Pane::After || workspace.comparing;

    let node = use_node_ref();
    let shown = is_shown.then(|| (workspace.tabs(pane).active().id, look(state, pane)));
    use_effect_with((shown, node.clone(), page.editor.clone()), |(shown, node, editor)| {
        if let (Some((id, look)), Some(parent)) = (shown, node.cast()) {
            editor.show(&parent, *id, to_js(look));
        }
    });

    let class = if pane == Pane::Before { "pane before" } else { "pane after" };
    let has_tabs =
        !page.is_embedded || workspace.comparing || workspace.after.documents().len() > 1;
    let has_text = !workspace.after.is_blank();
    let has_steps =
        state.history.can_go(Direction::Back) || state.history.can_go(Direction::Forward);
    html! {
        <div {class} hidden={!is_shown} ondrop={on_drop(&page, pane)}>
            if has_tabs {
                <TabBar {state} {pane} />
            }
            <div class="editor" ref={node} />
            if (has_text || has_steps) && pane == Pane::After {
                <TextTools {state} />
            } else if has_text && workspace.before.is_blank() {
                <div class="tool-bar">
                    <button class="small" onclick={page.on(Action::CopyToBefore)}>
                        { "Copy the text from After" }
                    </button>
                    <span>{ "Then make your change in After." }</span>
                </div>
            }
        </div>
    }
}

pub(super) fn on_drop(page: &PageContext, pane: Pane) -> Callback<DragEvent> {
    page.open_in(pane).reform(disk::dropped)
}

#[component]
fn TextTools(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    let workspace = state.workspace();
    let name = &workspace.after.active().name;
    let step = |icon: &'static str, label: &'static str, direction, action| {
        let (disabled, onclick) = (!state.history.can_go(direction), page.on(action));
        let class = classes!("small", "quiet", "with-icon", icon);
        html! { <button {class} title={label} {disabled} {onclick}>{ label }</button> }
    };
    let has_text = !workspace.after.is_blank();
    html! {
        <div class="tool-bar">
            // These come first, so that they stay under the pointer whatever they change.
            if !page.read_only {
                <div class="steps">
                    { step("undo-icon", "Undo", Direction::Back, Action::Undo) }
                    { step("redo-icon", "Redo", Direction::Forward, Action::Redo) }
                </div>
            }
            if has_text {
                <span class="format">{ state.checking.format_of(name).unwrap_or_default().label() }</span>
            }
            if has_text && !page.is_embedded {
                <Checkbox
                    label="Read as whole files"
                    checked={workspace.choices.whole_files}
                    onchange={page.dispatch.reform(Action::SetWholeFiles)}
                />
            }
            <div class="actions">
                if workspace.after.documents().iter().any(Document::is_edited) {
                    <button class="small quiet" onclick={page.on(Action::ShowChanges)}>
                        { "Changes" }
                    </button>
                }
                if has_text {
                    <button
                        class="small quiet"
                        aria-label="Copy this text"
                        title="Copy this text"
                        onclick={page.on(Action::CopyText)}
                    >
                        { "Copy" }
                    </button>
                    <button class="small quiet" onclick={page.on(Action::Download(name.clone()))}>
                        { "Download" }
                    </button>
                }
                if workspace.after.documents().len() > 1 {
                    <button class="small quiet" title={ABOUT_ZIP} onclick={page.on(Action::DownloadAll)}>
                        { "Zip all" }
                    </button>
                }
            </div>
        </div>
    }
}

fn look(state: &State, pane: Pane) -> Look {
    let document = state.workspace().tabs(pane).active();
    let language = match state.checking.format_of(&document.name).filter(|_| pane == Pane::After) {
        _ if document.text.trim_start().starts_with(['{', '[']) => "json",
        Some(Format::Arm | Format::Plan) => "json",
        Some(Format::Bicep) => "bicep",
        Some(Format::Terraform) | None => "hcl",
        Some(_) => "text",
    };
    let (label, placeholder) = match pane {
        Pane::Before => (
            "Before the change",
            "Paste what is deployed now: the earlier text, or the output of az vmss show.",
        ),
        Pane::After => (
            "Configuration",
            "Paste Terraform, Bicep, an ARM template, a plan or an error message, or drop files here.",
        ),
    };
    Look { label, placeholder, language, read_only: state.settings.read_only }
}
