use std::ops::{BitAnd, BitOr, Not};

use crate::provider::Releases;

/// Whether a condition holds. Combine with `&`, `|` and `!`: an unknown never passes for a no.
#[derive(Clone, Copy)]
#[must_use]
pub struct Truth<'a> {
    is_decided: bool,
    holds: bool,
    doubt: Option<&'a Doubt<'a>>,
}

/// Ordered so that "and" is the lesser of two levels, and "not" is the mirror image.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    No,
    ProbablyNot,
    Undecided,
    Probably,
    Yes,
}

/// Why a condition is not certain.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt<'a> {
    /// It depends on this unknown value.
    Needs(&'a str),
    /// It takes this input, which has no value, to be set.
    IfSet(&'a str),
    /// It rests on an input's default, and values evidently come from elsewhere.
    Default,
    /// It rests on what a body without its last brace lacks.
    Unclosed,
    /// It rests on a resource being absent, and the input may not show them all.
    Elsewhere,
    /// It is so on these releases, which include the newest that is allowed, and not on others.
    Releases(&'a Releases),
    /// The evidence is not firm.
    Unproven,
}

impl<'a> Truth<'a> {
    pub const YES: Self = Self::doubting(true, None);
    pub const NO: Self = Self::doubting(false, None);
    /// Undecided, with no input that would decide it.
    pub const UNDECIDED: Self = Self::undecided(None);
    /// Yes, on evidence that is not firm: `fault & Truth::PROBABLY` is a warning at most.
    pub const PROBABLY: Self = Self::doubting(true, Some(&Doubt::Unproven));

    /// Undecided, because the input that `lack` names is unknown.
    pub const fn undecided(lack: Option<&'a Doubt<'a>>) -> Self {
        Self { is_decided: false, holds: false, doubt: lack }
    }

    pub const fn doubting(holds: bool, doubt: Option<&'a Doubt<'a>>) -> Self {
        Self { is_decided: true, holds, doubt }
    }

    pub fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        truths.into_iter().fold(Self::NO, BitOr::bitor)
    }

    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        truths.into_iter().fold(Self::YES, BitAnd::bitand)
    }

    /// Whether it holds, certainly or probably. For choosing words and fixes, not for conditions.
    pub fn holds(self) -> bool {
        self.holds
    }

    /// Whether it holds without a doubt. For choosing words.
    pub fn is_sure(self) -> bool {
        self.holds && self.doubt.is_none()
    }

    /// Whether it fails to hold, certainly or probably. For leaving a rule early.
    pub fn is_no(self) -> bool {
        self.is_decided && !self.holds
    }

    /// No where it is undecided, and otherwise as it is. For a check that most inputs leave open,
    /// and that is not worth listing as undecided.
    pub fn or_no(self) -> Self {
        self & self.holds()
    }

    /// Undecided where it rests on a default. For a fault that is the lack of something which
    /// every caller of a module supplies, such as a password.
    pub fn unless_by_default(self) -> Self {
        if matches!(self.doubt, Some(Doubt::Default)) { Self::UNDECIDED } else { self }
    }

    pub fn doubt(self) -> Option<&'a Doubt<'a>> {
        self.doubt
    }

    /// The input that could yet make it hold.
    pub fn needs(self) -> Option<&'a str> {
        match self.doubt {
            Some(Doubt::Needs(needs) | Doubt::IfSet(needs)) if !self.holds => Some(needs),
            _ => None,
        }
    }

    /// The outcome of a test on a value that is itself in doubt.
    pub(super) fn resting_on(self, doubt: Option<&'a Doubt<'a>>) -> Self {
        let sure = Self::doubting(true, doubt);
        if doubt.is_some() { (self & sure) | !sure } else { self }
    }

    fn level(self) -> Level {
        match (self.is_decided, self.holds, self.doubt) {
            (false, ..) => Level::Undecided,
            (_, true, None) => Level::Yes,
            (_, true, Some(_)) => Level::Probably,
            (_, false, Some(_)) => Level::ProbablyNot,
            (_, false, None) => Level::No,
        }
    }
}

impl Doubt<'_> {
    /// The condition on which a finding holds, as a sentence to follow its message.
    pub fn sentence(&self) -> Option<String> {
        Some(match self {
            Self::IfSet(input) => format!("This applies if `{input}` is set."),
            Self::Default => "This depends on a default value, which may be overridden.".into(),
            Self::Unclosed => "The text is cut off, and the missing part may resolve this.".into(),
            Self::Elsewhere => "Something outside this input may resolve this.".into(),
            Self::Releases(releases) => format!("This applies to azurerm {releases}."),
            Self::Needs(_) | Self::Unproven => return None,
        })
    }
}

impl From<bool> for Truth<'_> {
    fn from(holds: bool) -> Self {
        Self::doubting(holds, None)
    }
}

impl BitAnd for Truth<'_> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        if self.level() != other.level() {
            return if self.level() < other.level() { self } else { other };
        }
        match (self.doubt, other.doubt) {
            // Two optional inputs that clash are usually alternatives, of which callers set one.
            (Some(Doubt::IfSet(first)), Some(Doubt::IfSet(second)))
                if first != second && self.holds =>
            {
                Self::undecided(self.doubt)
            }
            (None | Some(Doubt::Unproven), Some(_)) => other,
            _ => self,
        }
    }
}

impl BitOr for Truth<'_> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        if (other.level(), other.doubt.is_some()) > (self.level(), self.doubt.is_some()) {
            return other;
        }
        self
    }
}

impl BitAnd<bool> for Truth<'_> {
    type Output = Self;

    fn bitand(self, other: bool) -> Self {
        if other { self } else { Self::NO }
    }
}

impl BitOr<bool> for Truth<'_> {
    type Output = Self;

    fn bitor(self, other: bool) -> Self {
        if other { Self::YES } else { self }
    }
}

impl Not for Truth<'_> {
    type Output = Self;

    fn not(self) -> Self {
        Self { holds: self.is_no(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_decides_nothing_that_the_rest_leaves_open() {
        let unknown = Truth::undecided(Some(&Doubt::Needs("var.x")));
        for open in [unknown & true, unknown & Truth::YES, unknown | false, !unknown] {
            assert_eq!((open.holds(), open.is_no(), open.needs()), (false, false, Some("var.x")));
        }
        assert!((!(unknown & false)).is_sure() && (!(unknown & Truth::NO)).is_sure());
        assert!((unknown | true).is_sure() && (unknown | Truth::YES).is_sure());
    }

    #[test]
    fn a_doubt_survives_until_a_certain_reason_replaces_it() {
        let lacking = !Truth::doubting(false, Some(&Doubt::Default));
        assert!((lacking & true).holds() && (lacking & true).doubt() == Some(&Doubt::Default));
        assert!((lacking | true).is_sure());
    }

    #[test]
    fn one_input_may_be_taken_as_set_but_not_two() {
        let a = Truth::doubting(true, Some(&Doubt::IfSet("var.a")));
        let b = Truth::doubting(true, Some(&Doubt::IfSet("var.b")));
        assert!((a & a).holds());
        assert_eq!((a & b).needs(), Some("var.a"));
        assert_eq!((!a).needs(), Some("var.a"));
    }
}
