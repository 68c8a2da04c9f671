//! Takes secrets out of a text.

use vmsslint_api::{Position, Range, Secret};

/// The engine reads this as a value still to be filled in.
pub const PLACEHOLDER: &str = "<redacted>";

/// The text of a file with a placeholder for each of its secrets. Lines keep their numbers.
pub fn redact(file: &str, text: &str, secrets: &[Secret]) -> String {
    replace(file, text, secrets, &mut |_| PLACEHOLDER.to_owned())
}

/// The same with stand-ins, of which none may have more lines than its secret.
pub fn replace(
    file: &str,
    text: &str,
    secrets: &[Secret],
    stand_in: &mut dyn FnMut(&str) -> String,
) -> String {
    let mut ranges: Vec<Range> =
        secrets.iter().filter(|secret| secret.file == file).map(|secret| secret.range).collect();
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

#[cfg(test)]
mod tests {
    use vmsslint_api::build;

    use super::*;

    fn secret(start: (u32, u32), end: (u32, u32)) -> Secret {
        let range = Range::new(Position::new(start.0, start.1), Position::new(end.0, end.1));
        build!(Secret { file: "a".to_owned(), range })
    }

    #[test]
    fn columns_count_scalar_values() {
        let secrets = [secret((1, 6), (1, 9))];
        assert_eq!(redact("a", "😀 = \"péw\" # é", &secrets), "😀 = \"<redacted>\" # é");
    }

    #[test]
    fn overlapping_secrets_over_several_lines_leave_the_lines() {
        let secrets = [secret((2, 2), (3, 2)), secret((1, 2), (2, 3)), secret((2, 1), (2, 2))];
        assert_eq!(redact("a", "abc\ndef\nghi", &secrets), "a<redacted>\n\nhi");
    }

    #[test]
    fn other_files_are_left_alone() {
        assert_eq!(redact("b", "abc", &[secret((1, 1), (1, 3))]), "abc");
    }
}
