//! The fixes of a row.

use vmsslint_source::New;
use vmsslint_source::json::{self, Dialect};

use super::condition::Measure;
use super::judge::{Breach, is_in_text};
use super::{Condition, Subject, Test, Verb};
use crate::duration;
use crate::field::{Field, quoted};
use crate::fix::Fix;
use crate::suggest::closest;

/// A fix as constant data. Its texts are filled in like a message.
#[derive(Clone, Copy)]
pub struct Remedy {
    title: &'static str,
    note: &'static str,
    is_safe: bool,
    /// Each with its field: `it`, the number of a condition, or a path.
    steps: [Option<(&'static str, Step)>; 3],
    conditions: &'static [Condition],
}

#[derive(Clone, Copy)]
enum Step {
    Remove,
    Set(Content),
    SetHere(Content),
    Code(Maker),
}

#[derive(Clone, Copy)]
enum Content {
    Given(&'static str),
    Corrected(Corrector),
}

type Maker = for<'a> fn(&Subject<'a>, Field<'a>) -> Option<Fix<'a>>;
type Corrector = fn(&str) -> Option<String>;

/// A fix that needs a decision. Up to three steps follow.
pub const fn review(title: &'static str) -> Remedy {
    Remedy { title, note: "", is_safe: false, steps: [None; 3], conditions: &[] }
}

/// A fix that keeps the author's intent.
pub const fn safe(title: &'static str) -> Remedy {
    Remedy { is_safe: true, ..review(title) }
}

/// A fix that a function makes for a field.
pub const fn coded(target: &'static str, make: Maker) -> Remedy {
    review("").then(target, Step::Code(make))
}

impl Remedy {
    /// The value is JSON in ARM's shape, `{1}` for that of another field, or else a string.
    pub const fn set(self, target: &'static str, value: &'static str) -> Self {
        self.then(target, Step::Set(Content::Given(value)))
    }

    /// Like [`set`](Self::set), but leaves the variable or parameter behind the value alone.
    pub const fn set_here(self, target: &'static str, value: &'static str) -> Self {
        self.then(target, Step::SetHere(Content::Given(value)))
    }

    /// Sets the text that a function makes of the old one, unless that is a secret. `{new}` in the
    /// title is the new text.
    pub const fn correct(self, target: &'static str, better: Corrector) -> Self {
        self.then(target, Step::Set(Content::Corrected(better)))
    }

    pub const fn remove(self, target: &'static str) -> Self {
        self.then(target, Step::Remove)
    }

    pub const fn note(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// Offers it only if these hold.
    pub const fn only_if(self, conditions: &'static [Condition]) -> Self {
        Self { conditions, ..self }
    }

    const fn then(mut self, target: &'static str, step: Step) -> Self {
        let mut free = 0;
        while self.steps[free].is_some() {
            free += 1;
        }
        self.steps[free] = Some((target, step));
        self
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
        remedy.conditions.iter().all(|it| it.ask(self.subject).truth.holds()).then_some(())?;
        let mut fix = titled(self.filled(remedy.title), remedy.is_safe);
        for (target, step) in remedy.steps.into_iter().flatten() {
            let field = self.field(target)?;
            let mut new = |content| match content {
                Content::Given(text) => self.value(text),
                Content::Corrected(better) => {
                    let new = better(field.text().value().filter(|_| !field.is_sensitive())?)?;
                    fix.title = fix.title.replace("{new}", &quoted(&new));
                    Some(new.into())
                }
            };
            fix = match step {
                Step::Remove => fix.remove(field),
                Step::Set(content) => new(content).map(|new| fix.set(field, new))?,
                Step::SetHere(content) => new(content).map(|new| fix.set_here(field, new))?,
                Step::Code(make) => make(self.subject, field)?,
            };
        }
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
