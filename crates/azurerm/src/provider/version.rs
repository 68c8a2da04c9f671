use std::fmt;

/// A version of the provider. It need not have been released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u64);

/// The version `major.minor.patch`.
pub const fn v(major: u16, minor: u16, patch: u16) -> Version {
    Version((major as u64) << 32 | (minor as u64) << 16 | patch as u64)
}

impl Version {
    pub(super) const MIN: Self = v(0, 0, 0);
    pub(super) const MAX: Self = v(u16::MAX, u16::MAX, u16::MAX);

    /// Reads one to three numbers, and says how many there were. A pre-release counts as its
    /// release.
    pub(super) fn parse(text: &str) -> Option<(Self, usize)> {
        let text = text.strip_prefix('v').unwrap_or(text).split(['-', '+']).next()?;
        let mut numbers = [0; 3];
        let mut count = 0;
        for part in text.split('.') {
            *numbers.get_mut(count)? = part.parse().ok()?;
            count += 1;
        }
        Some((v(numbers[0], numbers[1], numbers[2]), count))
    }

    pub fn major(self) -> u16 {
        (self.0 >> 32) as u16
    }

    pub fn minor(self) -> u16 {
        (self.0 >> 16) as u16
    }

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub(super) fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The highest version that starts with the same `count` numbers.
    pub(super) fn end_of_line(self, count: usize) -> Self {
        Self(self.0 | Self::MAX.0 >> (16 * count))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major(), self.minor(), self.0 as u16)
    }
}
