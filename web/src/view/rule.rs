//! The parts of a rule's entry that findings show too.

use std::rc::Rc;

use vmsslint_api::RuleInfo;
use yew::prelude::*;

use super::context::use_page;
use super::text::{Fact, Prose};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub(super) struct RuleNameProps {
    pub(super) name: String,
}

/// Leads to the reference, except in an embed, which has none.
#[component]
pub(super) fn RuleName(RuleNameProps { name }: &RuleNameProps) -> Html {
    let page = use_page();
    html! {
        if page.is_embedded {
            <span class="rule-name">{ name }</span>
        } else {
            <button class="rule-name" onclick={page.on(Action::ShowRule(name.clone()))}>
                { name }
            </button>
        }
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct RuleProps {
    pub(super) rule: Rc<RuleInfo>,
}

#[component]
pub(super) fn RuleExplanation(RuleProps { rule }: &RuleProps) -> Html {
    html! {
        for paragraph in rule.explanation.split("\n\n").filter(|it| !it.is_empty()) {
            <p><Prose text={paragraph.to_owned()} /></p>
        }
    }
}

/// The error messages that a rule predicts, and its sources, as rows of a `<dl>`.
#[component]
pub(super) fn Evidence(RuleProps { rule }: &RuleProps) -> Html {
    html! {
        <>
            if !rule.errors.is_empty() {
                <Fact term="Error text">
                    for error in &rule.errors { <samp>{ error }</samp> }
                </Fact>
            }
            if !rule.sources.is_empty() {
                <Fact term="Sources">
                    for address in &rule.sources { <Source address={address.clone()} /> }
                </Fact>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SourceProps {
    address: AttrValue,
}

#[component]
fn Source(SourceProps { address }: &SourceProps) -> Html {
    let Some(path) = address.strip_prefix("https://") else { return html! { <p>{ address }</p> } };
    let path = path.split('#').next().unwrap_or(path).trim_end_matches('/');
    let label = match path.split('/').collect::<Vec<_>>()[..] {
        [_, _, repository, "issues" | "pull", number] => format!("{repository} #{number}"),
        ["github.com", _, repository, .., last] => format!("{repository}/…/{last}"),
        [host, _, .., last] => format!("{host}/…/{last}"),
        _ => path.to_owned(),
    };
    html! { <a href={address} target="_blank" rel="noreferrer">{ label }</a> }
}
