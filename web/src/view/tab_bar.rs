//! The tabs of a pane, and the buttons that add and remove files.

use std::rc::Rc;

use vmsslint_api::Report;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::context::{PaneProps, use_page};
use super::controls::IconButton;
use crate::browser::disk;
use crate::document::{PASTE, title};
use crate::state::Action;
use crate::workspace::Pane;

#[component]
pub(super) fn TabBar(&PaneProps { ref state, pane }: &PaneProps) -> Html {
    let page = use_page();
    let tabs = state.workspace().tabs(pane);
    let names: Vec<_> = tabs.documents().iter().map(|document| document.name.clone()).collect();
    let has_files = names != [PASTE];
    html! {
        <div class="tab-bar">
            if state.workspace().comparing {
                <span class="side">{ if pane == Pane::Before { "Before" } else { "After" } }</span>
            }
            <TabList
                {pane}
                {names}
                active={tabs.active().name.clone()}
                report={state.checking.report.clone()}
            />
            if !page.read_only {
                <div class="actions">
                    if has_files {
                        <IconButton
                            icon="pencil-icon"
                            label="Rename this file"
                            onclick={page.on(Action::AskForName { pane, is_new: false })}
                        />
                        <IconButton
                            icon="close-icon"
                            label="Close this file"
                            onclick={page.on(Action::CloseTab(pane))}
                        />
                    }
                    <IconButton
                        icon="plus-icon"
                        label="Add a file"
                        onclick={page.on(Action::AskForName { pane, is_new: true })}
                    />
                    <Picker {pane} picks_folder=false />
                    <Picker {pane} picks_folder=true />
                </div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct TabListProps {
    pane: Pane,
    names: Vec<String>,
    active: String,
    report: Option<Rc<Report>>,
}

#[component]
fn TabList(&TabListProps { pane, ref names, ref active, ref report }: &TabListProps) -> Html {
    let page = use_page();
    let tab = |name: &String| {
        let findings = report.iter().flat_map(|report| &report.findings);
        let found = findings.filter(|it| it.file == *name && Pane::of(it.side) == pane).count();
        html! {
            <button
                role="tab"
                aria-selected={(name == active).to_string()}
                tabindex={if name == active { "0" } else { "-1" }}
                onclick={page.on(Action::SelectTab(pane, name.clone()))}
            >
                { title(name) }
                if found > 0 && names.len() > 1 {
                    <span class="count">{ found }</span>
                }
            </button>
        }
    };
    let label = if pane == Pane::Before { "Files before the change" } else { "Files" };
    let node = use_node_ref();
    use_effect_with((node.clone(), active.clone(), names.len()), |(node, ..)| {
        if let Some(list) = node.cast() {
            show_selected(&list);
        }
    });
    html! {
        <div class="tabs" ref={node} role="tablist" aria-label={label} onkeydown={move_between_tabs}>
            { for names.iter().map(tab) }
        </div>
    }
}

/// Scrolls the tabs alone, as scrolling the tab into view would move the page too.
fn show_selected(list: &HtmlElement) {
    let Ok(Some(tab)) = list.query_selector("[aria-selected=true]") else { return };
    let tab: HtmlElement = tab.unchecked_into();
    let (start, end) = (tab.offset_left(), tab.offset_left() + tab.offset_width());
    list.set_scroll_left(list.scroll_left().max(end + 32 - list.client_width()).min(start));
}

fn move_between_tabs(event: KeyboardEvent) {
    let tab: HtmlElement = event.target_unchecked_into();
    let Some(list) = tab.parent_element() else { return };
    let next = match event.key().as_str() {
        "ArrowRight" => tab.next_element_sibling().or(list.first_element_child()),
        "ArrowLeft" => tab.previous_element_sibling().or(list.last_element_child()),
        "Home" => list.first_element_child(),
        "End" => list.last_element_child(),
        _ => None,
    };
    let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) else { return };
    event.prevent_default();
    let _ = next.focus();
    next.click();
}

#[derive(PartialEq, Properties)]
struct PickerProps {
    pane: Pane,
    picks_folder: bool,
}

#[component]
fn Picker(&PickerProps { pane, picks_folder }: &PickerProps) -> Html {
    let picked = |event: Event| disk::picked(event.target_unchecked_into());
    let onchange = use_page().open_in(pane).reform(picked);
    let (icon, label) =
        if picks_folder { ("folder-icon", "Open folder") } else { ("file-icon", "Open files") };
    html! {
        <label class={classes!("picker", "with-icon", icon)} title={label}>
            <span>{ label }</span>
            <input type="file" multiple=true webkitdirectory={picks_folder} {onchange} />
        </label>
    }
}
