//! The panel beside the editor: a verdict, and then the details.

use std::rc::Rc;

use vmsslint_api::{Report, Safety, Severity};
use yew::prelude::*;

use super::context::{StateProps, use_page};
use super::controls::Checkbox;
use super::explanation::ErrorExplanation;
use super::findings::Findings;
use super::scale_sets::ScaleSets;
use super::text::{Paragraphs, Prose};
use super::unchecked::NotChecked;
use super::unknowns::{Answers, UndecidedChecks};
use super::update::Updates;
use super::welcome::Welcome;
use crate::listing::{SEVERITIES, count};
use crate::state::Action;

const AFTER_A_FAILURE: &str = "Your text is safe, but it has not been checked. Try again. If that \
    fails too, check your connection and reload, or undo your last change.";

const NEEDS_BEFORE: &str = "Paste the earlier text into Before to see what the change will do.";

#[derive(PartialEq, Properties)]
pub(super) struct ReportProps {
    pub(super) report: Rc<Report>,
}

#[component]
pub(super) fn Results(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    let (workspace, checking) = (state.workspace(), &state.checking);
    let is_blank = workspace.after.is_blank();
    let report = checking.report.as_ref().filter(|_| !is_blank);
    let is_busy = !is_blank && !checking.is_fresh() && checking.failure.is_none();
    html! {
        <div class="results" tabindex="-1">
            <div role="alert">
                if let Some(reason) = &checking.failure {
                    <div class="card failure">
                        <h2 class="severity error">{ "The check failed" }</h2>
                        <p>{ AFTER_A_FAILURE }</p>
                        <samp>{ reason }</samp>
                        <button class="primary" onclick={page.on(Action::CheckAgain)}>
                            { "Try again" }
                        </button>
                    </div>
                }
            </div>
            if is_blank {
                <Welcome comparing={workspace.comparing} />
            }
            <div class="results-head">
                <div role="status">
                    if let Some(report) = report {
                        <Verdict {report} />
                    } else if is_busy {
                        <div class="verdict"><h2 class="muted">{ "Checking…" }</h2></div>
                    }
                </div>
                if let Some(report) = report {
                    <ReportActions {report} />
                }
            </div>
            if let Some(report) = report {
                if let Some(refusal) = &report.refusal {
                    <p class="notice error"><Prose text={refusal.clone()} /></p>
                }
                <ErrorExplanation {report} reference={state.reference.clone()} />
                <Paragraphs class="notice" texts={report.notices.clone()} />
                if workspace.comparing && workspace.before.is_blank() {
                    <p class="notice">{ NEEDS_BEFORE }</p>
                }
                <NotChecked {report} />
                <Updates {report} />
                <ScaleSets {report} chosen_provider={workspace.choices.provider.clone()} />
            }
            <section class="findings" aria-label="Findings" aria-busy={is_busy.to_string()}>
                if let Some(report) = report {
                    <Findings
                        {report}
                        list={state.list.clone()}
                        open={state.open_finding()}
                        is_fresh={checking.is_fresh()}
                        reference={state.reference.clone()}
                    />
                }
            </section>
            if let Some(report) = report {
                <Answers answers={workspace.choices.answers.clone()} />
                <UndecidedChecks {report} />
                if !report.scale_sets.is_empty() && !page.is_embedded {
                    <Checkbox
                        label="Also advise on security and reliability"
                        checked={workspace.choices.practice}
                        onchange={page.dispatch.reform(Action::SetPractice)}
                    />
                }
            }
        </div>
    }
}

#[component]
fn Verdict(ReportProps { report }: &ReportProps) -> Html {
    let number_of = |severity| report.findings.iter().filter(|it| it.severity == severity).count();
    let is_counted = |&severity: &Severity| severity != Severity::Advice && number_of(severity) > 0;
    let found: Vec<_> = SEVERITIES.into_iter().filter(is_counted).collect();
    let counts: Vec<_> = found.iter().map(|&it| count(number_of(it), it.name())).collect();
    let counts = counts.join(", ");
    let (tone, headline) = match found.first() {
        _ if report.refusal.is_some() => ("error", "Not checked"),
        Some(severity) => (severity.name(), counts.as_str()),
        None if !report.unchecked.is_empty() => ("warning", "Not everything was checked"),
        None if !report.scale_sets.is_empty() => ("good", "No problems found"),
        None if report.explanation.is_some() => ("advice", "An error message"),
        None => ("advice", "No scale set found"),
    };
    html! {
        <div class={classes!("verdict", tone)}>
            <h2>{ headline }</h2>
            if !report.scale_sets.is_empty() {
                <p class="muted">
                    { format!("{} checked", count(report.scale_sets.len(), "scale set")) }
                    if !report.undecided.is_empty() {
                        { format!(" · {} undecided", count(report.undecided.len(), "check")) }
                    }
                </p>
            }
        </div>
    }
}

#[component]
fn ReportActions(ReportProps { report }: &ReportProps) -> Html {
    let page = use_page();
    let mut fixes = report.findings.iter().flat_map(|finding| &finding.fixes);
    let can_fix = !page.read_only && fixes.any(|fix| fix.safety == Safety::Safe);
    html! {
        <div class="actions">
            if !report.findings.is_empty() || !report.scale_sets.is_empty() {
                <button class="small quiet" onclick={page.on(Action::CopyMarkdown)}>
                    { "Copy as Markdown" }
                </button>
            }
            if can_fix {
                <button class="small" onclick={page.on(Action::FixAllSafe)}>
                    { "Fix all safe" }
                </button>
            }
        </div>
    }
}
