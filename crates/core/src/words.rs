//! Lists of words with spaces between them, which take less room than lists of strings.

/// Whether a word, in any letter case, is in such a list.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
