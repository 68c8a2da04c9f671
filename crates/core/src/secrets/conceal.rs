//! Keeps a request's secrets out of what is said about it.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use vmsslint_api::{Edit, File, Fix, Request, Secret};

use super::copies::{Copies, SHORTEST, is_ordinary};
use super::vocabulary::is_known;
use super::words::{is_in_name, looks_made_up, looks_random, runs};
use super::{Hidden, hidden_in};
use crate::FRONTENDS;

const MASK: &str = "********";
/// Each has many starts, so this bounds the memory that they take.
const MOST_SHORTENED: usize = 4000;

/// The secrets of a request, by their places and by their text.
pub struct Concealer {
    /// Those in the request's `files`, ordered by name and place.
    hidden: Vec<Hidden>,
    /// Passwords, and the parts of scripts and settings that do not appear elsewhere by chance.
    copies: Copies,
}

impl Concealer {
    pub fn new(request: &Request) -> Self {
        let (mut hidden, passwords) = hidden_in(request);
        let forms: Vec<_> = passwords.iter().flat_map(|(text, _)| forms(text)).collect();
        let lines = hidden.iter().flat_map(|it| it.text.lines().map(str::trim));
        let is_telling = |line: &&str| {
            let is_sentence = line.len() >= 2 * SHORTEST && line.contains(' ');
            is_sentence || !is_ordinary(&line.replace(|c: char| c.is_ascii_digit(), "a"))
        };
        let words = hidden.iter().flat_map(|it| words(&it.text)).filter(|word| looks_random(word));
        let pieces = (lines.filter(is_telling).chain(words))
            .chain(forms.iter().map(String::as_str))
            .chain(forms.iter().take(MOST_SHORTENED).flat_map(|form| starts(form)));
        let copies = Copies::of(pieces.map(|piece| (piece, "")));
        hidden.retain(|it| it.is_current);
        hidden.sort_by(|a, b| a.place.file.cmp(&b.place.file));
        Self { hidden, copies }
    }

    /// The places in the request's `files` that hold secrets, in order and without overlap.
    pub fn places(&self) -> impl Iterator<Item = &Secret> {
        self.hidden.iter().map(|it| &it.place)
    }

    /// A text with a mask in place of each secret that it repeats.
    pub fn mask(&self, text: &str) -> String {
        self.mask_where(text, |_| true)
    }

    /// False for a fix that cannot show a secret, whatever the request.
    pub fn may_be_repeated_in(fix: &Fix) -> bool {
        fix.edits.iter().any(|edit| !is_known(&edit.text) || holds_secret(fix, edit))
    }

    /// Whether the edits of a fix would show a secret: as it is, respelled, or in base64.
    pub fn is_repeated_in(&self, fix: &Fix) -> bool {
        let replaced: Vec<_> = fix.edits.iter().flat_map(|edit| self.replaced_by(edit)).collect();
        let repeats = |text: &str| {
            !self.copies.find(text).is_empty()
                || replaced.iter().any(|secret| is_rewritten_in(secret, text))
        };
        fix.edits.iter().filter(|edit| !edit.text.is_empty()).any(|edit| {
            repeats(&edit.text)
                || decoded(&edit.text).any(|text| repeats(&text))
                || holds_secret(fix, edit)
        })
    }

    fn replaced_by<'s>(&'s self, edit: &'s Edit) -> impl Iterator<Item = &'s str> {
        let start = (&edit.file, edit.range.start);
        let first = self.hidden.partition_point(|it| (&it.place.file, it.place.range.end) <= start);
        (self.hidden[first..].iter())
            .take_while(|it| it.place.file == edit.file && it.place.range.start < edit.range.end)
            .map(|it| it.text.as_str())
    }

    /// The same, for the copies at some places only.
    pub(super) fn mask_where(
        &self,
        text: &str,
        is_masked: impl Fn(Range<usize>) -> bool,
    ) -> String {
        let copies = self.copies.find(text).into_iter().map(|(range, _)| range);
        masked(text, copies.filter(|range| is_masked(range.clone())))
    }
}

/// A password as it is and in base64, and both as a fix would make a valid name of them.
fn forms(password: &str) -> impl Iterator<Item = String> + use<> {
    let whole = [password.to_owned(), STANDARD.encode(password)];
    let names =
        whole.each_ref().map(|it| it.replace(|c: char| !is_in_name(c), "").replace('_', "-"));
    whole.into_iter().chain(names.into_iter().filter(|it| looks_made_up(it)))
}

/// What a fix may shorten a text to, unless that would be met by chance.
fn starts(text: &str) -> impl Iterator<Item = &str> {
    const LONGEST_NAME: usize = 64;
    let is_mixed = |start: &&str| looks_made_up(start) && start.contains(char::is_uppercase);
    (SHORTEST + 1..=LONGEST_NAME).filter_map(|end| text.get(..end)).filter(is_mixed)
}

/// Whether an edit's text has a secret by its own names and forms.
fn holds_secret(fix: &Fix, edit: &Edit) -> bool {
    // Without its declaration, a name that stands alone looks like a secret without quotes.
    let keywords = || FRONTENDS.0.iter().flat_map(|it| it.notation(&edit.file).keywords);
    let declares = |line: &&str| {
        keywords().any(|it| line.split(' ').next() == Some(it)) && !line.contains('=')
    };
    let declared = fix.edits.iter().flat_map(|edit| edit.text.lines()).filter(declares);
    let text: String = declared.flat_map(|line| [line, "\n"]).chain([&*edit.text]).collect();
    !hidden_in(&Request::new(vec![File::new(&edit.file, text)])).0.is_empty()
}

fn masked(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for range in ranges {
        result.extend([&text[copied..range.start], MASK]);
        copied = range.end;
    }
    result + &text[copied..]
}

/// Whether a text has most words of a secret, whatever quotes and escapes stand between them.
fn is_rewritten_in(secret: &str, text: &str) -> bool {
    let written: rustc_hash::FxHashSet<_> = words(text).collect();
    secret.lines().any(|line| {
        let kept: usize = words(line).filter(|word| written.contains(word)).map(str::len).sum();
        2 * kept > words(line).map(str::len).sum()
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What the runs of base64 in a text stand for.
fn decoded(text: &str) -> impl Iterator<Item = String> {
    (runs(text, |c| c.is_ascii_alphanumeric() || "+/=".contains(c)))
        .filter_map(|(_, run)| String::from_utf8(STANDARD.decode(run).ok()?).ok())
}
