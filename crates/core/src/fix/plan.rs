//! Turns what a fix asks for into text edits.

use vmsslint_api::Safety;
use vmsslint_source::{Change, Edit, Hop, New, Origin, Sources, Value};

use super::additions::Additions;
use super::callers::Callers;
use super::losses::{drops_a_comment, drops_an_expression};
use super::{Fix, Operation};
use crate::field::{Dialect, Field, Step};
use crate::formats::{FRONTENDS, is_inline};
use crate::sighting::Inquiry;

/// A fix as edits that are in text order and do not touch each other.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) title: String,
    pub(crate) safety: Safety,
    pub(crate) notes: Vec<String>,
    pub(crate) edits: Vec<Edit>,
    /// Whether it writes a reference, or takes away something that others may refer to.
    pub(crate) may_break_references: bool,
    pub(crate) drops_an_expression: bool,
}

/// Where a value is changed that comes from a default or is computed from an input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// In the default or the expression.
    Source,
    /// In the variable file, parameter file or `module` block.
    Caller,
}

impl Written {
    /// `None` when some step cannot be made at its place.
    pub(crate) fn of(fix: Fix<'_>, sources: &Sources) -> Option<Written> {
        Self::with(fix, sources, Callers::default())
    }

    /// Like [`of`](Self::of), and needs review if it loses a comment.
    pub(crate) fn aimed(fix: Fix<'_>, inquiry: Inquiry<'_>, aim: Aim) -> Option<Written> {
        let (sources, reading) = (inquiry.stack.context.sources, inquiry.stack.reading);
        // The format around a template has neither its functions nor its resources.
        let declaration = inquiry.subject.and_then(|it| it.declaration().origin());
        if declaration.is_some_and(|it| is_inline(reading, it)) && fix.steps.iter().any(writes_code)
        {
            return None;
        }
        let callers = if aim == Aim::Caller { Callers::of(inquiry) } else { Callers::default() };
        let mut written = Self::with(fix, sources, callers)?;
        if drops_a_comment(sources, &reading.comments, &written.edits) {
            written.doubt("This removes a comment.");
        }
        Some(written)
    }

    fn with(fix: Fix<'_>, sources: &Sources, callers: Callers<'_>) -> Option<Written> {
        let Fix { title, safety, notes, steps } = fix;
        let written = Written { title, safety, notes, ..Written::default() };
        let (changes, additions) = Default::default();
        let mut plan = Plan { sources, callers, written, changes, additions };
        steps.into_iter().try_for_each(|step| plan.take(step))?;
        let is_downloaded = |edit: &Edit| FRONTENDS.is_download(&sources.file(edit.span.file).name);
        plan.finish().filter(|written| !written.edits.iter().any(is_downloaded))
    }

    /// Has a fix that was meant to be safe need review, and says why.
    fn doubt(&mut self, note: &str) {
        if self.safety == Safety::Safe {
            self.safety = Safety::Review;
            self.notes.push(note.into());
        }
    }
}

struct Plan<'s, 'a> {
    sources: &'s Sources,
    callers: Callers<'s>,
    written: Written,
    changes: Vec<Change>,
    additions: Additions<'a>,
}

