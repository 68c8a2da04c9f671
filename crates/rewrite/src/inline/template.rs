//! The move of a template's child resources into the model of their scale set.

use vmsslint_source::{Change, Edit, New, Span, Value};

use super::unawaited;
use super::written::{Template, Written, copied, has_text, holds};
use crate::Outcome;
use crate::field::{Field, quoted};
use crate::fix::Fix;
use crate::model::{Resource, ScaleSet};

/// What the move expresses in other ways, in lower case.
const CARRIED: [&str; 8] =
    ["type", "apiversion", "name", "location", "properties", "condition", "copy", "dependson"];

pub(super) fn moving<'a>(
    mut fix: Fix<'a>,
    set: &ScaleSet<'a>,
    resources: &[Resource<'a>],
) -> Outcome<Fix<'a>> {
    let template = Template::around(set.stack.context.sources, set.header);
    let find = |resource| template.find(resource).ok_or("it is not in the scale set's template");
    let home = find(set.resource)?;
    let moved = resources.iter().map(|it| find(*it)).collect::<Result<Vec<_>, _>>()?;

    let (mut items, mut condition) = (Vec::new(), None);
    for (at, (&resource, own)) in resources.iter().zip(&moved).enumerate().rev() {
        check_scope(own, &home)?;
        let dropped = unawaited(set, resource, resources);
        items.push(item(own, &dropped).ok_or("its `properties` are not written out")?);
        fix = dropped.into_iter().map(|(_, note)| note).fold(fix.remove(resource.model), Fix::note);
        let is_own = |it: &&Value| home.get("condition").is_none_or(|shared| !shared.same(it));
        if let Some(written) = own.get("condition").filter(is_own) {
            (moved.len() == 1).then_some(()).ok_or("they have conditions of their own")?;
            condition = copied(written);
        }
        let is_met = |entry| home.is_named(entry) || moved.iter().any(|it| it.is_named(entry));
        let waits = template.dependencies(own).any(|(entry, _)| !is_met(entry));
        if waits && at > 0 {
            return Err("it waits for other resources".into());
        }
        if waits {
            fix = fix.note(
                "Its `dependsOn` is left out. Have the scale set depend on what the extension needs.",
            );
        }
        let keys = own.object.members().iter();
        let lost = keys.filter(|(key, _)| !CARRIED.contains(&&*key.to_lowercase()));
        let lost = lost.map(|(key, _)| quoted(key)).collect::<Vec<_>>().join(", ");
        if !lost.is_empty() {
            fix = fix.note(format!("Left out, as the inline form has no place for it: {lost}."));
        }
        fix = fix.edits(comments(set, own));
    }
    let reads_it = |text: &str| moved.iter().any(|it| it.is_read_by(text));
    if template.values.iter().any(|value| has_text(value, &reads_it)) {
        return Err("`reference` reads it".into());
    }
    let fix = redirections(&template, &home, &moved, set)?.into_iter().fold(fix, Fix::change);
    add(fix, set, items, condition)
}

/// Has what waits for an extension wait for the scale set.
fn redirections(
    template: &Template<'_>,
    home: &Written<'_>,
    moved: &[Written<'_>],
    set: &ScaleSet<'_>,
) -> Outcome<Vec<Change>> {
    let is_moved = |entry: &str| moved.iter().any(|it| it.is_named(entry));
    let mut changes = Vec::new();
    for other in template.resources.iter().filter(|other| !moved.contains(other)) {
        let entries = || template.dependencies(other);
        let mut waits =
            other == home || entries().any(|(it, _)| !is_moved(it) && home.is_named(it));
        for (entry, at) in entries() {
            if is_moved(entry) {
                let with = dependency(home, set).ok_or("other resources wait for it")?;
                let (at, waited) = (at.clone(), std::mem::replace(&mut waits, true));
                changes.push(if waited {
                    Change::Remove { at }
                } else {
                    Change::Replace { at, with }
                });
            } else if entry.to_lowercase().contains("/extensions")
                && !template.resources.iter().any(|it| it.is_named(entry))
            {
                return Err("a `dependsOn` may name it".into());
            }
        }
    }
    Ok(changes)
}

/// Refuses what would mean something else inside the scale set.
fn check_scope(own: &Written<'_>, home: &Written<'_>) -> Outcome {
    if has_text(own.object, &|text| home.is_read_by(text)) {
        return Err("it reads the scale set with `reference`".into());
    }
    let names_loop = |text: &str| text.to_lowercase().contains("copyindex('");
    match [home, own].map(|it| it.get("copy")?.get_ignoring_case("count")) {
        [None, None] => Ok(()),
        [Some(a), Some(b)] if a.same(b) && !has_text(own.object, &names_loop) => Ok(()),
        _ => Err("it is repeated in another way than the scale set".into()),
    }
}

/// The item of `extensions`, without the entries of `provisionAfterExtensions` that are dropped.
fn item(own: &Written<'_>, dropped: &[(Field<'_>, String)]) -> Option<New> {
    let (name, properties) = (own.get("name")?, own.get("properties")?);
    let name = match own.short_name() {
        _ if !own.text("type").contains('/') => copied(name)?,
        Some(short) => short.into(),
        None => New::Call("last", vec![New::Call("split", vec![copied(name)?, "/".into()])]),
    };
    if dropped.is_empty() {
        return Some(New::object([("name", name), ("properties", copied(properties)?)]));
    }
    let member = |(key, value): &(std::rc::Rc<str>, Value)| {
        let stays = |entry: &&Value| {
            let span = entry.origin.as_ref().map(|it| it.span);
            dropped.iter().all(|(field, _)| field.origin().map(|it| it.span) != span)
        };
        let value = match key.eq_ignore_ascii_case("provisionAfterExtensions") {
            true => {
                New::List(value.as_list()?.iter().filter(stays).map(copied).collect::<Option<_>>()?)
            }
            false => copied(value)?,
        };
        Some((key.to_string(), value))
    };
    let members = properties.as_object()?.members.iter().map(member).collect::<Option<_>>()?;
    Some(New::object([("name", name), ("properties", New::Object(members))]))
}

