//! Translates a path into the old resource, such as `sku[0].capacity`, into the new one.

use std::collections::BTreeSet;

use vmsslint_api::Target;
use vmsslint_terraform::rewrite::expression::{literal, tuple_items};
use vmsslint_terraform::rewrite::{Item, Segment, traversals};

use super::azapi::OUTSIDE_BODY;
use super::job::Job;
use crate::field::quoted;
use crate::lower::{EACH, Entry, Kind};
use crate::provider::Fact;

/// A name and the indices after it.
pub(super) type Step<'t> = (&'t str, &'t str);

pub(super) fn steps<'t>(text: &'t str, segments: &[Segment]) -> Vec<Step<'t>> {
    segments.iter().map(|it| (&text[it.name.clone()], &text[it.indices.clone()])).collect()
}

/// The one attribute that holds the same value in the new resource.
pub(super) fn attribute(job: &Job<'_, '_>, path: &[Step<'_>]) -> Option<String> {
    let (from, rest) = resolve(job, path).filter(|(from, _)| !from.is_block())?;
    let (_, indices) = path[from.terraform.len() - 1];
    let (new, is_whole) = place(job, from, path)?;
    is_whole.then(|| format!("{new}{indices}{}", spelled(rest)))
}

/// Whether an attribute has the same name and shape in the new resource.
pub(super) fn stays(job: &Job<'_, '_>, name: &str) -> bool {
    let is_shared =
        job.target != Target::Azapi && ["resource_group_name", "unique_id"].contains(&name);
    name == "id" || is_shared || OUTSIDE_BODY.contains(&name)
}

/// Translates the entries of `lifecycle.ignore_changes`.
pub(super) fn translate_ignored(job: &mut Job<'_, '_>, block: &mut Item) {
    let Some(lifecycle) = block.get_mut("lifecycle") else { return };
    let Some(written) = lifecycle.value_of("ignore_changes") else { return };
    let Some(old) = tuple_items(written) else { return };
    let (mut text, mut done, mut seen) = (String::new(), 0, BTreeSet::new());
    for entry in old {
        let mut new = ignored(job, literal(entry).unwrap_or(entry));
        if new.is_empty() {
            job.ledger.remark(format!("{} in `ignore_changes` has no counterpart.", quoted(entry)));
        }
        new.retain(|path| seen.insert(path.clone()));
        // The entries are edited in place, so that the comments between them stay.
        let start = entry.as_ptr().addr() - written.as_ptr().addr();
        text = text + &written[done..start] + &new.join(", ");
        done = start + entry.len();
        if new.is_empty() {
            done = written.len() - written[done..].trim_start_matches([',', ' ']).len();
        }
    }
    text += &written[done..];
    let lines: Vec<_> = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    lifecycle.set("ignore_changes", lines.join("\n").replace(", ]", "]"));
}

/// What covers the same settings as an entry of `ignore_changes`.
fn ignored(job: &Job<'_, '_>, entry: &str) -> Vec<String> {
    let Some(segments) = traversals(entry).into_iter().next() else { return Vec::new() };
    let path = steps(entry, &segments);
    if stays(job, path[0].0) {
        return vec![entry.to_owned()];
    }
    let Some((from, _)) = resolve(job, &path) else { return Vec::new() };
    let inside =
        job.subject.entries().iter().filter(|it| it.terraform.starts_with(&from.terraform));
    let mut places: Vec<String> = Vec::new();
    for (new, _) in inside.filter_map(|entry| place(job, entry, &path)) {
        let covers = |outer: &String| {
            new.strip_prefix(outer)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        if !places.iter().any(covers) {
            places.push(new);
        }
    }
    places
}

/// The attribute or block that a path leads to, and the steps that go on inside its value.
fn resolve<'p, 't>(
    job: &Job<'_, '_>,
    path: &'p [Step<'t>],
) -> Option<(&'static Entry, &'p [Step<'t>])> {
    let names: Vec<_> = path.iter().map(|(name, _)| *name).collect();
    (1..=path.len()).rev().find_map(|end| Some((job.subject.entry(&names[..end])?, &path[end..])))
}

/// The new path of a setting, with the indices of `path`, and whether it leads all the way there.
/// It ends early at a list for which there is no index.
fn place(job: &Job<'_, '_>, from: &Entry, path: &[Step<'_>]) -> Option<(String, bool)> {
    let is_list =
        |entry: Option<&Entry>| entry.is_some_and(|it| matches!(it.kind, Kind::Blocks(_)));
    let mut indices = (1..=path.len().min(from.terraform.len()))
        .filter(|&end| is_list(job.subject.entry(&from.terraform[..end])))
        .map(|end| path[end - 1].1);
    let mut next_index = || indices.next().filter(|index| !index.is_empty());
    if job.sheds(from) || from.name().is_empty() {
        return None;
    }
    if job.target == Target::Azapi {
        let mut new = String::from("body");
        for &key in &from.arm {
            match (key == EACH).then(&mut next_index) {
                None => new = new + "." + key,
                Some(Some(index)) => new += index,
                Some(None) => return Some((new, false)),
            }
        }
        return Some((new, true));
    }
    let to = job.counterpart(from)?;
    let mut new = String::new();
    for (at, name) in to.parent().iter().enumerate() {
        new += name;
        let facts = job.facts(&to.terraform[..=at]);
        match facts.contains(&Fact::Most(1)).then_some("[0]").or_else(&mut next_index) {
            Some(index) if !facts.contains(&Fact::Set) => new = new + index + ".",
            _ => return Some((new, false)),
        }
    }
    Some((new + to.name(), true))
}

fn spelled(steps: &[Step<'_>]) -> String {
    steps.iter().map(|(name, indices)| format!(".{name}{indices}")).collect()
}
