//! The fixes of a row.

use vmsslint_source::New;
use vmsslint_source::json::{self, Dialect};

use super::condition::Measure;
use super::judge::{Breach, is_in_text};
use super::{Condition, Subject, Test, Verb};
use crate::duration;
use crate::field::Field;
use crate::fix::Fix;
use crate::suggest::closest;

/// A fix as constant data. Its texts are filled in like a message.
#[derive(Clone, Copy)]
pub struct Remedy {
    title: &'static str,
    note: &'static str,
    is_safe: bool,
    /// `it`, the number of a condition, or a path.
    target: &'static str,
    action: Action,
    conditions: &'static [Condition],
}

#[derive(Clone, Copy)]
enum Action {
    Remove,
    Set(&'static str),
    SetHere(&'static str),
    Code(Maker),
}

type Maker = for<'a> fn(&Subject<'a>, Field<'a>) -> Option<Fix<'a>>;

/// A fix that needs a decision.
pub const fn review(title: &'static str) -> Remedy {
    Remedy {
        title,
        note: "",
        is_safe: false,
        target: "it",
        action: Action::Remove,
        conditions: &[],
    }
}

/// A fix that keeps the author's intent.
pub const fn safe(title: &'static str) -> Remedy {
    Remedy { is_safe: true, ..review(title) }
}

/// A fix that a function makes for a field.
pub const fn coded(target: &'static str, make: Maker) -> Remedy {
    Remedy { target, action: Action::Code(make), ..review("") }
}

impl Remedy {
    /// The value is JSON in ARM's shape, `{1}` for that of another field, or else a string.
    pub const fn set(self, target: &'static str, value: &'static str) -> Self {
        Self { target, action: Action::Set(value), ..self }
    }

    /// Like [`set`](Self::set), but leaves the variable or parameter behind the value alone.
    pub const fn set_here(self, target: &'static str, value: &'static str) -> Self {
        Self { target, action: Action::SetHere(value), ..self }
    }

    pub const fn remove(self, target: &'static str) -> Self {
        Self { target, action: Action::Remove, ..self }
    }

    pub const fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// Offers it only if these hold.
    pub const fn only_if(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }
}

impl<'a> Breach<'a, '_> {
    pub(super) fn fixes(&self) -> Vec<Fix<'a>> {
        match self.row.fixes {
            Some(remedies) => remedies.iter().filter_map(|it| self.written_out(it)).collect(),
            None => self.generated().into_iter().collect(),
        }
    }

    fn written_out(&self, remedy: &'static Remedy) -> Option<Fix<'a>> {
        let applies = remedy.conditions.iter().all(|it| it.ask(self.subject).truth.holds());
        let field = self.field(remedy.target).filter(|_| applies)?;
        let fix = titled(self.filled(remedy.title), remedy.is_safe);
        let fix = match remedy.action {
            Action::Remove => fix.remove(field),
            Action::Set(text) => fix.set(field, self.value(text)?),
            Action::SetHere(text) => fix.set_here(field, self.value(text)?),
            Action::Code(make) => make(self.subject, field)?,
        };
        Some(if remedy.note.is_empty() { fix } else { fix.note(self.filled(remedy.note)) })
    }

    fn value(&self, text: &'static str) -> Option<New> {
        match json::data(text, Dialect::Strict) {
            Some(value) => New::of(&value),
            None if text.starts_with('{') => {
                let source = self.field(text.trim_matches(['{', '}']))?;
                New::of(source.value().filter(|_| !source.is_sensitive())?)
            }
            None => Some(text.into()),
        }
    }

    /// The one change to the object's field that the row implies, if there is one.
    fn generated(&self) -> Option<Fix<'a>> {
        let (row, condition) = (self.row, self.object.decisive);
        let is_plain = !matches!(row.verb, Verb::Unique(_)) && row.releases.is_none();
        let field = self.object.field.filter(|_| is_plain)?;
        let (text, new) = match (condition.test, self.object.passed) {
            (Test::Set, true) if is_in_text(field) => {
                return Some(titled(format!("Remove {field}"), row.is_safe).remove(field));
            }
            (Test::Flag(flag), passed) => ((flag != passed).to_string(), New::from(flag != passed)),
            (Test::OneOf(values), false) => {
                let meant = field.text().value().and_then(|text| closest(text, values.split('|')));
                let word = meant.or(values.split('|').next())?;
                let is_number = field.value().is_none_or(|value| value.as_str().is_none());
                (
                    word.into(),
                    word.parse().ok().filter(|_| is_number).map_or(word.into(), New::Number),
                )
            }
            (Test::Within(measure @ (Measure::Number | Measure::Minutes), least, most), false) => {
                let nearest = measure.of(field).value()?.clamp(least, most);
                let (text, is_text) = match measure {
                    Measure::Minutes => (duration::spelled(nearest * 60.0), true),
                    _ => (nearest.to_string(), field.value()?.as_str().is_some()),
                };
                (text.clone(), if is_text { text.into() } else { nearest.into() })
            }
            _ => return None,
        };
        // The Terraform attribute may say the opposite, as `disable_…` does.
        let title = match field.written().and_then(|it| it.flag().value()) {
            Some(flag) => format!("Set {field} to `{}`", !flag),
            None => format!("Set {field} to `{text}`"),
        };
        Some(titled(title, row.is_safe).set(field, new))
    }
}

fn titled<'a>(title: String, is_safe: bool) -> Fix<'a> {
    if is_safe { Fix::safe(title) } else { Fix::review(title) }
}
