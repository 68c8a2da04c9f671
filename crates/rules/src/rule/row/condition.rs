//! What a row can ask.

use super::Subject;
use crate::data::sizes::Size;
use crate::duration;
use crate::field::Field;
use crate::logic::{Known, Truth};
use crate::provider::{Version, v};
use crate::rule::region::other_region;

/// A test of the field at a path.
#[derive(Clone, Copy)]
pub struct Condition {
    pub path: &'static str,
    pub test: Test,
    pub is_negated: bool,
    pub holds_by_default: bool,
    is_unproven: bool,
    is_quiet: bool,
    /// The label of its field as a related place.
    note: &'static str,
    is_related: bool,
}

#[derive(Clone, Copy)]
pub enum Test {
    Set,
    /// Like `Set`, but undecided where an input's default leaves it unset.
    Supplied,
    Flag(bool),
    /// Values with `|` between them.
    OneOf(&'static str),
    /// Patterns with `|` between them.
    Like(&'static str),
    Characters(&'static str),
    Form(&'static Form),
    /// Both ends are included.
    Within(Measure, f64, f64),
    /// The same as the field at another path.
    Equal(&'static str),
    /// No greater than the field at another path.
    AtMost(&'static str),
    /// Another region than the field at another path names.
    Elsewhere(&'static str),
    Size(&'static Capability),
    Fact(&'static Fact),
    Azurerm,
    Release(Version, Version),
    Any(&'static [Condition]),
    All(&'static [Condition]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Number,
    Items,
    Length,
    Minutes,
}

/// A form of string that no pattern describes.
pub struct Form {
    /// What follows "it must be": "an ISO 8601 duration".
    pub name: &'static str,
    pub fits: fn(&str) -> bool,
    pub good: &'static str,
    pub bad: &'static str,
}

/// Something that a VM size may support.
pub struct Capability {
    /// What follows "does not support".
    pub name: &'static str,
    /// `None` where the data does not say.
    pub of: fn(Size) -> Option<bool>,
}

/// A question that the model answers with code.
pub struct Fact {
    pub holds: for<'a> fn(&Subject<'a>) -> Truth<'a>,
    /// What follows "when" if it holds, and if it does not. An empty text is left unsaid.
    pub words: [&'static str; 2],
    /// The members of an example in which it holds, and of one in which it does not.
    pub samples: [&'static str; 2],
}

impl Fact {
    /// For rows with messages of their own.
    pub const fn of(holds: for<'a> fn(&Subject<'a>) -> Truth<'a>) -> Self {
        Self { holds, words: ["", ""], samples: ["", ""] }
    }

    pub const fn sample(self, holds: &'static str, fails: &'static str) -> Self {
        Self { samples: [holds, fails], ..self }
    }
}

/// For the open end of a range.
pub const MANY: f64 = f64::INFINITY;
/// For the open start of a range of releases.
pub const FIRST: Version = v(0, 0, 0);

/// The azurerm provider sends the request.
pub const AZURERM: Condition = test("", Test::Azurerm);
/// For what the provider's schema checks itself, or cannot express.
pub const NOT_AZURERM: Condition = not(AZURERM);

const fn test(path: &'static str, test: Test) -> Condition {
    Condition {
        path,
        test,
        is_negated: false,
        holds_by_default: false,
        is_unproven: false,
        is_quiet: false,
        note: "",
        is_related: true,
    }
}

pub const fn has(path: &'static str) -> Condition {
    test(path, Test::Set)
}

pub const fn lacks(path: &'static str) -> Condition {
    not(has(path))
}

/// Like [`has`], for what every caller of a module supplies, such as a password.
pub const fn supplied(path: &'static str) -> Condition {
    test(path, Test::Supplied)
}

pub const fn on(path: &'static str) -> Condition {
    test(path, Test::Flag(true))
}

pub const fn off(path: &'static str) -> Condition {
    test(path, Test::Flag(false))
}

/// One of `A|B`, in any letter case.
pub const fn is(path: &'static str, values: &'static str) -> Condition {
    test(path, Test::OneOf(values))
}

/// One of `https://*|*.vhd`, in any letter case. `*` is any text.
pub const fn like(path: &'static str, patterns: &'static str) -> Condition {
    test(path, Test::Like(patterns))
}

/// Made of ASCII letters, digits and these other characters.
pub const fn alphanumeric(path: &'static str, others: &'static str) -> Condition {
    test(path, Test::Characters(others))
}

pub const fn form(path: &'static str, form: &'static Form) -> Condition {
    test(path, Test::Form(form))
}

pub const fn between(path: &'static str, least: f64, most: f64) -> Condition {
    test(path, Test::Within(Measure::Number, least, most))
}

/// A whole number greater than a limit.
pub const fn above(path: &'static str, limit: f64) -> Condition {
    between(path, limit + 1.0, MANY)
}

/// A list with so many items. An absent one has none.
pub const fn count(path: &'static str, least: f64, most: f64) -> Condition {
    test(path, Test::Within(Measure::Items, least, most))
}

/// A string of so many characters.
pub const fn length(path: &'static str, least: f64, most: f64) -> Condition {
    test(path, Test::Within(Measure::Length, least, most))
}

/// An ISO 8601 duration of so many minutes. Undecided for any other text.
pub const fn minutes(path: &'static str, least: f64, most: f64) -> Condition {
    test(path, Test::Within(Measure::Minutes, least, most))
}

pub const fn equal(path: &'static str, other: &'static str) -> Condition {
    test(path, Test::Equal(other))
}

/// A number no greater than another, if that is set.
pub const fn at_most(path: &'static str, other: &'static str) -> Condition {
    test(path, Test::AtMost(other))
}

/// Both are set, and name different regions.
pub const fn elsewhere(path: &'static str, other: &'static str) -> Condition {
    test(path, Test::Elsewhere(other))
}

/// A row with this, or with the path `size`, is judged for each size of a mix.
pub const fn size_supports(capability: &'static Capability) -> Condition {
    test("size", Test::Size(capability)).noted("The size is set here.")
}

/// `path` is the field to point at, and may be empty.
pub const fn fact(path: &'static str, fact: &'static Fact) -> Condition {
    test(path, Test::Fact(fact))
}

/// The azurerm provider sends the request, in a release from `first` on and before `until`.
pub const fn release(first: Version, until: Version) -> Condition {
    test("", Test::Release(first, until))
}

pub const fn any(conditions: &'static [Condition]) -> Condition {
    test("", Test::Any(conditions))
}

pub const fn all(conditions: &'static [Condition]) -> Condition {
    test("", Test::All(conditions))
}

pub const fn not(condition: Condition) -> Condition {
    Condition { is_negated: !condition.is_negated, ..condition }
}

/// What a condition comes to for one subject.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub(super) truth: Truth<'a>,
    /// The test that settled it, and whether that passed.
    pub decisive: &'static Condition,
    pub(super) passed: bool,
    pub field: Option<Field<'a>>,
    pub(super) note: &'static str,
    pub(super) is_related: bool,
}

impl Condition {
    /// Also holds when the field is absent, as this is Azure's default.
    pub const fn by_default(self) -> Self {
        Self { holds_by_default: true, ..self }
    }

    /// Holds with a doubt at most, which makes the finding a warning.
    pub const fn probably(self) -> Self {
        Self { is_unproven: true, ..self }
    }

    /// Keeps the row off the list of undecided checks while this is unknown. It has no effect
    /// inside `any` or `all`.
    pub const fn if_known(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// Labels its field as a related place.
    pub const fn noted(self, note: &'static str) -> Self {
        Self { note, ..self }
    }

    /// Keeps it out of the message and the related places.
    pub const fn unrelated(self) -> Self {
        Self { is_related: false, ..self }
    }

    /// What it contributes to a row's failure.
    pub(super) fn listed<'a>(&self, fails: Truth<'a>) -> Truth<'a> {
        if self.is_quiet { fails.or_no() } else { fails }
    }

    pub(super) fn reads_size(&self) -> bool {
        match self.test {
            Test::Any(parts) | Test::All(parts) => parts.iter().any(Self::reads_size),
            _ => self.path == "size",
        }
    }

    /// Whether it holds. On a path with `[]`, whether it holds for some item.
    pub fn ask<'a>(&'static self, subject: &Subject<'a>) -> Answer<'a> {
        let mut answer = match self.test {
            Test::Any(parts) => self.join(parts, subject, true),
            Test::All(parts) => self.join(parts, subject, false),
            Test::Azurerm => self.answer(subject.resource.azurerm.is_some().into(), None),
            Test::Release(first, until) => self.answer(subject.release_in(first, until), None),
            Test::Fact(fact) => self.answer((fact.holds)(subject), subject.field(self.path)),
            _ => self.find(subject, &|field| self.passes(field, subject)),
        };
        answer.truth = if self.is_negated { !answer.truth } else { answer.truth };
        answer.truth = answer.truth & (Truth::PROBABLY | !self.is_unproven);
        answer.note = if self.note.is_empty() { answer.note } else { self.note };
        answer.is_related &= self.is_related;
        answer
    }

    /// Whether its field is set and it does not hold. On a path with `[]`, for some item.
    pub(super) fn ask_for_breach<'a>(&'static self, subject: &Subject<'a>) -> Answer<'a> {
        if !self.path.contains("[]") {
            let answer = self.ask(subject);
            let is_set = answer.field.map_or(Truth::YES, Field::is_set);
            return Answer { truth: is_set & !answer.truth, ..answer };
        }
        let breaks = |field: Field<'a>| {
            let passes = self.passes(field, subject);
            field.is_set() & if self.is_negated { passes } else { !passes }
        };
        Answer { passed: self.is_negated, ..self.find(subject, &breaks) }
    }

    fn answer<'a>(&'static self, truth: Truth<'a>, field: Option<Field<'a>>) -> Answer<'a> {
        Answer {
            truth,
            decisive: self,
            passed: truth.holds(),
            field,
            note: self.note,
            is_related: self.is_related,
        }
    }

    fn find<'a>(
        &'static self,
        subject: &Subject<'a>,
        test: &dyn Fn(Field<'a>) -> Truth<'a>,
    ) -> Answer<'a> {
        let (mut truth, mut found) = (Truth::NO, None);
        let unseen = subject.visit(self.path, &mut |field| {
            let passes = test(field);
            if found.is_none() || (passes.holds() && !truth.holds()) {
                found = Some(field);
            }
            truth = truth | passes;
        });
        self.answer(truth | unseen, found)
    }

    /// The decisive part is the first that agrees with the whole, and has a field if any has.
    fn join<'a>(
        &'static self,
        parts: &'static [Self],
        subject: &Subject<'a>,
        is_any: bool,
    ) -> Answer<'a> {
        let answers: Vec<_> = parts.iter().map(|part| part.ask(subject)).collect();
        let truths = answers.iter().map(|answer| answer.truth);
        let truth = if is_any { Truth::any(truths) } else { Truth::all(truths) };
        let mut agreeing = answers.iter().filter(|it| it.truth.holds() == truth.holds());
        let decisive = agreeing.clone().find(|it| it.field.is_some()).or(agreeing.next());
        decisive.map_or(self.answer(truth, None), |&answer| Answer { truth, ..answer })
    }

    fn passes<'a>(&self, field: Field<'a>, subject: &Subject<'a>) -> Truth<'a> {
        let text = |test: &dyn Fn(&str) -> bool| field.text().is(test);
        let passes = match self.test {
            Test::Supplied => field.is_set().unless_by_default(),
            Test::Flag(wanted) => field.flag().is(|flag| flag == wanted),
            Test::OneOf(values) => {
                text(&|text| values.split('|').any(|it| it.eq_ignore_ascii_case(text)))
            }
            Test::Like(patterns) => text(&|text| patterns.split('|').any(|it| matches(it, text))),
            Test::Characters(others) => {
                text(&|text| text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c)))
            }
            Test::Form(form) => text(&form.fits),
            Test::Within(measure, least, most) => {
                measure.of(field).is(|amount| least <= amount && amount <= most)
            }
            Test::Equal(other) => {
                subject.field(other).map_or(Truth::UNDECIDED, |other| field.equals(other))
            }
            Test::AtMost(other) => subject.field(other).map_or(Truth::UNDECIDED, |other| {
                field.number().zip(other.number().or(MANY)).is(|(own, most)| own <= most)
            }),
            Test::Elsewhere(other) => {
                subject.field(other).map_or(Truth::UNDECIDED, |other| other_region(field, other))
            }
            Test::Size(capability) => {
                let size = field.text().look_up(Size::find).look_up(capability.of);
                size.or_else(|| Known::UNKNOWN).is(|is_capable| is_capable)
            }
            _ => field.is_set(),
        };
        if self.holds_by_default { passes | !field.is_set() } else { passes }
    }
}

impl Measure {
    pub(super) fn of(self, field: Field<'_>) -> Known<'_, f64> {
        match self {
            Self::Number => field.number(),
            Self::Items => field.count().map(|count| count as f64),
            Self::Length => field.text().map(|text| text.chars().count() as f64),
            Self::Minutes => field.text().look_up(duration::seconds).map(|seconds| seconds / 60.0),
        }
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.to_ascii_lowercase(), text.to_ascii_lowercase());
    let mut parts = pattern.split('*');
    let Some(rest) = text.strip_prefix(parts.next().unwrap_or_default()) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    let rest = parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1));
    rest.is_some_and(|rest| rest.ends_with(last))
}

#[test]
fn a_star_is_any_text() {
    assert!(matches("https://*/secrets/*", "HTTPS://a/secrets/") && matches("a", "A"));
    assert!(!matches("a", "ab") && !matches("ab*ba", "aba") && !matches("*b*c", "cb"));
}
