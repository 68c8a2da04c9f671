//! Decides whether a finding is reported, and how gravely.

use vmsslint_api::Severity;
use vmsslint_source::{Origin, Span};

use super::{Inquiry, source};
use crate::field::Field;
use crate::logic::Doubt;
use crate::model::Resource;
use crate::rule::{Finding, Place};
use crate::settings::Settings;

/// The severity to report, with the reason for a milder one added to the message.
pub(crate) fn weigh(
    inquiry: Inquiry<'_>,
    settings: &Settings<'_>,
    finding: &mut Finding<'_>,
    doubt: Option<&Doubt<'_>>,
) -> Option<Severity> {
    let mut severity = finding.severity.unwrap_or(inquiry.rule.severity);
    let mut reason = doubt.and_then(Doubt::sentence).filter(|_| severity <= Severity::Warning);
    if inquiry.subject.is_some_and(|subject| subject.is_off()) {
        // Its inputs are often left empty, or meant for a twin with the other operating system.
        let related = finding.related.iter().map(|(place, _)| *place);
        let is_handed = related.chain([finding.place]).any(|place| source(place).is_some());
        if severity != Severity::Error || doubt.is_some() || is_handed {
            return None;
        }
        reason = Some("This applies once the resource is enabled.".into());
    }
    if doubt.is_some() || reason.is_some() {
        severity = severity.max(Severity::Warning);
    }
    if let Some(reason) = reason {
        finding.message = format!("{} {reason}", finding.message);
    }
    Some(settings.severity(inquiry.rule).unwrap_or(severity))
}

/// Whether a comment covers the finding's line or that of anything around it, or the resource's
/// `metadata` names the rule.
pub(crate) fn is_silenced<'a>(inquiry: Inquiry<'a>, place: Place<'a>, span: Span) -> bool {
    let Inquiry { rule, stack, subject } = inquiry;
    let field = if let Place::Field(field) = place { Some(field) } else { None };
    let around =
        field.into_iter().chain(subject.map(|subject| subject.model)).flat_map(Field::ancestry);
    let starts = around.filter_map(Field::origin).map(Origin::whole);
    let mut spans =
        std::iter::once(span).chain(subject.map(|subject| subject.header)).chain(starts);
    let mut listed = subject.into_iter().flat_map(Resource::ignored_in_metadata);
    let listed = listed.find(|(name, _)| *name == rule.name);
    if let Some(origin) = listed.and_then(|(_, at)| at.origin()) {
        stack.directives.note_use(rule.name, origin.span);
    }
    listed.is_some()
        || spans.any(|span| stack.directives.silence(stack.context.sources, rule.name, span))
}
