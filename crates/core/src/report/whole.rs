//! Makes one report of those on the parts of an input, and says what only holds of the whole.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_api::{Finding, Report, Unchecked, UncheckedKind as Kind, build};

use super::VERSION;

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

/// The reports on several parts as one, without their refusals.
pub fn joined(parts: Vec<Report>) -> Report {
    let mut total = build!(Report { version: VERSION, unchecked: unchecked_in_all(&parts) });
    for part in parts {
        total.scale_sets.extend(part.scale_sets);
        total.undecided.extend(part.undecided);
        total.findings.extend(part.findings);
        total.inputs.extend(part.inputs);
        total.notices.extend(part.notices);
        if let Some(updates) = part.updates {
            total.updates.get_or_insert_default().extend(updates);
        }
        if let Some(count) = part.baselined {
            *total.baselined.get_or_insert(0) += count;
        }
        total.explanation = total.explanation.or(part.explanation);
    }
    drop_repeats(&mut total);
    total
}

/// A module that several root modules call is in the report of each.
fn drop_repeats(report: &mut Report) {
    keep_first(&mut report.scale_sets, |it| {
        (it.file.clone(), it.range, it.name.clone(), it.provider.clone(), it.enabled)
    });
    keep_first(&mut report.notices, String::clone);
    keep_first(&mut report.inputs, |it| it.file.clone());
    report.undecided.sort();
    report.undecided.dedup();
    report.findings.sort_by(|a, b| identity(a).cmp(&identity(b)));
    report.findings.dedup_by(|repeat, kept| {
        let is_same = identity(repeat) == identity(kept) && repeat.related == kept.related;
        if is_same {
            kept.environments.append(&mut repeat.environments);
            kept.environments.sort();
            kept.environments.dedup();
            kept.other_resources.append(&mut repeat.other_resources);
            keep_first(&mut kept.other_resources, String::clone);
        }
        is_same
    });
}

fn keep_first<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut seen = BTreeSet::new();
    items.retain(|it| seen.insert(key(it)));
}

fn identity(finding: &Finding) -> impl Ord {
    let Finding { file, range, severity, rule, message, resource, .. } = finding;
    (file, range.start, severity, rule, range.end, message, resource)
}

/// What some reports leave unchecked together. What one part has no use for, another may take.
fn unchecked_in_all(parts: &[Report]) -> Vec<Unchecked> {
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
