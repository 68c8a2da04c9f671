use std::fmt;
use std::ops::{BitAnd, BitOr, Bound, RangeBounds, Sub};
use std::sync::LazyLock;

use super::Version;

/// Every release that the data lists, oldest first.
static LISTED: LazyLock<Vec<Version>> = LazyLock::new(|| {
    let lines = include_str!("../../data/provider-releases.txt").lines();
    let words = lines.filter(|line| !line.starts_with('#')).flat_map(|line| line.split(' '));
    words.filter_map(|word| Some(Version::parse(word)?.0)).collect()
});

const WORDS: usize = 10;

/// A set of provider releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Releases {
    /// One bit for each listed release.
    bits: [u64; WORDS],
    /// The first and last of the versions in the set that are newer than the data.
    unlisted: Option<(Version, Version)>,
}

impl Releases {
    pub const NONE: Self = Self { bits: [0; WORDS], unlisted: None };

    /// Every release, those still to come included.
    pub fn all() -> Self {
        Self::between(Version::MIN, Version::MAX)
    }

    /// The releases from `first` to `last`. If the data lists none, they are newer than the data,
    /// as a late release of an old major version is.
    pub(super) fn between(first: Version, last: Version) -> Self {
        let bits = bits_between(first, last);
        let newest = LISTED.last().filter(|_| bits != Self::NONE.bits);
        Self { bits, unlisted: span(newest.map_or(first, |newest| newest.next()), last) }
    }

    /// Those that lie in a range. May be empty.
    pub fn within(self, range: impl RangeBounds<Version>) -> Self {
        self.bounded(range.start_bound(), range.end_bound())
    }

    fn bounded(self, start: Bound<&Version>, end: Bound<&Version>) -> Self {
        let first = match start {
            Bound::Included(first) => *first,
            Bound::Excluded(before) => before.next(),
            Bound::Unbounded => Version::MIN,
        };
        let last = match end {
            Bound::Included(last) => *last,
            Bound::Excluded(after) => after.previous(),
            Bound::Unbounded => Version::MAX,
        };
        self & Self { bits: bits_between(first, last), unlisted: span(first, last) }
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, version: Version) -> bool {
        Self::containing(version)(&self)
    }

    /// A test of whether sets contain a version, which looks the version up once.
    pub(super) fn containing(version: Version) -> impl Fn(&Self) -> bool {
        let index = LISTED.binary_search(&version);
        move |set| match index {
            Ok(index) => set.has(index),
            Err(_) => set.unlisted.is_some_and(|(first, last)| (first..=last).contains(&version)),
        }
    }

    /// Those that the data lists.
    pub fn listed(self) -> Self {
        Self { unlisted: None, ..self }
    }

    /// Those that the data lists or, if it lists none of them, the last release before them.
    pub fn nearest_listed(self) -> Self {
        match self.unlisted.filter(|_| self.listed().is_empty()) {
            Some((first, _)) => (Self::all().within(..first).listed().newest())
                .map_or(Self::NONE, |before| Self::between(before, before)),
            None => self.listed(),
        }
    }

    /// The newest that the data lists or, if all are newer than the data, the first of those.
    pub fn newest(self) -> Option<Version> {
        self.versions().next_back().or(self.unlisted.map(|(first, _)| first))
    }

    pub fn oldest(self) -> Option<Version> {
        self.versions().next().or(self.unlisted.map(|(first, _)| first))
    }

    /// Those that the data lists, oldest first.
    pub fn versions(self) -> impl DoubleEndedIterator<Item = Version> {
        (0..LISTED.len()).filter(move |&index| self.has(index)).map(|index| LISTED[index])
    }

