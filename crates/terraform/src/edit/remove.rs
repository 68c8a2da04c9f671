//! Takes out attributes, blocks and items, with their separators.

use std::ops::Range;

use super::Editor;
use super::lines::{content, next_line};
use crate::syntax::text::rest_of_line;

const SPACES: [char; 3] = [' ', '\t', '\u{a0}'];

impl Editor<'_> {
    pub(super) fn remove(&mut self) {
        self.removed.sort_by_key(|range| range.start);
        // Neighbours on one line go as one, so that the right commas stay.
        let mut runs: Vec<Range<usize>> = Vec::new();
        for range in &self.removed {
            let touches = |run: &&mut Range<usize>| {
                let between = self.text.get(run.end..range.start).unwrap_or_default();
                matches!(between.trim_matches(SPACES), "" | ",")
            };
            match runs.last_mut().filter(touches) {
                Some(run) => run.end = run.end.max(range.end),
                None => runs.push(range.clone()),
            }
        }
        for run in runs {
            let range = self.with_separators(self.with_quotes(run));
            self.splice(range, "");
        }
    }

    /// The name of an attribute in the style of Terraform 0.11 is read without its quotes.
    fn with_quotes(&self, range: Range<usize>) -> Range<usize> {
        range.start - usize::from(self.text[..range.start].ends_with('"'))..range.end
    }

    fn with_separators(&self, range: Range<usize>) -> Range<usize> {
        let line_start = self.file.line_start(range.start);
        let before = self.text[line_start..range.start].trim_end_matches(SPACES);
        let rest = rest_of_line(self.text, range.end);
        let comma = rest.trim_start_matches(SPACES).strip_prefix(',');
        let after = comma.unwrap_or(rest).trim_start_matches(SPACES);
        let (previous_end, next_start) =
            (line_start + before.len(), range.end + rest.len() - after.len());
        let is_last = after.starts_with(['}', ']', ')']);
        match before.chars().next_back() {
            _ if content(before).is_empty() && after.is_empty() => {
                line_start..next_line(self.text, range.end)
            }
            // A comment after it stays, on a line of its own.
            _ if content(before).is_empty() => range.start..next_start,
            Some('{' | '[' | '(') if is_last => previous_end..next_start,
            Some(',') if is_last && comma.is_none() => previous_end - 1..range.end,
            _ if is_last || after.is_empty() => previous_end..next_start,
            _ => range.start..next_start,
        }
    }
}
