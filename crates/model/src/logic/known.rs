use super::{Doubt, Truth};

/// A value that may be absent or unknown, with the doubt that it rests on.
#[derive(Clone, Copy)]
pub enum Known<'a, T> {
    Is(T, Option<&'a Doubt<'a>>),
    Absent(Option<&'a Doubt<'a>>),
    /// With the input that would decide it, if one would.
    Unknown(Option<&'a Doubt<'a>>),
}

impl<'a, T> Known<'a, T> {
    pub const UNKNOWN: Self = Self::Unknown(None);

    pub fn certain(value: T) -> Self {
        Self::Is(value, None)
    }

    /// Whether the value is there and passes a test. An absent value passes none.
    pub fn is<R: Into<Truth<'a>>>(self, test: impl FnOnce(T) -> R) -> Truth<'a> {
        match self {
            Self::Is(value, doubt) => test(value).into().resting_on(doubt),
            Self::Absent(doubt) => Truth::doubting(false, doubt),
            Self::Unknown(lack) => Truth::undecided(lack),
        }
    }

    /// The bare value, for wording a finding or choosing its fix.
    pub fn value(self) -> Option<T> {
        if let Self::Is(value, _) = self { Some(value) } else { None }
    }

    /// Takes a default for an absent value. An unknown stays unknown.
    pub fn or(self, default: T) -> Self {
        self.or_else(|| Self::certain(default))
    }

    /// Looks somewhere else for an absent value.
    pub fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Absent(doubt) => other().doubting(doubt),
            _ => self,
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Known<'a, U> {
        self.and_then(|value| Known::certain(convert(value)))
    }

    /// Looks the value up in reference data. What the data lacks is unknown.
    pub fn look_up<U>(self, find: impl FnOnce(T) -> Option<U>) -> Known<'a, U> {
        self.and_then(|value| find(value).map_or(Known::UNKNOWN, Known::certain))
    }

    pub fn and_then<U>(self, next: impl FnOnce(T) -> Known<'a, U>) -> Known<'a, U> {
        match self {
            Self::Is(value, doubt) => next(value).doubting(doubt),
            Self::Absent(doubt) => Known::Absent(doubt),
            Self::Unknown(lack) => Known::Unknown(lack),
        }
    }

    /// Both values. Absent if either is, whatever the other may be.
    pub fn zip<U>(self, other: Known<'a, U>) -> Known<'a, (T, U)> {
        match other {
            Known::Absent(None) => Known::Absent(None),
            _ => self.and_then(|first| other.map(|second| (first, second))),
        }
    }

    pub fn doubting(self, doubt: Option<&'a Doubt<'a>>) -> Self {
        match self {
            Self::Is(value, own) => Self::Is(value, own.or(doubt)),
            Self::Absent(own) => Self::Absent(own.or(doubt)),
            Self::Unknown(_) => self,
        }
    }
}
