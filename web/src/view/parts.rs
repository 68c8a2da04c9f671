//! The small pieces that views are made of.

use web_sys::HtmlInputElement;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::{onchange, onclick, oninput};
use yew::virtual_dom::VList;

use vmsslint_api::{RuleInfo, Severity};

use super::markup::{Handler, Markup, element};
use crate::document::{PASTE, title};
use crate::page::{Page, Place};
use crate::workspace::Pane;

pub(super) fn div(class: &'static str, children: Vec<Html>) -> Html {
    element("div", class, children)
}

/// An element that holds plain text.
pub(super) fn text(tag: &'static str, class: &'static str, text: &str) -> Html {
    element(tag, class, vec![text.into()])
}

/// An element that holds text in which names stand between backticks.
pub(super) fn prose(tag: &'static str, class: &'static str, prose: &str) -> Html {
    if prose.is_empty() {
        return Html::default();
    }
    let last = prose.matches('`').count();
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.into(),
        _ if index == last => ["`", piece].concat().into(),
        _ => text("code", "", piece),
    };
    element(tag, class, prose.split('`').enumerate().map(piece).collect())
}

pub(super) fn paragraphs(class: &'static str, texts: &[String]) -> Html {
    texts.iter().map(|text| prose("p", class, text)).collect()
}

pub(super) fn when(condition: bool, content: impl FnOnce() -> Html) -> Html {
    if condition { content() } else { Html::default() }
}

/// Several nodes in the place of one.
pub(super) fn fragment(children: Vec<Html>) -> Html {
    VList::with_children(children, None).into()
}

pub(super) fn button(class: &'static str, label: &str, click: Handler) -> Html {
    text("button", class, label).on(onclick, click)
}

/// A button whose name says more than its face, which may be an icon alone.
pub(super) fn named_button(class: &'static str, face: &str, name: &str, click: Handler) -> Html {
    button(class, face, click).with("aria-label", name).with("title", name)
}

pub(super) fn toggle(class: &'static str, label: &str, is_pressed: bool, click: Handler) -> Html {
    button(class, label, click).with("aria-pressed", flag(is_pressed))
}

pub(super) fn disclosure(class: &'static str, label: &str, is_open: bool, click: Handler) -> Html {
    button(class, label, click).with("aria-expanded", flag(is_open))
}

pub(super) fn input(kind: &str) -> Html {
    element("input", "", Vec::new()).with("type", kind)
}

/// A line of text to read or type.
pub(super) fn field(name: &str, value: &str) -> Html {
    element("input", "", Vec::new()).with("aria-label", name).value(value)
}

pub(super) fn checkbox(label: &str, is_checked: bool, change: Handler) -> Html {
    let input = input("checkbox").checked(is_checked).on(onchange, change);
    element("label", "check", vec![input, label.into()])
}

pub(super) fn search(label: &str, value: &str, input: Handler) -> Html {
    field(label, value).with("type", "search").with("placeholder", label).on(oninput, input)
}

pub(super) fn region(class: &'static str, name: &str, children: Vec<Html>) -> Html {
    element("section", class, children).with("aria-label", name)
}

/// A part of the page whose changes a screen reader announces, as a `status` or an `alert`.
pub(super) fn live(class: &'static str, role: &str, content: Html) -> Html {
    div(class, vec![content]).with("role", role)
}

/// The value of an ARIA state.
pub(super) fn flag(is_set: bool) -> &'static str {
    if is_set { "true" } else { "false" }
}

/// What an input holds when it sends an event.
pub(super) fn value(event: Event) -> Option<String> {
    Some(event.target_dyn_into::<HtmlInputElement>()?.value())
}

pub(super) fn severity_class(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "severity error",
        Severity::Warning => "severity warning",
        Severity::Question => "severity question",
        _ => "severity advice",
    }
}

/// A severity as an icon and a word, so that colour is never the only sign of it.
pub(super) fn severity(severity: Severity) -> Html {
    text("span", severity_class(severity), severity.name())
}

pub(super) fn place_label(place: &Place) -> String {
    let side = if place.pane == Pane::Before { "before, " } else { "" };
    match place.file.as_str() {
        PASTE => format!("{side}line {}", place.range.start.line),
        file => format!("{side}{}:{}", title(file), place.range.start.line),
    }
}

/// A button that puts the cursor at a place.
pub(super) fn place(page: &Page, place: Place) -> Html {
    button("place", &place_label(&place), page.on(move |page| page.jump(&place)))
}

/// A rule's name, which leads to the reference where there is one.
pub(super) fn rule_name(page: &Page, rule: &str) -> Html {
    if page.is_embedded {
        return text("span", "rule-name", rule);
    }
    let name = rule.to_owned();
    button("rule-name", rule, page.on(move |page| page.show_rule(&name)))
}

/// A term and its description, or nothing when there is nothing to describe.
pub(super) fn fact(term: &str, description: Vec<Html>) -> Html {
    when(!description.is_empty(), || {
        div("", vec![text("dt", "", term), element("dd", "", description)])
    })
}

/// A rule's explanation.
pub(super) fn reasons(rule: &RuleInfo) -> Html {
    rule.explanation.split("\n\n").map(|paragraph| prose("p", "", paragraph)).collect()
}

/// The errors that a rule foresees, and the evidence for it.
pub(super) fn evidence(rule: &RuleInfo) -> Html {
    let errors = rule.errors.iter().map(|error| text("samp", "", error)).collect();
    let sources = rule.sources.iter().map(|address| source(address)).collect();
    fragment(vec![fact("Error text", errors), fact("Sources", sources)])
}

fn source(address: &str) -> Html {
    let Some(path) = address.strip_prefix("https://") else { return text("p", "", address) };
    let path = path.split('#').next().unwrap_or(path).trim_end_matches('/');
    let parts: Vec<_> = path.split('/').collect();
    let label = match parts[..] {
        [_, _, repository, "issues" | "pull", number] => format!("{repository} #{number}"),
        ["github.com", _, repository, .., last] => format!("{repository}/…/{last}"),
        [host, _, .., last] => format!("{host}/…/{last}"),
        _ => path.to_owned(),
    };
    text("a", "", &label).with("href", address).with("target", "_blank").with("rel", "noreferrer")
}
