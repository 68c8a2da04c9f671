//! Takes secrets out of a text.

use vmsslint_api::{Secret, redacted};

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
    let own = secrets.iter().filter(|secret| secret.file == file);
    redacted(text, own.map(|secret| secret.range).collect(), stand_in)
}

#[cfg(test)]
mod tests {
    use vmsslint_api::{Position, Range, build};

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
