//! One finding: what is wrong, what to do, and on request the evidence.

use std::rc::Rc;

use vmsslint_api::{Finding, Fix, Question, RuleInfo, Safety};
use yew::prelude::*;

use super::context::use_page;
use super::controls::{Checkbox, Disclosure, PlaceButton};
use super::diff::DiffView;
use super::rule::{Evidence, RuleName};
use super::text::{Fact, Paragraphs, Prose, SeverityLabel};
use crate::engine::{Answer, Diffs};
use crate::listing::count;
use crate::state::Action;
use crate::workspace::Place;

#[derive(PartialEq, Properties)]
pub(super) struct FindingCardProps {
    pub(super) finding: Finding,
    pub(super) index: usize,
    /// `None` while the finding is collapsed.
    pub(super) details: Option<Details>,
    /// Set where there is more than one resource that the finding could be about.
    pub(super) names_resource: bool,
    /// The chart above says what the message does, so that waits until the card is expanded.
    pub(super) is_charted: bool,
    pub(super) is_fresh: bool,
}

/// What an expanded finding shows. The rule and the diffs are `None` until they have loaded.
#[derive(PartialEq)]
pub(super) struct Details {
    pub(super) rule: Option<Rc<RuleInfo>>,
    pub(super) previewed_fix: usize,
    pub(super) diffs: Option<Answer<Diffs>>,
}

#[component]
pub(super) fn FindingCard(props: &FindingCardProps) -> Html {
    let &FindingCardProps { ref finding, index, ref details, names_resource, is_fresh, .. } = props;
    let page = use_page();
    let is_open = details.is_some();
    let fix = |(number, fix): (usize, &Fix)| {
        let previewed = details.as_ref().filter(|details| details.previewed_fix == number);
        let show_diff = is_open && previewed.is_none();
        html! {
            <FixRow
                fix={fix.clone()}
                {is_fresh}
                is_primary={number == 0}
                diffs={previewed.and_then(|details| details.diffs.clone())}
                on_show_diff={show_diff.then(|| page.on::<MouseEvent>(Action::PreviewFix(number)))}
            />
        }
    };
    let fixes = finding.fixes.iter().take(if is_open { usize::MAX } else { 1 });
    let label = match finding.fixes.len() {
        _ if is_open => "Less".to_owned(),
        0 => "Details".to_owned(),
        1 => "Diff and details".to_owned(),
        number => format!("Diff, details and {}", count(number - 1, "other option")),
    };
    let toggle = if is_open { Action::CloseFinding } else { Action::OpenFinding(index) };
    html! {
        <li class={classes!("card", "finding", finding.severity.name(), is_open.then_some("open"))}>
            <div class="meta">
                <SeverityLabel severity={finding.severity} />
                <RuleName name={finding.rule.clone()} />
                <button class="place" onclick={page.on(Action::JumpToFinding(index))}>
                    { Place::new(&finding.file, finding.range, finding.side).label() }
                </button>
            </div>
            if let Some(resource) = finding.resource.as_ref().filter(|_| names_resource) {
                <p class="subject">{ resource }</p>
            }
            <div onclick={page.on(Action::OpenFinding(index))}>
                if is_open || !props.is_charted {
                    <p class="message"><Prose text={finding.message.clone()} /></p>
                }
                if !finding.help.is_empty() {
                    <p class="help"><Prose text={finding.help.clone()} /></p>
                }
            </div>
            if !finding.environments.is_empty() {
                <p class="badge">{ "With " }{ finding.environments.join(", ") }</p>
            }
            if let Some(question) = &finding.question {
                <AnswerButtons question={question.clone()} {is_fresh} />
            }
            { for fixes.enumerate().map(fix) }
            if let Some(details) = details {
                <Facts finding={finding.clone()} rule={details.rule.clone()} />
            }
            <Disclosure {label} is_on={is_open} onclick={page.on(toggle)} />
        </li>
    }
}