/// An item cannot have a `condition`, so there the list becomes an expression or a loop.
fn add<'a>(
    fix: Fix<'a>,
    set: &ScaleSet<'a>,
    items: Vec<New>,
    condition: Option<New>,
) -> Outcome<Fix<'a>> {
    let list = set.extension_list();
    let nearest = list.ancestry().find(|field| field.origin().is_some());
    let origin = nearest.and_then(Field::origin).filter(|it| it.syntax.is_data());
    let origin = origin.ok_or("the scale set's extensions are computed")?;
    let text = set.stack.context.sources.text(origin.span);
    let is_plain = text.starts_with(if nearest == Some(list) { '[' } else { '{' });
    let has_comments = || set.stack.reading.comments.iter().any(|it| origin.span.contains(*it));
    let chosen = |yes, no| New::Call("if", condition.iter().cloned().chain([yes, no]).collect());
    match (nearest == Some(list), &condition) {
        (_, None) if is_plain => Ok(items.into_iter().fold(fix, |fix, item| fix.push(list, item))),
        (false, Some(_)) if is_plain => {
            let head = [("name", "extensions".into()), ("count", chosen(1.into(), 0.into()))];
            let repeat =
                New::object(head.into_iter().chain(items.into_iter().map(|it| ("input", it))));
            Ok(fix.push(set.vm.get("extensionProfile.copy"), repeat))
        }
        (true, _) if !text.starts_with('{') && !has_comments() => {
            let more = New::List(items);
            let more = if condition.is_some() { chosen(more, New::List(Vec::new())) } else { more };
            let with = New::Call("concat", vec![New::Copy(origin.clone()), more]);
            Ok(fix.change(Change::Replace { at: origin.clone(), with }))
        }
        _ => Err("the scale set's extensions are computed".into()),
    }
}

/// Puts the comments that the copy of `properties` does not hold above the scale set's profile.
fn comments(set: &ScaleSet<'_>, own: &Written<'_>) -> Option<Edit> {
    let (sources, at) = (set.stack.context.sources, set.vm.origin()?.whole());
    let is_copied = own.get("condition").is_none() || set.extension_list().origin().is_none();
    let is_left = |comment: &&Span| {
        holds(own.object, **comment)
            && !(is_copied && own.get("properties").is_some_and(|it| holds(it, **comment)))
    };
    let file = sources.file(at.file);
    let gap = format!("{}{}", file.line_end(), file.indentation(at.start as usize));
    let left = set.stack.reading.comments.iter().filter(is_left);
    let text: String = left.map(|it| sources.text(*it).trim_end().to_owned() + &gap).collect();
    (!text.is_empty()).then_some(Edit { span: Span { end: at.start, ..at }, text })
}

/// The entry of `dependsOn` for the scale set.
fn dependency(home: &Written<'_>, set: &ScaleSet<'_>) -> Option<New> {
    match (home.symbol, home.get("copy")) {
        (Some(symbol), _) => Some(symbol.into()),
        (_, Some(copy)) => copied(copy.get_ignoring_case("name")?),
        _ => set.id_for(set.resource),
    }
}
