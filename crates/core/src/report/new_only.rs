//! Leaves only what a change brings, so that a repository with old findings can adopt the tool.

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_api::{Finding, Report};

use crate::model::Stack;
use crate::update::pair_stacks;

/// Each old finding cancels one that says the same, unless that is more severe, or has spread to
/// another environment or more resources. Places do not count, as edits move them.
pub(crate) fn keep_new_findings<'a>(
    report: &mut Report,
    now: &'a [Stack<'a>],
    (old, before): (&Report, &'a [Stack<'a>]),
) {
    let pairs = now.iter().zip(pair_stacks(before, now));
    let old_names: FxHashMap<_, _> = pairs
        .filter_map(|(new, old)| new.reading.environment().zip(old?.reading.environment()))
        .collect();
    let covers = |old: &Finding, new: &Finding| {
        let had_it = |name: &String| {
            old_names.get(&**name).is_some_and(|was| old.environments.iter().any(|it| it == was))
        };
        (old.environments.is_empty() || new.environments.iter().all(had_it))
            && old.severity <= new.severity
            && new.other_resources.len() <= old.other_resources.len()
    };
    let mut left: FxHashMap<_, FxHashMap<_, Vec<_>>> = FxHashMap::default();
    for finding in &old.findings {
        let alike = left.entry(said(finding)).or_default();
        alike.entry(finding.resource.clone()).or_default().push(finding);
    }
    // A resource's own old findings come first. Those that remain may be a renamed resource's.
    for is_exact in [true, false] {
        report.findings.retain(|finding| {
            let Some(alike) = left.get_mut(&said(finding)) else { return true };
            let resource = if is_exact { Some(&finding.resource) } else { alike.keys().next() };
            let Some((resource, mut olds)) =
                resource.cloned().and_then(|it| alike.remove_entry(&it))
            else {
                return true;
            };
            let found = olds.iter().position(|old| covers(old, finding));
            found.inspect(|&at| _ = olds.swap_remove(at));
            alike.extend((!olds.is_empty()).then_some((resource, olds)));
            report.unchecked.extend(found.and_then(|_| finding.gap()));
            found.is_none()
        });
    }
    for finding in report.findings.iter_mut().filter(|it| !it.other_resources.is_empty()) {
        let olds = left.get(&said(finding)).into_iter().flat_map(|alike| alike.values()).flatten();
        let had_it: FxHashSet<_> = olds.flat_map(|old| old.resources()).collect();
        let added = finding.resources().filter(|it| !had_it.contains(it));
        finding.narrow_to(added.cloned().collect::<Vec<_>>());
    }
}

fn said(finding: &Finding) -> (String, String) {
    (finding.rule.clone(), finding.message.clone())
}
