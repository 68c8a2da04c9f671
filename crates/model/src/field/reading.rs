//! The questions that a rule asks of a field.

use vmsslint_source::{Cause, Data, Reference, Shape, Unknown, Value, is_placeholder, is_token};

use super::Field;
use super::items::stands_for_many;
use crate::logic::{Doubt, Known, Truth};

impl<'a> Field<'a> {
    /// Whether it has content, written or defaulted. Null, `""` and `[]` are none, as neither the
    /// provider nor Azure tells them from absence.
    pub fn is_set(self) -> Truth<'a> {
        let has = |content| Truth::doubting(content, self.doubt());
        let Some(value) = self.value() else {
            return self.lack().map_or_else(|| has(false), |lack| Truth::undecided(Some(lack)));
        };
        match &value.data {
            Data::Null => has(false),
            Data::String(text) => has(!text.is_empty()),
            Data::List(_) => self.any(Self::certainty),
            // An object that only lowering made is there when one of its members is.
            Data::Object(_) if value.origin.is_none() => {
                self.members().fold(has(false), |set, (_, member)| set | member.is_set())
            }
            Data::Unknown(unknown) if is_bare_input(unknown) => {
                Truth::doubting(true, Some(self.tree().arena.keep(Doubt::IfSet(&unknown.needs))))
            }
            Data::Unknown(unknown) if unknown.nullable => Truth::undecided(self.lack()),
            _ => has(true),
        }
    }

    /// Like [`is_set`](Self::is_set), for what nobody would make null, such as a subnet: a value
    /// that is passed in, or a member of one, counts as set. A computed one may be null by mistake.
    pub fn is_supplied(self) -> Truth<'a> {
        let is_passed_in = self.value().and_then(Value::as_unknown).is_some_and(|unknown| {
            matches!(unknown.cause, Cause::Input | Cause::Runtime)
                && matches!(unknown.operation.as_deref(), None | Some("[]"))
        });
        self.is_set() | is_passed_in
    }

    /// Yes, with the doubt that its value rests on. For a fault that was found in the bare value.
    pub fn certainty(self) -> Truth<'a> {
        Truth::doubting(true, self.doubt())
    }

    /// Whether the text gives it a value, as opposed to a default of the provider.
    pub fn is_written(self) -> bool {
        self.origin().is_some() && self.value().is_some_and(|value| !value.is_null())
    }

    /// Whether it is this word, in any letter case.
    pub fn is(self, word: &str) -> Truth<'a> {
        self.is_one_of(&[word])
    }

    pub fn is_one_of(self, words: &[&str]) -> Truth<'a> {
        self.text().is(|text| words.iter().any(|word| text.eq_ignore_ascii_case(word)))
    }

    /// Whether it is true. An absent flag is neither true nor false.
    pub fn is_true(self) -> Truth<'a> {
        self.flag().is(|flag| flag)
    }

    pub fn is_false(self) -> Truth<'a> {
        self.flag().is(|flag| !flag)
    }

    /// A string, number or boolean as text. An empty string is absent, and a placeholder unknown.
    pub fn text(self) -> Known<'a, &'a str> {
        self.known().look_up(|value| match &value.data {
            Data::String(text) => Some(&**text).filter(|text| !self.stands_in(text)),
            Data::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            Data::Number(number) => Some(self.tree().arena.text(&number.to_string())),
            _ => None,
        })
    }

    /// Whether a text of its resource stands for another value. The placeholders among inputs
    /// are unknown already, and what a whole file spells out is sent, unless a pipeline replaces it.
    pub fn stands_in(self, text: &str) -> bool {
        if self.tree().is_whole_file { is_token(text) } else { is_placeholder(text) }
    }

    /// A number, also when it is quoted.
    pub fn number(self) -> Known<'a, f64> {
        let quoted = |value: &Value| value.as_str()?.parse().ok().filter(|n: &f64| n.is_finite());
        self.known().look_up(|value| value.as_number().or_else(|| quoted(value)))
    }

    /// A boolean, also when it is quoted.
    pub fn flag(self) -> Known<'a, bool> {
        let quoted = |value: &Value| value.as_str()?.to_ascii_lowercase().parse().ok();
        self.known().look_up(|value| value.as_bool().or_else(|| quoted(value)))
    }

    /// The value, whatever its type. Parts of a list or an object may still be unknown.
    pub fn known(self) -> Known<'a, &'a Value> {
        match (self.lack(), self.value()) {
            (Some(lack), _) => Known::Unknown(Some(lack)),
            (None, Some(value)) if !value.is_null() && value.as_str() != Some("") => {
                Known::Is(value, self.doubt())
            }
            _ => Known::Absent(self.doubt()),
        }
    }

    /// The attribute of a Terraform resource that it is, when only Azure knows its value.
    pub fn reference(self) -> Option<&'a Reference> {
        match &self.value()?.as_unknown()?.shape {
            Shape::Attribute(reference) => Some(reference),
            _ => None,
        }
    }

    /// Likewise, or the attribute that it is computed from.
    pub fn reads(self) -> Option<&'a Reference> {
        self.value()?.as_unknown()?.reads()
    }

    /// Whether some item of a list passes a test, allowing for items that are not known.
    pub fn any(self, mut test: impl FnMut(Self) -> Truth<'a>) -> Truth<'a> {
        self.any_passes(&mut test)
    }

    pub fn all(self, mut test: impl FnMut(Self) -> Truth<'a>) -> Truth<'a> {
        !self.any(|item| !test(item))
    }

    /// How many items a list has. An absent one has none.
    pub fn count(self) -> Known<'a, usize> {
        match self.unseen_items_lack() {
            Some(lack) => Known::Unknown(Some(lack)),
            None => Known::Is(self.items().count(), self.doubt()),
        }
    }

    /// Whether a list has items besides those that [`items`](Self::items) gives.
    pub fn has_unseen_items(self) -> Truth<'a> {
        let none = || Truth::doubting(false, self.doubt());
        self.unseen_items_lack().map_or_else(none, |lack| Truth::undecided(Some(lack)))
    }

    /// Whether two fields hold the same text in any letter case, also when it is the same unknown.
    pub fn equals(self, other: Self) -> Truth<'a> {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) if a.as_unknown().is_some() && a.same(b) => Truth::YES,
            _ => self.text().zip(other.text()).is(|(a, b)| a.eq_ignore_ascii_case(b)),
        }
    }

    fn any_passes(self, test: &mut dyn FnMut(Self) -> Truth<'a>) -> Truth<'a> {
        Truth::any(self.items().map(test)) | self.has_unseen_items()
    }

    fn unseen_items_lack(self) -> Option<&'a Doubt<'a>> {
        let items = self.value().and_then(Value::as_list).unwrap_or_default();
        let many = items.iter().find(|item| stands_for_many(item)).and_then(Value::as_unknown);
        let needs = self.needs().or(many.map(|unknown| &*unknown.needs))?;
        Some(self.tree().arena.keep(Doubt::Needs(needs)))
    }
}

/// Whether this is an input without a value, used as it stands, which callers usually do set.
fn is_bare_input(unknown: &Unknown) -> bool {
    unknown.nullable
        && unknown.cause == Cause::Input
        && !unknown.is_derived
        && matches!(unknown.shape, Shape::Any)
}