#[derive(PartialEq, Properties)]
struct AnswerButtonsProps {
    question: Question,
    is_fresh: bool,
}

#[component]
fn AnswerButtons(AnswerButtonsProps { question, is_fresh }: &AnswerButtonsProps) -> Html {
    let page = use_page();
    let records = use_state(|| false);
    let can_record = !page.read_only && !question.records.is_empty();
    let button = |option: &String| {
        let (key, answer) = (question.key.clone(), option.clone());
        let onclick = page.on(match *records && can_record {
            true => Action::RecordAnswer { key, answer },
            false => Action::Answer { key, answer: Some(answer) },
        });
        html! { <button class="small" disabled={!is_fresh} {onclick}>{ option }</button> }
    };
    let setter = records.setter();
    html! {
        <div class="answer">
            <span>{ "Your answer" }</span>
            <div class="actions">{ for question.options.iter().map(button) }</div>
            if can_record {
                <Checkbox
                    label="Record it in the text"
                    checked={*records}
                    onchange={move |is_on| setter.set(is_on)}
                />
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct FixRowProps {
    fix: Fix,
    is_fresh: bool,
    is_primary: bool,
    diffs: Option<Answer<Diffs>>,
    on_show_diff: Option<Callback<MouseEvent>>,
}

#[component]
fn FixRow(FixRowProps { fix, is_fresh, is_primary, diffs, on_show_diff }: &FixRowProps) -> Html {
    let (tone, safety) = match fix.safety {
        Safety::Safe => ("good", "Safe"),
        Safety::NeedsInput => ("question", "Needs a value"),
        _ => ("warning", "Review"),
    };
    html! {
        <div class="fix">
            <div class="split">
                <p class="title">
                    <span><Prose text={fix.title.clone()} /></span>
                    { " " }
                    <span class={classes!("badge", tone)}>{ safety }</span>
                </p>
                <div class="actions">
                    if let Some(onclick) = on_show_diff {
                        <button class="small quiet" {onclick}>{ "Show diff" }</button>
                    }
                    <ApplyButton fix={fix.clone()} {is_fresh} {is_primary} />
                </div>
            </div>
            <Paragraphs class="cost" texts={fix.notes.clone()} />
            if let Some(Ok(diffs)) = diffs {
                <DiffView {diffs} />
            } else if let Some(Err(reason)) = diffs {
                <p class="cost">{ "The diff cannot be shown. " }{ reason }</p>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct ApplyButtonProps {
    pub(super) fix: Fix,
    /// The button is disabled while the report is about an earlier text.
    pub(super) is_fresh: bool,
    pub(super) is_primary: bool,
}

#[component]
pub(super) fn ApplyButton(props: &ApplyButtonProps) -> Html {
    let page = use_page();
    html! {
        if !page.read_only {
            <button
                class={classes!("small", props.is_primary.then_some("primary"))}
                aria-label={format!("Apply: {}", props.fix.title.replace('`', ""))}
                disabled={!props.is_fresh}
                onclick={page.on(Action::Apply(props.fix.clone()))}
            >
                { "Apply" }
            </button>
        }
    }
}

#[derive(PartialEq, Properties)]
struct FactsProps {
    finding: Finding,
    rule: Option<Rc<RuleInfo>>,
}

#[component]
fn Facts(FactsProps { finding, rule }: &FactsProps) -> Html {
    html! {
        <dl class="facts">
            <Fact term="Fails">{ finding.stage.when() }</Fact>
            if !finding.related.is_empty() {
                <Fact term="Related">
                    for it in &finding.related {
                        <p>
                            <span><Prose text={it.message.clone()} /></span>
                            { " " }
                            <PlaceButton place={Place::new(&it.file, it.range, it.side)} />
                        </p>
                    }
                </Fact>
            }
            if let Some(rule) = rule {
                <Evidence {rule} />
            }
        </dl>
    }
}
