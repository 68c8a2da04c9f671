//! Takes secrets out of a text, for the page and the command line alike.

use crate::{Position, Range};

/// A text with a stand-in for what some ranges cover, which may overlap. Lines keep their numbers,
/// so no stand-in may have more lines than its secret.
#[doc(hidden)]
pub fn redacted(
    text: &str,
    mut ranges: Vec<Range>,
    stand_in: &mut dyn FnMut(&str) -> String,
) -> String {
    ranges.sort_unstable();
    let mut ranges = ranges.into_iter().peekable();
    let (mut redacted, mut hidden) = (String::with_capacity(text.len()), String::new());
    let mut flush = |redacted: &mut String, hidden: &mut String| {
        if !hidden.is_empty() {
            let shown = stand_in(hidden);
            *redacted += &shown;
            redacted.extend(hidden.matches('\n').skip(shown.matches('\n').count()));
            hidden.clear();
        }
    };
    let mut here = Position::new(1, 1);
    let mut hidden_until = here;
    for character in text.chars() {
        if here >= hidden_until {
            flush(&mut redacted, &mut hidden);
        }
        while let Some(range) = ranges.next_if(|range| range.start <= here) {
            hidden_until = hidden_until.max(range.end);
        }
        if here < hidden_until { &mut hidden } else { &mut redacted }.push(character);
        here = match character {
            '\n' => Position::new(here.line + 1, 1),
            _ => Position::new(here.line, here.column + 1),
        };
    }
    flush(&mut redacted, &mut hidden);
    redacted
}
