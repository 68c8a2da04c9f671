//! Gives whatever refers to a moved extension the same value, or the scale set to wait for.

use std::collections::BTreeSet;

use vmsslint_source::{Change, New, Origin, Span};
use vmsslint_terraform::kinds;
use vmsslint_terraform::rewrite::expression::{
    call, for_each, in_place, interpolated, literal, operand,
};
use vmsslint_terraform::rewrite::{
    Item, Loop, Mention, formatted, object, substituted, traversals,
};

use super::owners::index;
use super::reads::{is_repeated, written};
use super::separate::{OWNER, Separate, rows};
use super::terraform::Move;
use crate::Outcome;
use crate::field::quoted;

/// What the object has that stands in for the whole resource, besides what is seen to be read.
const ALWAYS: [&str; 5] = ["id", "name", "publisher", "type", "type_handler_version"];

/// The changes to the rest of the module.
pub(super) fn changes(
    job: &Move<'_, '_>,
    extension: &Separate<'_>,
    awaited: &mut Vec<(Span, String)>,
    notes: &mut BTreeSet<String>,
) -> Outcome<Vec<Change>> {
    let mut changes = Vec::new();
    for &(file, outline) in &job.module.files {
        let text = &job.module.sources.file(file).text;
        for mention in outline.mentions(&extension.address) {
            let [kind, .., last] = &mention.segments[..] else { continue };
            let span = Span::new(file, kind.name.start..last.indices.end);
            let at = |range| Origin::new(Span::new(file, range), kinds::EXPRESSION);
            if job.moved.iter().any(|moved| moved.span.contains(span)) {
                continue;
            }
            let (range, with) =
                match (&text[mention.block.clone()], &text[mention.attribute.clone()]) {
                    ("moved" | "removed", _) => continue,
                    ("import", _) => return Err("an `import` block names it".into()),
                    (_, "depends_on") => {
                        let list = Span::new(file, mention.attribute.clone());
                        let is_new = |set: &&String| {
                            let named = outline.mentions(set).iter();
                            !(job.spans.iter().any(|set| set.contains(span))
                                || awaited.contains(&(list, (*set).clone()))
                                || named.map(|it| &it.attribute).any(|it| *it == mention.attribute))
                        };
                        let sets: Vec<_> = job.sets.iter().filter(is_new).cloned().collect();
                        awaited.extend(sets.iter().map(|set| (list, set.clone())));
                        if sets.is_empty() {
                            changes.push(Change::Remove { at: at(span.range()) });
                            continue;
                        }
                        (span.range(), sets.join(", "))
                    }
                    (_, "replace_triggered_by") => {
                        notes.insert(
                        "A `replace_triggered_by` named it, and now names the scale set, so that \
                         any change to the scale set triggers it."
                            .into(),
                    );
                        (span.range(), job.sets.join(", "))
                    }
                    (_, attribute) => {
                        let (end, value) = value(&extension.block, text, mention, notes)?;
                        // Terraform refuses a condition that refers to nothing.
                        if attribute == "condition" && traversals(&value).is_empty() {
                            return Err("a `condition` checks it".into());
                        }
                        if job.spans.iter().any(|set| set.contains(span))
                            && job.module.reads(&value, job.sets)
                        {
                            return Err("the scale set refers to it".into());
                        }
                        in_place(text, kind.name.start..end, &value)
                    }
                };
            changes.push(Change::Replace { at: at(range), with: New::Expression(with) });
        }
    }
    Ok(changes)
}

/// An expression for the start of a reference, and where that start ends.
fn value(
    block: &Item,
    text: &str,
    mention: &Mention,
    notes: &mut BTreeSet<String>,
) -> Outcome<(usize, String)> {
    let [_, label, path @ ..] = &mention.segments[..] else { return Err("it is misnamed".into()) };
    let indices = &text[label.indices.clone()];
    let (end, one) = match path.first() {
        Some(first) => {
            let name = &text[first.name.clone()];
            let nested = || written(block, text, path).map(|(value, end)| (end, value.to_owned()));
            let found = attribute(block, name).map(|it| (first.name.end, it)).or_else(nested);
            notes.insert(
                "What read its attributes now has their values, and no longer waits for it.".into(),
            );
            found.ok_or_else(|| format!("its {} is read elsewhere", quoted(name)))?
        }
        None => {
            let is_read = |name: &&str| text.contains(&format!(".{name}"));
            let more = rows(None).map(|row| row.name()).chain([OWNER]).filter(is_read);
            let names = ALWAYS.into_iter().chain(more.filter(|name| !ALWAYS.contains(name)));
            let members: Vec<_> = names
                .filter_map(|name| Some(Item::attribute(name, attribute(block, name)?)))
                .collect();
            notes.insert(
                "An expression used the resource as a whole, and now has an object with its main \
                 attributes. Add any other that is read from there."
                    .into(),
            );
            let lines = formatted(&object(&members), "");
            (label.indices.end, lines)
        }
    };
    let picked = index(indices);
    // These catch the error of an instance that does not exist.
    let lead = &text[mention.attribute.start..label.name.start];
    let is_caught = lead.contains("try(") || lead.contains("can(");
    let all = match (block.value_of("count"), block.value_of("for_each"), picked) {
        (None, None, None) if !indices.is_empty() => format!("[{one}]"),
        (None, None, _) => one,
        (_, _, Some(_)) if !is_caught && !is_repeated(&one) => one,
        (Some(count), ..) => {
            let repeat = Loop { for_each: call("range", &[count]), iterator: "instance".into() };
            let all = for_each(&repeat, &substituted(&one, "count", &[("index", "instance")]));
            all + &picked.map(|index| format!("[{index}]")).unwrap_or_default()
        }
        (_, Some(each), _) => {
            let one = substituted(&one, "each", &[("key", "instance_key"), ("value", "instance")]);
            let each = operand(each);
            let space = if each.starts_with('(') { "" } else { " " };
            let head = format!("for instance_key, instance in{space}{each}");
            format!("{{ {head} : instance_key => {} }}{indices}", operand(&one))
        }
    };
    Ok((end, all))
}

/// The value of an attribute of the resource, in terms of its own `count` or `each`.
fn attribute(block: &Item, name: &str) -> Option<String> {
    let value = block.value_of(name);
    Some(match name {
        "id" => {
            let [set, name] = [block.value_of(OWNER)?, block.value_of("name")?].map(interpolated);
            format!("\"{set}/extensions/{name}\"")
        }
        "protected_settings" => call("sensitive", &[value.unwrap_or("null")]),
        "auto_upgrade_minor_version" => {
            value.filter(|it| literal(it) != Some("null")).unwrap_or("true").into()
        }
        _ if name == OWNER || rows(None).any(|row| row.name() == name && !row.is_block()) => {
            value.unwrap_or("null").into()
        }
        _ => return None,
    })
}
