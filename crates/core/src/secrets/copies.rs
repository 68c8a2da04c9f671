//! Finds known secrets in other text, and leaves the code around them alone.

use std::ops::Range;

use rustc_hash::FxHashSet;
use vmsslint_source::notation::Term;

use super::terms;

/// A shorter secret is likely to appear elsewhere by chance.
pub(super) const SHORTEST: usize = 6;
/// A longer secret is looked for in parts, which bounds the cost of a near miss.
const LONGEST: usize = 200;

#[derive(Default)]
pub(super) struct Copies {
    /// In lower case and in order, each with the name of what it is.
    known: Vec<(String, String)>,
    starts: FxHashSet<[u8; SHORTEST]>,
}

impl Copies {
    /// Takes texts of one line as they are written in a file, each with the name of what it is.
    pub(super) fn of<'a>(secrets: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut known = Vec::new();
        for (written, what) in secrets {
            let written = written.to_ascii_lowercase();
            let meant = (written.replace("\\\"", "\"").replace("\\\\", "\\"))
                .replace("$${", "${")
                .replace("''", "'");
            let escaped = meant.replace('\\', "\\\\").replace('"', "\\\"");
            let mut spellings = vec![written, meant, escaped];
            spellings.dedup();
            for mut rest in spellings.iter().map(String::as_str) {
                while rest.len() >= SHORTEST {
                    let is_last = rest.len() < LONGEST + 2 * SHORTEST;
                    let end = if is_last { rest.len() } else { rest.floor_char_boundary(LONGEST) };
                    known.push((rest[..end].to_owned(), what.to_owned()));
                    rest = &rest[end..];
                }
            }
        }
        known.sort();
        known.dedup_by(|a, b| a.0 == b.0);
        let starts = known.iter().filter_map(|it| it.0.as_bytes().first_chunk().copied()).collect();
        Self { known, starts }
    }

    /// The copies in a text, in order, each with the name of what it is.
    pub(super) fn find(&self, text: &str) -> Vec<(Range<usize>, &str)> {
        let mut found = Vec::new();
        if self.known.is_empty() {
            return found;
        }
        let lower = text.to_ascii_lowercase();
        let mut at = 0;
        while let Some(start) = lower.as_bytes()[at..].first_chunk() {
            let copy = self.starts.contains(start).then(|| self.longest(&lower[at..])).flatten();
            match copy.filter(|(length, _)| !is_part_of_code(text, at..at + length)) {
                Some((length, what)) => {
                    found.push((at..at + length, what));
                    at += length;
                }
                None => at += 1,
            }
        }
        found
    }

    /// The length of the longest secret that starts a text. Messages cut long values off with `…`.
    fn longest(&self, text: &str) -> Option<(usize, &str)> {
        let mut text = &text[..text.floor_char_boundary(2 * LONGEST)];
        if let Some((kept, _)) = text.split_once('…') {
            let next = self.known.get(self.known.partition_point(|it| *it.0 < *kept));
            if let Some((_, what)) = next.filter(|it| it.0.starts_with(kept)) {
                return Some((kept.len(), what.as_str())).filter(|_| kept.len() >= SHORTEST);
            }
        }
        while text.len() >= SHORTEST {
            let (known, what) =
                self.known[..self.known.partition_point(|it| *it.0 <= *text)].last()?;
            let common = known.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
            if common == known.len() {
                return Some((common, what));
            }
            text = &text[..text.floor_char_boundary(common)];
        }
        None
    }
}

/// Whether a text could as well be a name, a number or a few words.
pub(super) fn is_ordinary(text: &str) -> bool {
    text.chars().all(|c| c.is_alphabetic() || " _-./".contains(c))
        || text.chars().all(|c| c.is_ascii_digit())
}

/// Whether a copy is in a reference or, if it is an ordinary word, a name or part of a longer one.
fn is_part_of_code(text: &str, copy: Range<usize>) -> bool {
    const LONGEST_REFERENCE: usize = 200;
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let before =
        &text[text.ceil_char_boundary(copy.start.saturating_sub(LONGEST_REFERENCE))..copy.start];
    let (inside, after) = (&text[copy.clone()], &text[copy.end..]);
    let lead = &before[before.trim_end_matches(|c| is_name(c) || "-.".contains(c)).len()..];
    if terms::starts_with(lead, &[Term::Root, Term::LikelyRoot]) && inside.chars().all(is_name) {
        return true;
    }
    let next = after.trim_start_matches(' ');
    // Nothing is written like this by chance.
    let is_distinct = inside.len() >= 12 && !inside.contains(['_', '-', '.', '/']);
    let is_name_itself = next.starts_with(['=', '(', '{']) || after.starts_with("\":");
    let is_member = before.strip_suffix('.').is_some_and(|it| it.ends_with(is_name))
        || after.strip_prefix('.').is_some_and(|it| it.starts_with(is_name));
    let is_in_name = is_member || before.ends_with(is_name) || after.starts_with(is_name);
    is_ordinary(inside) && (is_name_itself || (is_in_name && !is_distinct))
}
