//! What the text does not say: the user's answers, and the checks that stay undecided.

use yew::prelude::*;

use super::context::{ReportProps, use_page};
use super::rule::RuleName;
use crate::listing::count;
use crate::state::Action;

/// More inputs than this would not be read.
const INPUT_LIMIT: usize = 100;

const HOW_TO_DECIDE: &str = "Each of these values is unknown, and the checks under it need it. \
    Set the value, or add the file that declares it.";

#[derive(PartialEq, Properties)]
pub(super) struct AnswersProps {
    /// Keys of questions, with their answers.
    pub(super) answers: Vec<(String, String)>,
    pub(super) is_fresh: bool,
}

#[component]
pub(super) fn Answers(AnswersProps { answers, is_fresh }: &AnswersProps) -> Html {
    let page = use_page();
    let disabled = !is_fresh;
    let row = |(key, answer): &(String, String)| {
        let record = page.on(Action::RecordAnswer { key: key.clone(), answer: answer.clone() });
        let forget = page.on(Action::Answer { key: key.clone(), answer: None });
        html! {
            <div class="row split">
                <p><code>{ key }</code>{ " " }<strong>{ answer }</strong></p>
                <div class="actions">
                    if !page.read_only {
                        <button class="small" {disabled} onclick={record}>{ "Record it in the text" }</button>
                    }
                    <button class="small quiet" {disabled} onclick={forget}>{ "Forget" }</button>
                </div>
            </div>
        }
    };
    html! {
        if !answers.is_empty() {
            <section class="card" aria-label="Your answers">
                <h3 class="caption">{ "Your answers" }</h3>
                { for answers.iter().map(row) }
            </section>
        }
    }
}

#[component]
pub(super) fn UndecidedChecks(ReportProps { report }: &ReportProps) -> Html {
    let checks = &report.undecided;
    let mut inputs: Vec<&str> = Vec::new();
    for check in checks {
        if inputs.len() < INPUT_LIMIT && !inputs.contains(&check.needs.as_str()) {
            inputs.push(&check.needs);
        }
    }
    html! {
        if !checks.is_empty() {
            <details class="undecided">
                <summary class="fold">
                    { format!("{} could not be decided", count(checks.len(), "check")) }
                </summary>
                <div class="card">
                    <p class="row muted">{ HOW_TO_DECIDE }</p>
                    for input in inputs {
                        <div class="row">
                            <code>{ input }</code>
                            <div class="meta">
                                for check in checks.iter().filter(|check| check.needs == input) {
                                    <RuleName name={check.rule.clone()} />
                                }
                            </div>
                        </div>
                    }
                </div>
            </details>
        }
    }
}
