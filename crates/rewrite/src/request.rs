//! Writes the settings of an azurerm resource as the request that the provider would send.

use vmsslint_source::Value;
use vmsslint_terraform::rewrite::expression::{call, for_each, literal, operand};
use vmsslint_terraform::rewrite::{Item, object};

use super::job::Job;
use super::settings::{self, Setting};
use super::{Outcome, conversion};
use crate::lower::{Conversion, EACH, Entry, Kind};
use crate::provider::Fact;

/// Adds settings to `out`, which is the object at the first `depth` steps of their ARM paths.
pub(super) fn fill(
    job: &mut Job<'_, '_>,
    settings: Vec<Setting>,
    out: &mut Item,
    depth: usize,
) -> Outcome {
    let mut lists: Vec<(&Entry, Vec<Item>)> = Vec::new();
    for Setting { item, entry, is_default } in settings {
        let Some(entry) = entry else {
            out.items.push(item);
            continue;
        };
        match entry.kind {
            Kind::Blocks(_) => match lists.iter_mut().find(|(other, _)| other.arm == entry.arm) {
                Some((_, blocks)) => blocks.push(item),
                None => lists.push((entry, vec![item])),
            },
            Kind::Block(_) => block(job, item, entry, out, depth)?,
            _ => attribute(job, item, entry, is_default, out, depth)?,
        }
    }
    for (entry, blocks) in lists {
        let path = entry.arm[depth..].strip_suffix(&[EACH]).unwrap_or_default();
        put(out, path, list(job, blocks, entry)?)?;
    }
    Ok(())
}

/// Adds an attribute at a path of objects.
pub(super) fn put(out: &mut Item, path: &[&str], item: Item) -> Outcome {
    let Some((name, parents)) = path.split_last() else { return Ok(()) };
    let owner = enter(out, parents)?;
    if owner.get(name).is_some() {
        return Err(format!("Two settings give `{name}`, and cannot be joined."));
    }
    owner.items.push(Item { name: (*name).into(), ..item });
    Ok(())
}

fn enter<'i>(out: &'i mut Item, path: &[&str]) -> Outcome<&'i mut Item> {
    path.iter().try_fold(out, |object, name| match object.enter(&[name]) {
        inner if inner.is_block() => Ok(inner),
        _ => Err(format!("`{name}` comes from a `dynamic` block and from other settings too.")),
    })
}

fn attribute(
    job: &Job<'_, '_>,
    item: Item,
    entry: &'static Entry,
    is_default: bool,
    out: &mut Item,
    depth: usize,
) -> Outcome {
    let written = item.value.as_deref().unwrap_or_default();
    let mut value = match is_default {
        true if !matches!(conversion::of(entry), Conversion::Listed) => written.to_owned(),
        _ => conversion::for_request(job, entry, written),
    };
    let mut path = &chosen(job, entry)?.arm[depth..];
    if job.subject.definition(&entry.terraform).is_some_and(|it| it.ever(Fact::Sensitive)) {
        // The schema of azapi does not know which properties to hide in a plan.
        value = call("sensitive", &[&value]);
    }
    // Azure refuses an object that is there only to hold a value, and holds none.
    let is_open = conversion::may_be_null(job, entry, written);
    let absence = match path {
        [.., "maxPrice"] if written == "-1" => return Ok(()),
        [.., "maxPrice"] if literal(written).is_none() => {
            Some(format!("coalesce({value}, -1) < 0"))
        }
        [.., "imageReference", _] => None,
        [_, .., "id" | "uri"] if is_open => Some(format!("{} == null", operand(&value))),
        _ => None,
    };
    if let Some((absence, (key, outer))) = absence.zip(path.split_last()) {
        (value, path) = (format!("{absence} ? null : {{ {key} = {value} }}"), outer);
    }
    put(out, path, Item { value: Some(value), ..item })
}

/// The row that applies, where the value decides among several.
fn chosen(job: &Job<'_, '_>, entry: &'static Entry) -> Outcome<&'static Entry> {
    let row_of = |value: &Value| {
        let applies = |other: &&Entry| match conversion::of(other) {
            Conversion::When(test) => other.terraform == entry.terraform && test(value),
            _ => false,
        };
        job.subject.entries().iter().find(applies).filter(|_| !value.is_null())
    };
    let first = job.subject.values(&entry.terraform).into_iter().find_map(row_of).unwrap_or(entry);
    job.subject.refuse_values(&entry.terraform, |value| {
        let other = row_of(value).filter(|other| other.arm != first.arm)?;
        let (name, own, others) = (entry.terraform.join("."), other.arm.last()?, first.arm.last()?);
        Some(format!("Its `{name}` is sent as `{own}`, and that of other instances as `{others}`."))
    })?;
    Ok(first)
}

fn block(
    job: &mut Job<'_, '_>,
    item: Item,
    entry: &Entry,
    out: &mut Item,
    depth: usize,
) -> Outcome {
    let path = &entry.arm[depth..];
    if item.repeat.is_some() {
        let value = call("one", &[&element(job, &item, entry)?]);
        return put(
            out,
            path,
            Item { value: Some(value), repeat: None, items: Vec::new(), ..item },
        );
    }
    let settings = settings::of(job, &item, &entry.terraform)?;
    let object = enter(out, path)?;
    object.above.extend(item.above.into_iter().chain(item.after));
    fill(job, settings, object, entry.arm.len())
}

/// An object for a block, or a list of them for a `dynamic` one.
fn element(job: &mut Job<'_, '_>, block: &Item, entry: &Entry) -> Outcome<String> {
    let (settings, mut inside) = (settings::of(job, block, &entry.terraform)?, Item::default());
    fill(job, settings, &mut inside, entry.arm.len())?;
    let object = object(&inside.items);
    Ok(block.repeat.as_ref().map_or_else(|| object.clone(), |repeat| for_each(repeat, &object)))
}

fn list(job: &mut Job<'_, '_>, blocks: Vec<Item>, entry: &Entry) -> Outcome<Item> {
    let mut parts = Vec::new();
    for run in blocks.chunk_by(|a, b| a.repeat.is_none() && b.repeat.is_none()) {
        let mut text = String::new();
        for block in run {
            let comments = block.above.iter().chain(&block.after).filter(|line| !line.is_empty());
            text.extend(comments.map(|comment| format!("{comment}\n")));
            text += &element(job, block, entry)?;
            text += if block.repeat.is_none() { ",\n" } else { "" };
        }
        parts.push(if run[0].repeat.is_none() { format!("[\n{text}]") } else { text });
    }
    let value = match &parts[..] {
        [only] if only.starts_with('[') => only.clone(),
        [commented] => format!("(\n{commented}\n)"),
        _ => format!("concat(\n{},\n)", parts.join(",\n")),
    };
    Ok(Item::attribute("", value))
}
