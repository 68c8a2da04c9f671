//! An editor, with its tabs above it and its tools below.

use vmsslint_api::Format;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::{onchange, onclick, ondrop, onkeydown};

use super::markup::{Handler, Markup, element};
use super::parts::{button, checkbox, div, flag, fragment, input, named_button, text, when};
use crate::browser::disk;
use crate::document::{PASTE, title};
use crate::page::{Dialog, Page};
use crate::workspace::Pane;

pub(super) fn view(page: &Page, pane: Pane) -> Html {
    let workspace = page.workspace();
    let (class, side) = match pane {
        Pane::Before => ("pane before", "Before"),
        Pane::After => ("pane after", "After"),
    };
    let has_tabs =
        !page.is_embedded || workspace.comparing || workspace.after.documents().len() > 1;
    let bar = when(has_tabs, || {
        let children = vec![
            when(workspace.comparing, || text("span", "side", side)),
            tabs(page, pane),
            when(!page.settings.read_only(), || file_tools(page, pane)),
        ];
        div("tab-bar", children)
    });
    let editor = div("editor", Vec::new()).node(page.editing.node(pane));
    let tools = if pane == Pane::After { text_tools(page) } else { offer_of_a_copy(page) };
    div(class, vec![bar, editor, tools])
        .marked("hidden", pane == Pane::Before && !workspace.comparing)
        .on(ondrop, on_drop(page, pane))
}

pub(super) fn on_drop(page: &Page, pane: Pane) -> Handler {
    page.on_event(disk::dropped, move |page, picks| page.open_files(pane, picks))
}

fn tabs(page: &Page, pane: Pane) -> Html {
    let tabs = page.workspace().tabs(pane);
    let findings = page.checking.outcome.as_ref().map_or(&[][..], |it| &it.report.findings);
    let tab = |name: &String| {
        let is_active = *name == tabs.active().name;
        let here = findings
            .iter()
            .filter(|it| it.file == *name && it.side.is_some() == (pane == Pane::Before));
        let found = if tabs.documents().len() > 1 { here.count() } else { 0 };
        let selected = name.clone();
        let count = when(found > 0, || text("span", "count", &found.to_string()));
        element("button", "", vec![title(name).into(), count])
            .with("role", "tab")
            .with("aria-selected", flag(is_active))
            .with("tabindex", if is_active { "0" } else { "-1" })
            .on(onclick, page.on(move |page| page.select_tab(pane, &selected)))
    };
    let label = if pane == Pane::Before { "Files before the change" } else { "Files" };
    div("tabs", tabs.documents().iter().map(|document| tab(&document.name)).collect())
        .with("role", "tablist")
        .with("aria-label", label)
        .on(onkeydown, move_between_tabs.into())
}

fn move_between_tabs(event: Event) {
    let event: KeyboardEvent = event.unchecked_into();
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

fn file_tools(page: &Page, pane: Pane) -> Html {
    let tabs = page.workspace().tabs(pane);
    let name = tabs.active().name.clone();
    let ask_name = |is_new| {
        let name = if is_new { String::new() } else { name.clone() };
        page.on(move |page| page.dialog = Some(Dialog::Name { pane, is_new, name: name.clone() }))
    };
    let own = when(tabs.documents().len() > 1 || name != PASTE, || {
        let close = page.on(move |page| page.close_tab(pane));
        fragment(vec![
            named_button("icon pencil-icon", "", "Rename this file", ask_name(false)),
            named_button("icon close-icon", "", "Close this file", close),
        ])
    });
    let children = vec![
        own,
        named_button("icon plus-icon", "", "Add a file", ask_name(true)),
        picker(page, pane, "picker with-icon file-icon", "Open files", false),
        picker(page, pane, "picker with-icon folder-icon", "Open folder", true),
    ];
    div("actions", children)
}

fn picker(
    page: &Page,
    pane: Pane,
    class: &'static str,
    label: &'static str,
    is_for_folder: bool,
) -> Html {
    let read = |event: Event| disk::picked(event.target_dyn_into()?);
    let input = input("file")
        .marked("multiple", true)
        .marked("webkitdirectory", is_for_folder)
        .on(onchange, page.on_event(read, move |page, picks| page.open_files(pane, picks)));
    element("label", class, vec![text("span", "", label), input]).with("title", label)
}

fn text_tools(page: &Page) -> Html {
    let workspace = page.workspace();
    if workspace.after.is_blank() {
        return Html::default();
    }
    let name = workspace.after.active().name.clone();
    let format = match page.checking.outcome.as_ref().and_then(|it| it.format_of(&name)) {
        Some(Format::Terraform) => "Terraform",
        Some(Format::Arm) => "ARM JSON",
        Some(Format::Plan) => "Terraform plan",
        Some(Format::ErrorMessage) => "Error message",
        _ => "Text",
    };
    let is_strict = workspace.choices.whole_files;
    let mode = when(!page.is_embedded, || {
        checkbox(
            "Read as whole files",
            is_strict,
            page.on(move |page| page.choose(|it| it.whole_files = !is_strict)),
        )
    });
    let is_changed = workspace.after.documents().iter().any(|it| it.text != it.original);
    let copy = page.on(|page| page.copy("the text", page.workspace().after.active().file().text));
    let actions = vec![
        when(is_changed, || button("small quiet", "Changes", page.on(Page::show_changes))),
        named_button("small quiet", "Copy", "Copy this text", copy),
        button("small quiet", "Download", page.on(move |page| page.download(&name))),
    ];
    div("tool-bar", vec![text("span", "format", format), mode, div("actions", actions)])
}

fn offer_of_a_copy(page: &Page) -> Html {
    let workspace = page.workspace();
    when(workspace.before.is_blank() && !workspace.after.is_blank(), || {
        let copy = button("small", "Copy the text below to here", page.on(Page::copy_to_before));
        div("tool-bar", vec![copy, text("span", "", "Then edit the one below.")])
    })
}
