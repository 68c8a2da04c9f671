//! The edits that silence findings.

use rustc_hash::FxHashMap;
use vmsslint_api::{self as api, Request};
use vmsslint_source::{Origin, ProblemKind, Span};

use crate::asking::sightings_in;
use crate::directive::IGNORE;
use crate::field::Field;
use crate::fix::Fix;
use crate::formats::FRONTENDS;
use crate::locate::{Locator, is_strict_json};
use crate::modelling::with_stacks;
use crate::rule::{Check, Place};
use crate::settings::Settings;
use crate::sighting::Sighting;

/// For each of some findings on a request, the edit that silences it, where the text allows one.
pub fn silence(request: &Request, findings: &[&api::Finding]) -> Vec<Option<api::Fix>> {
    let edits = with_stacks(request, |input, stacks, _| {
        let locator = Locator::new(input);
        let sightings = sightings_in(stacks.iter().enumerate(), &Settings::new(&request.options));
        let by_place: FxHashMap<_, _> = (sightings.iter())
            .map(|it| {
                let (file, range, _) = locator.locate(it.span);
                ((it.inquiry.rule.name, file, range), it)
            })
            .collect();
        let edit = |it: &&api::Finding| {
            edit(locator, by_place.get(&(&*it.rule, it.file.clone(), it.range))?)
        };
        findings.iter().map(edit).collect()
    });
    edits.unwrap_or_else(|_| vec![None; findings.len()])
}

/// A comment above the smallest thing around the finding that starts a line, or else `metadata`.
fn edit(locator: Locator<'_>, sighting: &Sighting<'_>) -> Option<api::Fix> {
    let rule = sighting.inquiry.rule.name;
    let (directive, title) = (format!("{IGNORE}: {rule}"), format!("Ignore `{rule}` here"));
    let comment = |at: &Origin| locator.comment_above(at, &directive, &title);
    let Some(subject) = sighting.inquiry.subject else { return comment(&unread_part(sighting)?) };
    (!subject.stack.reading.is_plan).then_some(())?;
    let header = Origin::new(subject.header, subject.declaration().origin()?.syntax);
    let field = if let Place::Field(field) = sighting.finding.place { Some(field) } else { None };
    let around = field.into_iter().flat_map(Field::ancestry).filter_map(Field::origin);
    let around = around.filter(|origin| origin.whole().contains(sighting.span));
    let commented = around.chain([&header]).filter(|_| !is_strict_json(subject)).find_map(comment);
    commented.or_else(|| {
        let list = subject.metadata()?.member(IGNORE);
        let fix = Fix::review(format!("Ignore `{rule}` in this resource"));
        locator.fix(match list.text().value() {
            Some(names) => fix.set_here(list, format!("{rule}, {names}")),
            None => fix.push(list, rule),
        })
    })
}

/// The line that calls a module which is not in the input. Other faults of the text itself stop a
/// deployment, and may lie inside a string.
fn unread_part(sighting: &Sighting<'_>) -> Option<Origin> {
    matches!(sighting.inquiry.rule.check, Check::Reader(ProblemKind::NotChecked)).then_some(())?;
    let (id, at) = (sighting.span.file, sighting.span.start as usize);
    let file = sighting.inquiry.stack.context.sources.file(id);
    let syntax = FRONTENDS.top_level(&file.name)?;
    let start = file.line_start(at) + file.indentation(at).len();
    Some(Origin::new(Span::new(id, start..start), syntax))
}
