//! The rule reference.

use vmsslint_api::{Example, RuleInfo};
use yew::prelude::*;
use yew::virtual_dom::ListenerKind::onclick;

use super::markup::{Markup, element};
use super::parts::{
    button, div, evidence, fact, flag, fragment, prose, reasons, search, severity, text, value,
    when,
};
use crate::listing::{count, matches};
use crate::page::Page;
use crate::workspace::Workspace;

const BASIS: &str = "They rest on Azure’s documentation, the provider’s source and public \
    reports. They were not run against Azure.";

pub(super) fn view(page: &Page) -> Html {
    let query = &page.reference.query;
    let list = match &page.reference.rules {
        Some(Ok(rules)) => families(page, rules),
        Some(Err(reason)) => failure(page, reason),
        None => text("p", "muted", "Loading…"),
    };
    let on_search = page.on_event(value, |page, query| page.reference.query = query);
    let children = vec![
        text("h2", "", "Rules"),
        text("p", "lead", BASIS),
        search("Search by name, setting or error text", query, on_search),
        list,
    ];
    div("reference", vec![div("column", children)])
}

fn failure(page: &Page, reason: &str) -> Html {
    let retry = button("primary", "Try again", page.on(Page::show_reference));
    let what = text("p", "", "The rules could not be loaded.");
    div("card failure", vec![what, text("samp", "", reason), retry])
}

fn families(page: &Page, rules: &[RuleInfo]) -> Html {
    let is_match = |rule: &&RuleInfo| {
        let texts =
            [&rule.name, &rule.family, &rule.summary, &rule.explanation, &rule.errors.join(" ")];
        matches(&page.reference.query, &texts.map(String::as_str))
    };
    let found: Vec<_> = rules.iter().filter(is_match).collect();
    let mut names: Vec<&str> = Vec::new();
    for rule in &found {
        if !names.contains(&rule.family.as_str()) {
            names.push(&rule.family);
        }
    }
    let family = |name: &&str| {
        let members = found.iter().filter(|rule| rule.family == *name).map(|it| rule(page, it));
        fragment(vec![text("h3", "caption", name), element("ul", "card", members.collect())])
    };
    let number = text("p", "muted", &count(found.len(), "rule")).with("role", "status");
    fragment(vec![number, fragment(names.iter().map(family).collect())])
}

fn rule(page: &Page, rule: &RuleInfo) -> Html {
    let is_open = page.reference.open == rule.name;
    let next = if is_open { String::new() } else { rule.name.clone() };
    let node = if is_open { page.reference.open_node.clone() } else { NodeRef::default() };
    let switch = page.on(move |page| page.reference.open.clone_from(&next));
    let head = vec![
        text("span", "name", &rule.name),
        when(!rule.on_by_default, || text("span", "badge", "Off by default")),
        severity(rule.severity),
    ];
    let face = vec![element("span", "meta", head), prose("span", "muted", &rule.summary)];
    let heading = element("button", "", face)
        .with("aria-expanded", flag(is_open))
        .node(&node)
        .on(onclick, switch);
    element("li", "rule", vec![heading, when(is_open, || entry(page, rule))])
}

fn entry(page: &Page, rule: &RuleInfo) -> Html {
    let first_in = |format, wants_json| {
        let mut failing = rule.examples.iter().filter(|example| example.fails);
        let example = failing.find(|example| is_json(example) == wants_json);
        example.map(|example| try_it(page, rule, example, format)).unwrap_or_default()
    };
    let facts = vec![fact("Strikes", vec![rule.stage.when().into()]), evidence(rule)];
    let examples = vec![first_in("Terraform", false), first_in("ARM", true)];
    let children = vec![reasons(rule), element("dl", "facts", facts), div("actions", examples)];
    div("entry", children)
}

fn is_json(example: &Example) -> bool {
    example.files.first().is_some_and(|file| file.name.ends_with(".json"))
}

fn try_it(page: &Page, rule: &RuleInfo, example: &Example, format: &str) -> Html {
    let (example, practice) = (example.clone(), !rule.on_by_default);
    let visit = page.on(move |page| {
        let mut workspace = Workspace::borrow(&example.files, &example.before);
        workspace.choices.whole_files = true;
        workspace.choices.practice = practice;
        page.visit(workspace);
    });
    button("small", &["Try it in ", format].concat(), visit)
}
