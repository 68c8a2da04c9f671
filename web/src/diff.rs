//! The difference between two texts, line by line, as a reader sees it.
//!
//! In a browser, the extras have to be loaded first.

use std::ops::Range;

use vmsslint_api::Secret;

use crate::document::normalize;
use crate::extras;
use crate::redact::redact;

const CONTEXT: u32 = 2;
const ROW_LIMIT: usize = 2000;
const WIDTH_LIMIT: usize = 1000;

/// One version of a file, with the secrets that the engine found beside it.
pub struct Version<'a> {
    pub text: &'a str,
    pub secrets: &'a [Secret],
}

pub struct FileDiff {
    pub name: String,
    pub rows: Vec<Row>,
    /// How many more rows there are than a page can usefully show.
    pub omitted: usize,
}

pub struct Row {
    pub kind: Kind,
    /// In the old text, so an added line has none.
    pub number: Option<u32>,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Same,
    Removed,
    Added,
    /// Stands for unchanged lines between two changes.
    Gap,
}

impl FileDiff {
    /// Compares the real texts and shows the masked ones, so a changed secret counts as a change.
    pub fn new(name: &str, old: Version, new: Version) -> Self {
        let (old_text, new_text) = (normalize(old.text), normalize(new.text));
        let old_masked = redact(name, &old_text, old.secrets);
        let new_masked = redact(name, &new_text, new.secrets);
        let mut writer = Writer {
            plain: new_text.lines().collect(),
            old: old_masked.lines().collect(),
            new: new_masked.lines().collect(),
            rows: Vec::new(),
        };
        writer.write(&hunks(&old_text, &new_text));
        let mut rows = writer.rows;
        let omitted = rows.len().saturating_sub(ROW_LIMIT);
        rows.truncate(ROW_LIMIT);
        dedent(&mut rows);
        Self { name: name.to_owned(), rows, omitted }
    }
}

/// The numbers of the lines that differ, in the old text and in the new.
pub fn changed_lines(old: &str, new: &str) -> (Vec<u32>, Vec<u32>) {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for hunk in hunks(old, new) {
        removed.extend(hunk.before.map(|index| index + 1));
        added.extend(hunk.after.map(|index| index + 1));
    }
    (removed, added)
}

/// A run of lines that differ.
struct Hunk {
    before: Range<u32>,
    after: Range<u32>,
}

fn hunks(old: &str, new: &str) -> Vec<Hunk> {
    let hunk = |it: &[u32; 4]| Hunk { before: it[0]..it[1], after: it[2]..it[3] };
    extras::hunks(old, new).as_chunks().0.iter().map(hunk).collect()
}

struct Writer<'a> {
    /// The new text, unmasked.
    plain: Vec<&'a str>,
    old: Vec<&'a str>,
    new: Vec<&'a str>,
    rows: Vec<Row>,
}

impl Writer<'_> {
    fn write(&mut self, hunks: &[Hunk]) {
        let mut written = 0;
        for (place, hunk) in hunks.iter().enumerate() {
            let start = hunk.after.start.saturating_sub(CONTEXT).max(written);
            if place > 0 && start > written {
                self.push(Kind::Gap, None, "");
            }
            self.context(start..hunk.after.start, hunk.before.start - (hunk.after.start - start));
            for index in hunk.before.clone() {
                self.push(Kind::Removed, Some(index), line(&self.old, index));
            }
            for index in hunk.after.clone() {
                self.push(Kind::Added, None, line(&self.new, index));
            }
            let next = hunks.get(place + 1).map_or(self.plain.len() as u32, |it| it.after.start);
            written = next.min(hunk.after.end + CONTEXT);
            self.context(hunk.after.end..written, hunk.before.end);
        }
    }

    /// A fix can make a value stop being a secret, so a line is masked if either version masks it.
    fn context(&mut self, lines: Range<u32>, old_start: u32) {
        for (index, old_index) in lines.zip(old_start..) {
            let new = line(&self.new, index);
            let is_masked = new != line(&self.plain, index);
            self.push(
                Kind::Same,
                Some(old_index),
                if is_masked { new } else { line(&self.old, old_index) },
            );
        }
    }

    fn push(&mut self, kind: Kind, old_index: Option<u32>, text: &str) {
        let text = match text.char_indices().nth(WIDTH_LIMIT) {
            Some((end, _)) => [&text[..end], "…"].concat(),
            None => text.to_owned(),
        };
        self.rows.push(Row { kind, number: old_index.map(|index| index + 1), text });
    }
}

fn line<'a>(lines: &[&'a str], index: u32) -> &'a str {
    lines.get(index as usize).copied().unwrap_or_default()
}

/// Templates nest deeply, and the panel is narrow.
fn dedent(rows: &mut [Row]) {
    let indent = |row: &Row| row.text.bytes().position(|byte| byte != b' ');
    let common = rows.iter().filter_map(indent).min().unwrap_or(0);
    for row in rows {
        row.text.drain(..common.min(row.text.len()));
    }
}

#[cfg(test)]
mod tests {
    use vmsslint_api::{Position, build};

    use super::*;

    fn shown(old: &str, old_secrets: &[Secret], new: &str) -> Vec<String> {
        let old = Version { text: old, secrets: old_secrets };
        let diff = FileDiff::new("a", old, Version { text: new, secrets: &[] });
        let row = |row: &Row| match row.kind {
            Kind::Same => format!("{} {}", row.number.unwrap(), row.text),
            Kind::Removed => format!("{}-{}", row.number.unwrap(), row.text),
            Kind::Added => format!("+{}", row.text),
            Kind::Gap => "…".to_owned(),
        };
        diff.rows.iter().map(row).collect()
    }

    #[test]
    fn changes_come_with_two_lines_around_them() {
        let rows = shown("a\nb\nc\nd\ne\nf\ng\nh\n", &[], "b\nc\nd\ne\nf\ng\nH\n");
        assert_eq!(rows, ["1-a", "2 b", "3 c", "…", "6 f", "7 g", "8-h", "+H"]);
    }

    #[test]
    fn near_changes_share_their_context_and_lose_their_common_indent() {
        let rows = shown("  a\r\n  b\r\n    c\r\n", &[], "  A\n  b\n    C\n");
        assert_eq!(rows, ["1-a", "+A", "2 b", "3-  c", "+  C"]);
    }

    #[test]
    fn a_value_that_was_a_secret_before_the_fix_stays_masked() {
        let range = vmsslint_api::Range::new(Position::new(1, 3), Position::new(1, 9));
        let secrets = [build!(Secret { file: "a".to_owned(), range })];
        let rows = shown("p=hunter\nuse p\n", &secrets, "p=hunter\n");
        assert_eq!(rows, ["1 p=<redacted>", "2-use p"]);
    }

    #[test]
    fn changed_lines_are_numbered_on_each_side() {
        assert_eq!(changed_lines("a\nb\nc\n", "x\na\nb\n"), (vec![3], vec![1]));
    }
}