    fn has(&self, index: usize) -> bool {
        self.bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    fn merged(self, other: Self, merge: fn(u64, u64) -> u64) -> [u64; WORDS] {
        std::array::from_fn(|word| merge(self.bits[word], other.bits[word]))
    }

    /// The first and last release of each unbroken run of listed ones.
    fn runs(self) -> Vec<(Version, Version)> {
        let mut runs: Vec<(Version, Version)> = Vec::new();
        for (index, &version) in LISTED.iter().enumerate().filter(|(index, _)| self.has(*index)) {
            match runs.last_mut() {
                Some((_, last)) if self.has(index - 1) => *last = version,
                _ => runs.push((version, version)),
            }
        }
        runs
    }
}

fn span(first: Version, last: Version) -> Option<(Version, Version)> {
    (first <= last).then_some((first, last))
}

fn bits_between(first: Version, last: Version) -> [u64; WORDS] {
    let start = LISTED.partition_point(|version| *version < first);
    let end = LISTED.partition_point(|version| *version <= last);
    let below =
        |count: usize, word: usize| ((1u128 << count.saturating_sub(word * 64).min(64)) - 1) as u64;
    std::array::from_fn(|word| below(end, word) & !below(start, word))
}

impl BitOr for Releases {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let unlisted = match (self.unlisted, other.unlisted) {
            (Some(a), Some(b)) => Some((a.0.min(b.0), a.1.max(b.1))),
            (a, b) => a.or(b),
        };
        Self { bits: self.merged(other, |a, b| a | b), unlisted }
    }
}

impl BitAnd for Releases {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        let both = self.unlisted.zip(other.unlisted);
        let unlisted = both.and_then(|(a, b)| span(a.0.max(b.0), a.1.min(b.1)));
        Self { bits: self.merged(other, |a, b| a & b), unlisted }
    }
}

impl Sub for Releases {
    type Output = Self;

    /// Versions newer than the data are one span, so a hole in the middle of it is not kept.
    fn sub(self, other: Self) -> Self {
        let unlisted = match (self.unlisted, other.unlisted) {
            (Some(a), Some(b)) if b.0 <= a.0 => span(a.0.max(b.1.next()), a.1),
            (Some(a), Some(b)) if a.1 <= b.1 => span(a.0, a.1.min(b.0.previous())),
            (a, _) => a,
        };
        Self { bits: self.merged(other, |a, b| a & !b), unlisted }
    }
}

impl fmt::Display for Releases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut runs = self.runs();
        match (runs.last_mut(), self.unlisted) {
            (None, None) => return f.write_str("no release"),
            (None, Some(unlisted)) => runs.push(unlisted),
            (Some((_, last)), Some((_, Version::MAX))) if LISTED.last() == Some(last) => {
                *last = Version::MAX;
            }
            _ => {}
        }
        for (index, (first, last)) in runs.into_iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            match last {
                _ if last == first => write!(f, "{first}"),
                _ if last == first.end_of_line(2) => {
                    write!(f, "{}.{}.x", first.major(), first.minor())
                }
                _ if last == first.end_of_line(1) => write!(f, "{}.x", first.major()),
                _ if last == last.end_of_line(2) => write!(f, "{first} and later"),
                _ => write!(f, "{first} to {last}"),
            }?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::provider::v;

    #[test]
    fn the_listed_releases_are_ordered_and_fit() {
        assert!(LISTED.is_sorted() && LISTED.len() <= WORDS * 64);
        assert_eq!(Releases::all().versions().count(), LISTED.len());
    }

    #[test]
    fn a_range_and_the_rest_make_the_whole() {
        for text in [">= 0.1", "4", "99", "4.999.0"] {
            let whole = Releases::parse(text).unwrap();
            for cut in [v(2, 0, 0), v(4, 54, 0), v(99, 3, 0)] {
                assert_eq!(whole.within(..cut) | whole.within(cut..), whole);
                assert_eq!(whole - whole.within(..cut), whole.within(cut..));
                assert!((whole.within(..cut) & whole.within(cut..)).is_empty());
            }
        }
    }

    #[test]
    fn the_ends_of_a_set_are_real_releases() {
        let releases = Releases::all().within(v(2, 100, 0)..v(4, 0, 0));
        assert_eq!((releases.oldest(), releases.newest()), (Some(v(3, 0, 0)), Some(v(3, 117, 1))));
        assert_eq!(Releases::all().newest(), LISTED.last().copied());
        assert_eq!(Releases::NONE.newest(), None);
    }

    #[test]
    fn a_release_past_the_data_has_its_place_in_the_order() {
        let late = Releases::parse("4.999.0").unwrap();
        assert_eq!(late.within(v(4, 54, 0)..v(5, 0, 0)), late);
        assert!(late.within(v(5, 0, 0)..).is_empty() && late.listed().is_empty());
    }
}
