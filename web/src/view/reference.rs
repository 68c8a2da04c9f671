//! The rule reference.

use std::rc::Rc;

use vmsslint_api::{Example, RuleInfo};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::context::use_page;
use super::controls::SearchBox;
use super::rule::{Evidence, RuleExplanation, RuleProps};
use super::text::{Fact, Prose, SeverityLabel};
use crate::listing::count;
use crate::state::{Action, Reference};
use crate::workspace::Workspace;

const BASIS: &str = "The rules are based on Azure’s documentation, the provider’s source code and \
    public bug reports. They have not been tested against Azure itself.";

#[derive(PartialEq, Properties)]
pub(super) struct RuleReferenceProps {
    pub(super) reference: Reference,
}

#[component]
pub(super) fn RuleReference(RuleReferenceProps { reference }: &RuleReferenceProps) -> Html {
    let page = use_page();
    html! {
        <div class="reference">
            <div class="column">
                <h2>{ "Rules" }</h2>
                <p class="lead">{ BASIS }</p>
                <SearchBox
                    label="Search by name, setting or error text"
                    value={reference.query.clone()}
                    oninput={page.dispatch.reform(Action::SearchRules)}
                />
                if let Some(Ok(_)) = &reference.rules {
                    { families(reference) }
                } else if let Some(Err(reason)) = &reference.rules {
                    <div class="card failure">
                        <p>{ "The rules could not be loaded." }</p>
                        <samp>{ reason }</samp>
                        <button class="primary" onclick={page.on(Action::ShowReference)}>
                            { "Try again" }
                        </button>
                    </div>
                } else {
                    <p class="muted">{ "Loading…" }</p>
                }
            </div>
        </div>
    }
}

fn families(reference: &Reference) -> Html {
    let found = reference.found();
    let mut families: Vec<&str> = Vec::new();
    for rule in &found {
        if !families.contains(&rule.family.as_str()) {
            families.push(&rule.family);
        }
    }
    let row = |rule: &Rc<RuleInfo>| {
        let is_open = reference.open.as_ref() == Some(&rule.name);
        let takes_focus = is_open && reference.is_linked;
        html! { <RuleRow key={rule.name.as_str()} {rule} {is_open} {takes_focus} /> }
    };
    html! {
        <>
            <p class="muted" role="status">{ count(found.len(), "rule") }</p>
            for family in families {
                <h3 class="caption">{ family }</h3>
                <ul class="card">
                    { for found.iter().copied().filter(|rule| rule.family == family).map(row) }
                </ul>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RuleRowProps {
    rule: Rc<RuleInfo>,
    is_open: bool,
    takes_focus: bool,
}

#[component]
fn RuleRow(&RuleRowProps { ref rule, is_open, takes_focus }: &RuleRowProps) -> Html {
    let onclick = use_page().on(Action::OpenRule((!is_open).then(|| rule.name.clone())));
    let heading = use_node_ref();
    use_effect_with((takes_focus, heading.clone()), |(takes_focus, heading)| {
        if let Some(heading) = heading.cast::<HtmlElement>().filter(|_| *takes_focus) {
            heading.scroll_into_view();
            let _ = heading.focus();
        }
    });
    html! {
        <li class="rule">
            <button ref={heading} aria-expanded={is_open.to_string()} {onclick}>
                <span class="meta">
                    <span class="name">{ &rule.name }</span>
                    if !rule.on_by_default {
                        <span class="badge">{ "Off by default" }</span>
                    }
                    <SeverityLabel severity={rule.severity} />
                </span>
                <span class="muted"><Prose text={rule.summary.clone()} /></span>
            </button>
            if is_open {
                <Entry {rule} />
            }
        </li>
    }
}

#[component]
fn Entry(RuleProps { rule }: &RuleProps) -> Html {
    let page = use_page();
    // The first failing example in each format.
    let mut examples: Vec<&Example> = Vec::new();
    for example in rule.examples.iter().filter(|it| it.fails) {
        if examples.iter().all(|known| known.format != example.format) {
            examples.push(example);
        }
    }
    let try_it = |example: &Example| {
        let (format, practice) = (example.format.label(), !rule.on_by_default);
        let example = example.clone();
        let onclick = page.dispatch.reform(move |_| {
            let mut workspace = Workspace::borrow(&example.files, &example.before);
            workspace.choices.whole_files = true;
            workspace.choices.practice = practice;
            Action::Visit(workspace)
        });
        html! { <button class="small" {onclick}>{ "Try it in " }{ format }</button> }
    };
    html! {
        <div class="entry">
            <RuleExplanation {rule} />
            <dl class="facts">
                <Fact term="Fails">{ rule.stage.when() }</Fact>
                <Evidence {rule} />
            </dl>
            <div class="actions">
                { for examples.into_iter().map(try_it) }
            </div>
        </div>
    }
}
