//! Applies the fixes of a report to the files that it was made from.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use vmsslint_api::{File, Finding, Fix, Fixed, Report, Request, Safety, Severity, build};
use vmsslint_source::{Edit, Sources};

use crate::fix::{EditSet, Names};
use crate::rule::{Check, Rule};
use crate::{analyze, rules};
use vmsslint_source::in_file;

/// How many rounds may pass without fewer faults than ever. A fix can uncover further faults, but
/// fixes that only undo each other need an end.
const MOST_IDLE_ROUNDS: usize = 50;

/// The files with one fix applied, or `None` when its edits do not fit them.
pub fn apply_fix(files: &[File], fix: &Fix) -> Option<Vec<File>> {
    let sources = sources_of(files);
    let mut edits = edits_of(fix, &Names::new(&sources, files.len()))?;
    edits.sort_by_key(|edit| edit.span);
    applied(files, &sources, &edits)
}

/// Applies the first fix of each error and warning, up to a safety, until none is left.
///
/// A fix that needs input is never applied, nor one that leaves text which does not parse.
pub fn fix_all(request: &Request, up_to: Safety) -> Fixed {
    let mut changed = request.clone();
    let (files, applied) = fix_in_rounds(request.files.clone(), up_to, |files| {
        changed.files = files.to_vec();
        vec![analyze(&changed)]
    });
    build!(Fixed { files, applied: applied.into_iter().map(|fix| fix.title).collect() })
}

/// Like [`fix_all`], for files that several requests share. `check` gives the report on each.
/// The result has the files, and the fixes that were applied.
pub fn fix_in_rounds(
    mut files: Vec<File>,
    up_to: Safety,
    mut check: impl FnMut(&[File]) -> Vec<Report>,
) -> (Vec<File>, Vec<Fix>) {
    let digest = |files: &[File]| {
        FxBuildHasher.hash_one(files.iter().map(|it| &it.text).collect::<Vec<_>>())
    };
    let mut reports = check(&files);
    let mut seen = FxHashSet::from_iter([digest(&files)]);
    let (mut applied, mut fewest, mut idle_rounds) = (Vec::new(), usize::MAX, 0);
    while idle_rounds < MOST_IDLE_ROUNDS
        && let Some((edited, fixes)) = round(&files, &reports, up_to.min(Safety::Review))
    {
        let next = check(&edited);
        if !seen.insert(digest(&edited)) || syntax_errors(&next) > syntax_errors(&reports) {
            break;
        }
        let left = next.iter().flat_map(faults).map(|it| it.environments.len().max(1)).sum();
        idle_rounds = if left < fewest { 0 } else { idle_rounds + 1 };
        (files, reports, fewest) = (edited, next, fewest.min(left));
        applied.extend(fixes);
    }
    (files, applied)
}

/// Applies as many fixes as do not touch each other. One fix can end or change the other findings
/// on its resource, so the resource gets no other, unless both are safe and of one rule.
fn round(files: &[File], reports: &[Report], up_to: Safety) -> Option<(Vec<File>, Vec<Fix>)> {
    let sources = sources_of(files);
    let names = Names::new(&sources, files.len());
    let (mut taken, mut fixes) = (EditSet::default(), Vec::new());
    for report in reports {
        let mut busy = FxHashMap::default();
        for finding in faults(report) {
            // Taking a change back is its author's decision, and could undo another fix.
            let is_on_change = |rule: &Rule| matches!(rule.check, Check::Update(_));
            if report.updates.is_some() && rules::named(&finding.rule).is_some_and(is_on_change) {
                continue;
            }
            let Some(fix) = finding.fixes.first().filter(|fix| fix.safety <= up_to) else {
                continue;
            };
            let Some(edits) = edits_of(fix, &names) else { continue };
            let shared_by = Some(&finding.rule).filter(|_| fix.safety == Safety::Safe);
            let environments = finding.environments.iter().map(Some);
            let mut keys = (environments.chain(finding.environments.is_empty().then_some(None)))
                .map(|environment| (&finding.file, &finding.resource, environment));
            let is_free =
                |key| busy.get(&key).is_none_or(|rule| shared_by.is_some() && *rule == shared_by);
            if keys.clone().all(is_free) && taken.admits(&edits) && taken.extend(&edits) {
                busy.extend(keys.by_ref().map(|key| (key, shared_by)));
                fixes.push(fix.clone());
            }
        }
    }
    (!fixes.is_empty()).then(|| Some((applied(files, &sources, &taken.into_vec())?, fixes)))?
}

fn faults(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.severity <= Severity::Warning)
}

fn syntax_errors(reports: &[Report]) -> usize {
    let refused = reports.iter().filter(|report| report.refusal.is_some()).count();
    refused + reports.iter().flat_map(faults).filter(|it| it.rule == "syntax-error").count()
}

fn sources_of(files: &[File]) -> Sources {
    let mut sources = Sources::default();
    files.iter().for_each(|file| _ = sources.add(&file.name, &file.text));
    sources
}

fn edits_of(fix: &Fix, names: &Names<'_>) -> Option<Vec<Edit>> {
    fix.edits.iter().map(|edit| names.edit(edit)).collect()
}

fn applied(files: &[File], sources: &Sources, edits: &[Edit]) -> Option<Vec<File>> {
    let changed = |(file, id): (&File, _)| {
        let text = &sources.file(id).text;
        let byte_order_mark = &file.text[..file.text.len() - text.len()];
        let edited = vmsslint_source::apply(text, in_file(edits, id))?;
        Some(File::new(&file.name, byte_order_mark.to_owned() + &edited))
    };
    files.iter().zip(sources.ids()).map(changed).collect()
}
