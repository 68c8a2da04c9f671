//! Questions about characters and lines, which need no tokens.

/// The text from `offset` to the end of its line.
pub(crate) fn rest_of_line(text: &str, offset: usize) -> &str {
    text[offset..].lines().next().unwrap_or_default()
}

/// The white space and Markdown quote marks that open a line.
pub(crate) fn margin(line: &str) -> &str {
    let rest = line.trim_start_matches(|c| matches!(c, ' ' | '\t' | '>') || is_odd_space(c));
    &line[..line.len() - rest.len()]
}

/// The marker of the heredoc that a line opens.
pub(crate) fn opened_marker(line: &str) -> Option<&str> {
    let marker = line.trim_end().rsplit_once("<<")?.1.trim_start_matches('-');
    (!marker.is_empty() && marker.chars().all(is_word)).then_some(marker)
}

pub(crate) fn is_identifier(text: &str) -> bool {
    hcl::edit::Ident::try_new(text).is_ok()
}

/// Whether a character may be part of a name. The parser has the last word on those past ASCII.
pub(crate) fn is_word(c: char) -> bool {
    let is_sign = matches!(c, '\u{2010}'..='\u{203e}' | '\u{2190}'..='\u{2bff}');
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | '-')
        || !(c.is_ascii() || is_sign || is_odd_space(c))
}

pub(super) fn is_odd_space(c: char) -> bool {
    !c.is_ascii() && c.is_whitespace() || is_invisible(c)
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(super) fn is_smart_quote(c: char) -> bool {
    matches!(c, '“' | '”' | '„' | '‘' | '″')
}

/// Escapes what would open an interpolation or a directive.
pub(crate) fn without_templates(text: &str) -> String {
    text.replace("${", "$${").replace("%{", "%%{")
}
