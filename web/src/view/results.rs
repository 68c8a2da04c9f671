//! The panel beside the editor: a verdict, and then the details.

use std::rc::Rc;

use vmsslint_api::{Report, Safety};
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
use crate::state::Action;
use crate::verdict::Verdict;

const AFTER_A_FAILURE: &str = "Your text is safe, but it has not been checked. Try again. If that \
    fails too, check your connection and reload, or undo your last change.";

const NEEDS_BEFORE: &str = "Paste the earlier text into Before to see what the change will do.";

const LACKS_SECRETS: &str = "Secrets were left out of this text when it was shared, and its sender \
    saw other results. Replace each `<withheld-…>` with the real value to get those.";

#[component]
pub(super) fn Results(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    let (workspace, checking) = (state.workspace(), &state.checking);
    let is_blank = workspace.after.is_blank();
    let report = checking.report.as_ref().filter(|_| !is_blank);
    let is_busy = !is_blank && !checking.is_fresh() && checking.failure.is_none();
    let verdict = report.map(|report| Verdict::of(report, workspace));
    let is_fresh = state.takes_fixes();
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
                    if let Some(Verdict { tone, headline, scope, .. }) = &verdict {
                        <div class={classes!("verdict", *tone)}>
                            <h2>{ headline }</h2>
                            if !scope.is_empty() {
                                <p class="muted">{ scope }</p>
                            }
                        </div>
                    } else if is_busy {
                        <div class="verdict"><h2 class="muted">{ "Checking…" }</h2></div>
                    }
                </div>
                if let Some(report) = report {
                    <ReportActions {report} {is_fresh} />
                }
            </div>
            if let Some(report) = report {
                if let Some(refusal) = &report.refusal {
                    <p class="notice error"><Prose text={refusal.clone()} /></p>
                }
                if verdict.as_ref().is_some_and(|it| it.lacks_secrets) {
                    <p class="notice warning"><Prose text={LACKS_SECRETS} /></p>
                }
                <ErrorExplanation {report} reference={state.reference.clone()} />
                <Paragraphs class="notice" texts={report.notices.clone()} />
                if workspace.comparing && workspace.before.is_blank() {
                    <p class="notice">{ NEEDS_BEFORE }</p>
                }
                <NotChecked {report} />
                <Updates {report} />
                <Answers answers={workspace.choices.answers.clone()} {is_fresh} />
            }
            <section class="findings" aria-label="Findings" aria-busy={is_busy.to_string()}>
                if let Some(report) = report {
                    <Findings
                        {report}
                        list={state.list.clone()}
                        open={state.open_finding()}
                        {is_fresh}
                        reference={state.reference.clone()}
                    />
                }
            </section>
            if let Some(report) = report {
                <UndecidedChecks {report} />
                <ScaleSets {report} chosen_provider={workspace.choices.provider.clone()} />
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

#[derive(PartialEq, Properties)]
struct ReportActionsProps {
    report: Rc<Report>,
    is_fresh: bool,
}

#[component]
fn ReportActions(ReportActionsProps { report, is_fresh }: &ReportActionsProps) -> Html {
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
                <button class="small" disabled={!is_fresh} onclick={page.on(Action::FixAllSafe)}>
                    { "Fix all safe" }
                </button>
            }
        </div>
    }
}