impl<'a> Plan<'_, 'a> {
    fn take(&mut self, step: Operation<'a>) -> Option<()> {
        match step {
            Operation::Set { field, value, at_source } => self.set(field, value, at_source)?,
            Operation::Ask { field, near, wish, description } => {
                let (name, input) =
                    FRONTENDS.speller(near.syntax)?.fresh_input(self.sources, &wish);
                self.written.notes.push(format!("Give `{name}` a value."));
                let (near, sensitive) = (near.clone(), field.is_sensitive());
                self.changes.push(Change::Declare { near, name, description, sensitive });
                self.set(field, input, false)?;
            }
            Operation::Remove(field) => self.remove(field)?,
            Operation::Rename(field, to) => {
                let rename = |at| Change::Rename { at, to: to.clone() };
                self.changes.extend(origins(as_written(field)?)?.into_iter().map(rename));
            }
            Operation::Wrap(field, function) => {
                self.changes
                    .push(Change::Wrap { at: as_written(field)?.origin()?.clone(), function });
            }
            Operation::Through(field, purpose) => {
                let at = as_written(field)?.origin()?.clone();
                let function = FRONTENDS.speller(at.syntax)?.function(purpose)?;
                self.changes.push(Change::Wrap { at, function });
            }
            Operation::Change(change) => self.changes.push(change),
            Operation::Edit(edit) => self.written.edits.push(edit),
            Operation::Impossible => return None,
        }
        Some(())
    }

    fn set(&mut self, field: Field<'a>, value: New, at_source: bool) -> Option<()> {
        let Dialect::Lowered(mapping) = field.tree().dialect else {
            return self.set_written(field, value, at_source);
        };
        let found = mapping.counterpart(field).filter(|found| found.is_attribute());
        match (found, value) {
            (Some(found), value)
                if found.is_json() && !found.inner.is_empty() && found.field.is_written() =>
            {
                self.set_written(field, value, at_source)
            }
            (Some(found), value) => {
                let (field, value) = found.raise(value)?;
                self.set_written(field, value, at_source)
            }
            (None, New::Object(members)) => members.into_iter().try_for_each(|(key, value)| {
                self.set(field.member(field.tree().arena.text(&key)), value, at_source)
            }),
            (None, New::List(items)) => (items.into_iter().enumerate())
                .try_for_each(|(index, item)| self.set(field.item(index), item, at_source)),
            (None, _) => None,
        }
    }

    fn set_written(&mut self, field: Field<'a>, value: New, at_source: bool) -> Option<()> {
        // A template's resources refer to each other by name.
        self.written.may_break_references |=
            matches!(field.tree().dialect, Dialect::Arm) && field.path() == [Step::Key("name")];
        let Some(origin) = field.origin() else { return self.additions.add(field, value) };
        // An expression would not be in scope, or not be allowed, where the old value is written.
        let follows = at_source && value.is_literal() && field.needs().is_none();
        let at = if follows { self.source_of(origin, &value) } else { origin };
        let narrower =
            field.value().and_then(|old| self.callers.change(self.sources, at, old, &value));
        self.changes.push(narrower.unwrap_or(Change::Replace { at: at.clone(), with: value }));
        Some(())
    }

    /// Follows a value back through variables, locals and parameters, but not into another
    /// resource or a loop. Has parameters allow the new value.
    fn source_of<'o>(&mut self, mut origin: &'o Origin, value: &New) -> &'o Origin {
        while let Some(via) = origin.via.as_ref().filter(|via| via.hop != Hop::Other) {
            if let Some((limit, change)) = via.limits.as_deref().and_then(|it| allowing(it, value))
                // One type may declare several parameters on the way.
                && !self.changes.iter().any(|it| it.place() == change.place())
            {
                self.written
                    .doubt(&format!("This widens the parameter's `{limit}` for the value."));
                self.changes.push(change);
            }
            origin = &via.origin;
        }
        origin
    }

    fn remove(&mut self, field: Field<'a>) -> Option<()> {
        self.written.may_break_references |= field.parent().is_none();
        let fields = match field.tree().dialect {
            Dialect::Lowered(mapping) if field.parent().is_none() => vec![mapping.body],
            Dialect::Lowered(mapping) => (mapping.counterparts(field).iter())
                .map(|found| if found.inner.is_empty() { found.field } else { field })
                .collect(),
            _ => vec![field],
        };
        for field in fields {
            self.changes.extend(origins(field)?.into_iter().map(|at| Change::Remove { at }));
        }
        Some(())
    }

    fn finish(mut self) -> Option<Written> {
        self.changes.extend(self.additions.changes()?);
        let mut seen = Vec::new();
        self.changes.retain(|change| match change {
            // Several fields of the model can come from one attribute or `dynamic` block.
            Change::Remove { at } if seen.contains(&at.span) => false,
            Change::Remove { at } => {
                seen.push(at.span);
                true
            }
            _ => true,
        });
        self.written.drops_an_expression = drops_an_expression(self.sources, &self.changes);
        if self.written.drops_an_expression {
            self.written.doubt(
                "This takes the place of an expression, which other inputs may give another value.",
            );
        }
        let mut parts = self.changes.iter().filter_map(Change::value).flat_map(New::parts);
        let refers = |it: &New| {
            matches!(
                it,
                New::Expression(_) | New::Copy(_) | New::Reference(_) | New::Call("resourceId", _)
            )
        };
        // The input that such a fix declares refers to nothing.
        self.written.may_break_references |= !self.written.edits.is_empty()
            || (self.written.safety != Safety::NeedsInput && parts.any(refers));
        let mut edits = std::mem::take(&mut self.written.edits);
        edits.extend(crate::formats::edits(self.sources, self.changes)?);
        self.written.notes.dedup();
        Some(Written { edits: joined(edits)?, ..self.written })
    }
}

