//! Makes one report of those on the parts of an input, and says what only holds of the whole.

use std::collections::BTreeMap;

use vmsslint_api::{Report, Unchecked, UncheckedKind as Kind};

/// Adds what follows from all the rest of a report.
pub fn conclude(report: &mut Report) {
    let is_only_message = report.explanation.is_some()
        && report.inputs.iter().all(|it| it.format == vmsslint_api::Format::ErrorMessage);
    let has_none = report.scale_sets.is_empty() && report.updates.iter().flatten().next().is_none();
    if has_none && report.refusal.is_none() && !is_only_message {
        report.notices.push(Report::NO_SCALE_SET.into());
    }
    if !report.unchecked.is_empty() {
        for update in report.updates.iter_mut().flatten().filter(|it| it.changes.is_empty()) {
            update.summary = "No change was found, but not everything was checked.".into();
        }
    }
}

/// What some reports leave unchecked together. What one part has no use for, another may take.
pub fn unchecked_in_all(parts: &[Report]) -> Vec<Unchecked> {
    let parts = || parts.iter().filter(|part| part.refusal.is_none());
    let mut readers = BTreeMap::from([(None, parts().count())]);
    for input in parts().flat_map(|part| &part.inputs) {
        *readers.entry(Some(&input.file)).or_default() += 1;
    }
    let mut all: Vec<_> = parts().flat_map(|part| &part.unchecked).collect();
    all.sort();
    let is_same = |a: &&Unchecked, b: &&Unchecked| {
        (a.kind, &a.file, a.range, &a.reason) == (b.kind, &b.file, b.range, &b.reason)
    };
    let holds = |alike: &&[&Unchecked]| {
        !matches!(alike[0].kind, Kind::UnusedFile | Kind::UnusedVariable | Kind::UnusedIgnore)
            || readers.get(&alike[0].file.as_ref()) == Some(&alike.len())
    };
    all.chunk_by(is_same).filter(holds).map(|alike| alike[alike.len() - 1].clone()).collect()
}
