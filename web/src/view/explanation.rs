//! What an error message in the input means.

use std::rc::Rc;

use vmsslint_api::{Match, Report};
use yew::prelude::*;

use super::controls::PlaceButton;
use super::rule::{RuleExplanation, RuleName};
use super::text::Prose;
use crate::state::Reference;
use crate::workspace::Place;

const TITLE: &str = "What the error means";
const NEXT_STEP: &str = "Paste the configuration below the message to find the line at fault.";

#[derive(PartialEq, Properties)]
pub(super) struct ErrorExplanationProps {
    pub(super) report: Rc<Report>,
    pub(super) reference: Reference,
}

#[component]
pub(super) fn ErrorExplanation(props: &ErrorExplanationProps) -> Html {
    let ErrorExplanationProps { report, reference } = props;
    let Some(explanation) = &report.explanation else { return Html::default() };
    let cause = |cause: &Match| {
        // A finding explains itself, in the user's own names.
        let rule = reference.rule(&cause.rule).filter(|_| cause.place.is_none());
        html! {
            <div class="row cause">
                <p class="message"><Prose text={cause.summary.clone()} /></p>
                if let Some(rule) = rule {
                    <RuleExplanation {rule} />
                }
                <div class="meta">
                    <RuleName name={cause.rule.clone()} />
                    if let Some(it) = &cause.place {
                        <PlaceButton place={Place::at(it)} />
                    }
                </div>
            </div>
        }
    };
    html! {
        <section class="card" aria-label={TITLE}>
            <h3 class="caption">{ TITLE }</h3>
            if let Some(outside) = &explanation.outside {
                <p class="row message"><Prose text={outside.clone()} /></p>
            } else if let Some(error) = &explanation.unmatched {
                <p class="row message"><Prose text={error.summary()} /></p>
            } else if explanation.matches.is_empty() {
                <p class="row">{ "vmsslint does not know this error message." }</p>
            }
            { for explanation.matches.iter().map(cause) }
            if !explanation.matches.is_empty() && report.scale_sets.is_empty() {
                <p class="row muted">{ NEXT_STEP }</p>
            }
        </section>
    }
}