fn writes_code(step: &Operation<'_>) -> bool {
    let value = match step {
        Operation::Set { value, .. } => Some(value),
        Operation::Change(change) => change.value(),
        _ => None,
    };
    let is_code = |it: &New| matches!(it, New::Expression(_) | New::Call(..) | New::Reference(_));
    value.into_iter().flat_map(New::parts).any(is_code)
}

fn as_written(field: Field<'_>) -> Option<Field<'_>> {
    match field.tree().dialect {
        Dialect::Lowered(mapping) => mapping
            .counterpart(field)
            .map(|found| if found.inner.is_empty() { found.field } else { field }),
        _ => Some(field),
    }
}

/// Where a field is written: nowhere, at one place, or as several blocks. `None` if it has to stay
/// there under its name, because a type requires it.
fn origins(field: Field<'_>) -> Option<Vec<Origin>> {
    let is_required = |at: &Origin| {
        let here = at.trail().take_while(|it| it.span == at.span);
        here.filter_map(|it| it.via.as_ref()?.limits.as_ref())
            .any(|it| it.get("required").is_some())
    };
    match (field.origin(), field.value().and_then(Value::as_list)) {
        (Some(origin), _) => (!is_required(origin)).then(|| vec![origin.clone()]),
        (None, Some(blocks)) => blocks.iter().map(|block| block.origin.clone()).collect(),
        (None, None) => Some(Vec::new()),
    }
}

/// The limit of a parameter that keeps a value out, and the change that lets it in.
fn allowing(limits: &Value, value: &New) -> Option<(&'static str, Change)> {
    let bound = |name, is_beyond: fn(&f64, &f64) -> bool| {
        let (limit, New::Number(number)) = (limits.get_ignoring_case(name)?, value) else {
            return None;
        };
        let at = limit
            .origin
            .clone()
            .filter(|_| limit.as_number().is_some_and(|it| is_beyond(number, &it)))?;
        Some((name, Change::Replace { at, with: value.clone() }))
    };
    let choices = limits.get_ignoring_case("allowedValues");
    let added = choices.and_then(|it| adding(it, value)).map(|it| ("allowedValues", it));
    added.or_else(|| bound("minValue", f64::lt)).or_else(|| bound("maxValue", f64::gt))
}

/// The change that adds a value to a parameter's choices, if they lack it.
fn adding(choices: &Value, value: &New) -> Option<Change> {
    let is_it = |choice: &Value| match value {
        New::String(text) => choice.as_str().is_some_and(|it| it.eq_ignore_ascii_case(text)),
        New::Number(number) => choice.as_number() == Some(*number),
        New::Bool(flag) => choice.as_bool() == Some(*flag),
        _ => true,
    };
    let is_new = !choices.as_list()?.iter().any(is_it);
    Some(Change::Append { to: choices.origin.clone().filter(|_| is_new)?, item: value.clone() })
}

/// Orders edits and joins those that touch, so that a caller may apply them in any order.
/// `None` when there are none, or two overlap.
fn joined(mut edits: Vec<Edit>) -> Option<Vec<Edit>> {
    edits.sort_by_key(|edit| edit.span);
    let mut result: Vec<Edit> = Vec::new();
    for edit in edits {
        match result.last_mut().filter(|last| last.span.file == edit.span.file) {
            Some(last) if edit.span.start < last.span.end => return None,
            Some(last) if edit.span.start == last.span.end => {
                last.span.end = edit.span.end;
                last.text.push_str(&edit.text);
            }
            _ => result.push(edit),
        }
    }
    (!result.is_empty()).then_some(result)
}
