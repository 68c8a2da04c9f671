//! The difference between two texts, line by line, as a reader sees it.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};
use vmsslint_api::Secret;

use crate::document::normalize;
use crate::redact::redact;

const CONTEXT_LINES: usize = 2;
const ROW_LIMIT: usize = 2000;
const WIDTH_LIMIT: usize = 1000;

/// One version of a file, with the secrets that the engine found beside it.
pub struct Version<'a> {
    pub text: &'a str,
    pub secrets: &'a [Secret],
}

#[derive(PartialEq, Eq)]
pub struct FileDiff {
    pub name: String,
    pub rows: Vec<Row>,
    /// How many more rows there are than a page can usefully show.
    pub omitted: usize,
}

#[derive(PartialEq, Eq)]
pub struct Row {
    pub kind: Kind,
    /// In the old text, so an added line has none.
    pub number: Option<usize>,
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
        let [plain, old, new] =
            [&new_text, &old_masked, &new_masked].map(|text| text.lines().collect::<Vec<_>>());
        let mut rows = Vec::new();
        for hunk in group_diff_ops(changes(&old_text, &new_text), CONTEXT_LINES) {
            if !rows.is_empty() {
                rows.push(Row::new(Kind::Gap, None, ""));
            }
            for (tag, before, after) in hunk.iter().map(DiffOp::as_tag_tuple) {
                if tag != DiffTag::Equal {
                    rows.extend(before.map(|at| Row::new(Kind::Removed, Some(at), line(&old, at))));
                    rows.extend(after.map(|at| Row::new(Kind::Added, None, line(&new, at))));
                    continue;
                }
                // A fix can make a value stop being a secret, so either version's mask is kept.
                for (old_at, new_at) in before.zip(after) {
                    let is_masked = line(&new, new_at) != line(&plain, new_at);
                    let text = if is_masked { line(&new, new_at) } else { line(&old, old_at) };
                    rows.push(Row::new(Kind::Same, Some(old_at), text));
                }
            }
        }
        let omitted = rows.len().saturating_sub(ROW_LIMIT);
        rows.truncate(ROW_LIMIT);
        dedent(&mut rows);
        Self { name: name.to_owned(), rows, omitted }
    }
}

impl Row {
    fn new(kind: Kind, old_index: Option<usize>, text: &str) -> Self {
        let text = match text.char_indices().nth(WIDTH_LIMIT) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        Self { kind, number: old_index.map(|index| index + 1), text }
    }
}

/// The numbers of the lines that differ, in the old text and in the new.
pub fn changed_lines(old: &str, new: &str) -> (Vec<usize>, Vec<usize>) {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for change in changes(old, new).iter().filter(|change| change.tag() != DiffTag::Equal) {
        removed.extend(change.old_range().map(|index| index + 1));
        added.extend(change.new_range().map(|index| index + 1));
    }
    (removed, added)
}

fn changes(old: &str, new: &str) -> Vec<DiffOp> {
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    capture_diff_slices(Algorithm::Myers, &old, &new)
}

fn line<'a>(lines: &[&'a str], index: usize) -> &'a str {
    lines.get(index).copied().unwrap_or_default()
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
