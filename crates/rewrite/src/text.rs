//! Puts the new blocks in the place of the old one.

use vmsslint_source::{Edit, Span};
use vmsslint_terraform::rewrite::{Item, formatted, printed};

use super::job::Job;
use crate::provider::Fact;

/// The edits go around the lines of secrets, so that a report of the fix does not repeat them.
pub(super) fn replacement(job: &Job<'_, '_>, block: Item) -> Vec<Edit> {
    let (span, sources) = (job.subject.span, job.subject.module.sources);
    let file = sources.file(span.file);
    let blocks: Vec<_> = std::iter::once(block).chain(job.beside.iter().cloned()).collect();
    let new = formatted(&printed(&blocks), file.indentation(span.start as usize));
    let new = new.trim().replace('\n', file.line_end());
    let old = sources.text(span);

    let mut secrets = Vec::new();
    secret_lines(job, &job.subject.block, &[], &mut secrets);
    let (mut edits, mut old_done, mut new_done) = (Vec::new(), 0, 0);
    let mut edit = |from: usize, to: usize, text: &str| {
        let start = span.start as usize;
        edits
            .push(Edit { span: Span::new(span.file, start + from..start + to), text: text.into() });
    };
    for line in secrets {
        let Some(in_new) = new[new_done..].find(line) else { continue };
        let Some(in_old) = old[old_done..].find(line) else { continue };
        edit(old_done, old_done + in_old, &new[new_done..new_done + in_new]);
        old_done += in_old + line.len();
        new_done += in_new + line.len();
    }
    edit(old_done, old.len(), &new[new_done..]);
    edits
}

/// The lines of the values that are or may hold secrets, without the names in front of them.
fn secret_lines<'i>(job: &Job<'_, '_>, block: &'i Item, path: &[&str], lines: &mut Vec<&'i str>) {
    for item in &block.items {
        let path = [path, &[&item.name]].concat();
        if job.subject.entry(&path).is_none_or(|entry| job.sheds(entry)) {
            continue;
        }
        let is_secret = ["custom_data", "user_data", "settings"].contains(&&*item.name)
            || job.subject.definition(&path).is_some_and(|it| it.ever(Fact::Sensitive));
        let value = item.value.as_deref().filter(|_| is_secret).unwrap_or_default();
        let quoted = value.lines().filter_map(|line| match value.starts_with("<<") {
            true => Some(line.trim()),
            false => line.get(line.find('"')?..=line.rfind('"')?),
        });
        lines.extend(quoted.filter(|line| line.len() > 4));
        secret_lines(job, item, &path, lines);
    }
}
