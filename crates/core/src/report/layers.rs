//! Says which variable files were taken for shared ones, since that is a guess from their names.

use std::collections::BTreeMap;

use vmsslint_source::Sources;

use crate::field::quoted;
use crate::model::Stack;

/// How many environments a notice names.
const NAMED: usize = 3;

pub(super) fn notices<'a>(sources: &Sources, stacks: &'a [Stack<'a>]) -> Vec<String> {
    let mut above = BTreeMap::<_, Vec<_>>::new();
    for stack in stacks.iter().filter(|stack| stack.scale_sets().next().is_some()) {
        for &file in &stack.reading.shared_files {
            above.entry(file).or_default().extend(stack.reading.environment().map(quoted));
        }
    }
    let notice = |(file, names): (_, Vec<String>)| {
        let more = names.len().saturating_sub(NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        format!(
            "{} was taken to hold shared or secret values, and was checked together with \
             {}{rest}. If that is wrong, list the environments in `vmsslint.toml`.",
            quoted(&sources.file(file).name),
            names[..names.len() - more].join(", "),
        )
    };
    above.into_iter().map(notice).collect()
}
