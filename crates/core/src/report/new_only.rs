//! Leaves only what a change brings, so that a repository with old findings can adopt the tool.

use rustc_hash::FxHashMap;
use vmsslint_api::{Finding, Report};

use crate::model::Stack;
use crate::preview::{former_addresses, pair_stacks};

/// Each old finding cancels one that says the same of the same resource, unless that is more severe
/// or has spread to another environment. Places do not count, as edits move them.
pub(crate) fn keep_new_findings<'a>(
    report: &mut Report,
    now: &'a [Stack<'a>],
    (old, before): (&Report, &'a [Stack<'a>]),
) {
    let (mut old_names, mut old_addresses) = (FxHashMap::default(), FxHashMap::default());
    for (new, old) in now.iter().zip(pair_stacks(before, now)) {
        let Some(old) = old else { continue };
        old_names.extend(new.reading.environment().zip(old.reading.environment()));
        old_addresses.extend(former_addresses(old, new));
    }
    let covers = |old: &Finding, new: &Finding| {
        let had_it = |name: &String| {
            old_names.get(&**name).is_some_and(|was| old.environments.iter().any(|it| it == was))
        };
        (old.environments.is_empty() || new.environments.iter().all(had_it))
            && old.severity <= new.severity
    };
    let mut left: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for finding in &old.findings {
        for resource in resources(finding) {
            left.entry(said(finding, resource)).or_default().push(finding);
        }
    }
    report.findings.retain_mut(|finding| {
        let mut is_cancelled = |resource: &str| {
            let Some(olds) = left.get_mut(&said(finding, resource)) else { return false };
            let found = olds.iter().position(|old| covers(old, finding));
            found.map(|at| olds.swap_remove(at)).is_some()
        };
        let mut new = resources(finding);
        new.retain(|it| {
            !(is_cancelled(it) || old_addresses.get(it).is_some_and(|was| is_cancelled(was)))
        });
        if new.is_empty() {
            report.unchecked.extend(finding.gap());
            return false;
        }
        let added: Vec<_> = new.into_iter().filter(|it| !it.is_empty()).map(Into::into).collect();
        finding.narrow_to(added);
        true
    });
}

/// The addresses that a finding is about, or an empty one if it has none.
fn resources(finding: &Finding) -> Vec<&str> {
    let all: Vec<_> = finding.resources().map(String::as_str).collect();
    if all.is_empty() { vec![""] } else { all }
}

fn said(finding: &Finding, resource: &str) -> [String; 3] {
    [finding.rule.clone(), finding.message.clone(), resource.to_owned()]
}
