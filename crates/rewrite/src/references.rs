//! Points the references to the old resource at the new one.

use std::ops::Range;

use vmsslint_api::Target;
use vmsslint_source::{Change, New, Origin, Span};
use vmsslint_terraform::kinds;
use vmsslint_terraform::rewrite::{Item, Segment, traversals};

use super::job::Job;
use super::{Outcome, paths};
use crate::field::quoted;

/// The changes in the rest of the module.
pub(super) fn changes(job: &mut Job<'_, '_>) -> Outcome<Vec<Change>> {
    let (subject, mut changes) = (job.subject, Vec::new());
    let address = subject.address();
    if subject.module.json.iter().any(|text| text.contains(subject.tf.kind)) {
        return Err("A `.tf.json` file of its module may refer to it, and cannot be edited.".into());
    }
    for &(file, outline) in &subject.module.files {
        let text = &subject.module.sources.file(file).text;
        for mention in outline.mentions(&address) {
            let [kind, label, path @ ..] = &mention.segments[..] else { continue };
            let mut replace = |range, text| {
                let at = Origin::new(Span::new(file, range), kinds::EXPRESSION);
                changes.push(Change::Replace { at, with: New::Expression(text) });
            };
            match &text[mention.block.clone()] {
                // These tell the history of the old address, which stays true.
                "moved" | "removed" => continue,
                "import" => return Err("An `import` block names it. Apply and remove that.".into()),
                _ if subject.span.contains(Span::new(file, kind.name.clone())) => continue,
                _ => {}
            }
            let is_order = ["depends_on", "replace_triggered_by"];
            if path.is_empty() && !is_order.contains(&&text[mention.attribute.clone()]) {
                job.ledger.remark(
                    "An expression uses the resource as a whole. Whatever reads its attributes \
                     from there needs their new names.",
                );
            }
            let index = &text[label.indices.clone()];
            if names_group(job, text, path) && !index.contains('*') {
                let group = format!("split(\"/\", {}{index}.parent_id)[4]", job.address());
                replace(kind.name.start..path[0].name.end, group);
                continue;
            }
            replace(kind.name.start..label.name.end, job.address());
            if let Some((range, new)) = translated(job, text, path)? {
                replace(range, new);
            }
        }
    }
    Ok(changes)
}

/// Translates what provisioners and conditions read from `self`.
pub(super) fn translate_self(job: &Job<'_, '_>, item: &mut Item) -> Outcome {
    if let Some(value) = item.value.as_mut().filter(|value| value.contains("self.")) {
        let old = value.clone();
        for traversal in traversals(&old).iter().rev() {
            if old[traversal[0].name.clone()] != *"self" {
                continue;
            }
            if let Some((range, new)) = translated(job, &old, &traversal[1..])? {
                value.replace_range(range, &new);
            }
        }
    }
    item.items.iter_mut().try_for_each(|inner| translate_self(job, inner))
}

fn names_group(job: &Job<'_, '_>, text: &str, path: &[Segment]) -> bool {
    job.target == Target::Azapi
        && matches!(path, [only] if text[only.name.clone()] == *"resource_group_name")
}

/// The change to the attribute that a reference reads, if it needs one.
fn translated(
    job: &Job<'_, '_>,
    text: &str,
    segments: &[Segment],
) -> Outcome<Option<(Range<usize>, String)>> {
    let Some((first, last)) = segments.first().zip(segments.last()) else { return Ok(None) };
    let (range, path) = (first.name.start..last.indices.end, paths::steps(text, segments));
    let is_own_identity =
        path[0].0 == "identity" && path.last().map(|it| it.0) != Some("identity_ids");
    let new = match path[0].0 {
        _ if is_own_identity && job.target == Target::Flexible => None,
        name if paths::stays(job, name) => return Ok(None),
        "unique_id" => Some("output.properties.uniqueId".into()),
        _ => paths::attribute(job, &path),
    };
    let names: Vec<_> = path.iter().map(|(name, _)| *name).collect();
    let lacking =
        || format!("Its {} is read elsewhere, and has no counterpart.", quoted(&names.join(".")));
    Ok(Some((range, new.ok_or_else(lacking)?)))
}
