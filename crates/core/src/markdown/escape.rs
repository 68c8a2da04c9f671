//! Keeps the user's text from becoming markup, a link or a mention.

/// A longer name or sentence is cut short.
const MOST_CHARACTERS: usize = 1000;

/// A sentence with names between backticks. Any part of it may be the user's text, so it never
/// starts a line.
pub(super) fn prose(text: &str) -> String {
    let text = one_line(text);
    let mut words = String::new();
    for (index, part) in text.trim().split('`').enumerate() {
        if index % 2 == 1 {
            add_code(&mut words, part);
            continue;
        }
        for word in part.split_inclusive(' ') {
            add_word(&mut words, word);
        }
    }
    words
}

fn add_word(words: &mut String, word: &str) {
    // Sites make links and mentions of these even when they are escaped.
    if ["://", "www.", "@", "#"].iter().any(|mark| word.to_ascii_lowercase().contains(mark)) {
        add_code(words, word.trim_end());
        words.push_str(&word[word.trim_end().len()..]);
        return;
    }
    for c in word.chars() {
        match c {
            '<' => words.push_str("&lt;"),
            '&' => words.push_str("&amp;"),
            '\\' | '*' | '_' | '[' | ']' | '~' | '|' | '$' => words.extend(['\\', c]),
            _ => words.push(c),
        }
    }
}

/// Two code spans that touch would be read as one run of backticks.
fn add_code(words: &mut String, text: &str) {
    if words.ends_with('`') {
        words.push(' ');
    }
    words.push_str(&code(text));
}

/// A code span whose fence is longer than any run of backticks inside it.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest + 1);
    let space = if longest > 0 || text.is_empty() { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// Also drops the marks that reorder text on the screen.
fn one_line(text: &str) -> String {
    let is_hazard =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => text[..end].replace(is_hazard, " ") + "…",
        None => text.replace(is_hazard, " "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_the_input_makes_no_markup_link_or_mention() {
        assert_eq!(prose("`a` is <img> ![x](y) *b*"), r"`a` is &lt;img> !\[x\](y) \*b\*");
        assert_eq!(prose("`a`@all see http://a.test\n# b"), "`a` `@all` see `http://a.test` `#` b");
        assert_eq!(prose("open `<b>"), "open `<b>`");
        assert_eq!(code("a`` <b>\n"), "``` a`` <b>  ```");
    }
}
