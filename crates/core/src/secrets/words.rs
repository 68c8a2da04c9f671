//! Splits loose text into words, and tells code from passwords by how a word is written.

use vmsslint_source::notation::Term;

/// The word that starts a text, up to a space, a quote or one of some characters.
pub(super) fn bare<'a>(text: &'a str, ends: &str) -> &'a str {
    const LONGEST: usize = 4096;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    &text[..length_until(text, |rest| {
        rest.starts_with(|c: char| c.is_whitespace() || "\"'`“”‘".contains(c) || ends.contains(c))
            || ["\\\"", "\\n", "\\r", "*/"].iter().any(|end| rest.starts_with(end))
    })]
}

pub(super) fn first_word(text: &str) -> &str {
    bare(text.trim_start_matches(['"', '\'', '`', '\\']), "")
}

/// Whether a word without quotes is a reference, a call, a keyword or an operator.
pub(super) fn is_code(word: &str) -> bool {
    const KEYWORDS: [&str; 8] =
        ["any", "bool", "false", "null", "number", "required", "string", "true"];
    let word = word.trim_start_matches('!');
    let name = &word[..run(word, is_in_name)];
    let is_lower = name.starts_with(char::is_lowercase);
    let is_continued = match word.as_bytes()[name.len()..] {
        [b'(' | b'[', ..] | [b':', b':', ..] => is_lower || name.contains('-'),
        [b'.', next, ..] => is_lower && (next.is_ascii_lowercase() || name.contains('_')),
        _ => false,
    };
    is_continued
        || word.starts_with(['$', '[', '(', '#', '%', '<', '/', '='])
        || super::terms::starts_with(word, &[Term::Root])
        || crate::words::is_among(word, &KEYWORDS)
}

/// Whether a text is written like the name of an item in a map.
pub(super) fn is_like_name(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c))
        && (text.contains('_') || !looks_made_up(text))
}

/// Whether a word mixes letters with digits or signs, as passwords do.
pub(super) fn looks_made_up(word: &str) -> bool {
    word.len() >= 6
        && word.contains(char::is_alphabetic)
        && word.contains(|c: char| c.is_ascii_digit() || "!@#$%^*+=".contains(c))
}

/// Whether a word mixes both letter cases with digits, as few names do.
pub(super) fn looks_random(word: &str) -> bool {
    let kinds = [char::is_lowercase, char::is_uppercase, char::is_numeric];
    word.len() >= 8 && kinds.iter().all(|kind| word.contains(kind))
}

/// The length of a value, which also ends at an interpolation and never inside an escape.
pub(super) fn length_until(text: &str, ends: impl Fn(&str) -> bool) -> usize {
    let mut characters = text.char_indices();
    while let Some((at, _)) = characters.next() {
        let rest = &text[at..];
        if ends(rest) || rest.starts_with("${") || rest.starts_with("%{") {
            return at;
        }
        if rest.starts_with("\\\\") || rest.starts_with("\\\"") {
            characters.next();
        }
    }
    text.len()
}

pub(super) fn run(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.find(|c| !is_part(c)).unwrap_or(text.len())
}

/// The longest runs of certain ASCII characters, each with its offset.
pub(super) fn runs(
    text: &str,
    is_part: impl Fn(char) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let is_part = move |byte: &u8| byte.is_ascii() && is_part(char::from(*byte));
    let (bytes, mut at) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(&is_part)?;
        let length = bytes[start..].iter().position(|byte| !is_part(byte));
        at = length.map_or(bytes.len(), |length| start + length);
        Some((start, &text[start..at]))
    })
}

/// Whether a character can be in the name of a setting or of a flag.
pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
