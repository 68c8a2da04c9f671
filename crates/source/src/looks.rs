//! What a text looks like at a glance, before any format has parsed it.

use std::borrow::Cow;
use std::cell::LazyCell;

/// The quotes of code, and those that a word processor makes of them.
pub const QUOTES: [char; 3] = ['"', '“', '”'];

const CLOUD_CONFIG: &str = "#cloud-config";

/// The lines of a text, without their margins or the marks of a Markdown quote.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_margin = |c: char| c.is_whitespace() || c == '>';
    text.lines().map(move |line| line.trim_start_matches(is_margin).trim_end())
}

/// A text without what any format takes for a comment, which says nothing of the text's format.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    let (bytes, mut code) = (text.as_bytes(), String::new());
    let last_close = LazyCell::new(|| text.rfind("*/").unwrap_or(0));
    let (mut kept, mut at, mut quote) = (0, 0, None);
    let matters = |byte: &u8| matches!(byte, b'#' | b'/' | b'\r' | b'\n' | b'\\' | b'"' | b'\'');
    while let Some(skipped) = bytes.get(at..).and_then(|rest| rest.iter().position(matters)) {
        at += skipped;
        let byte = bytes[at];
        let is_free = quote.is_none() && (at == 0 || b" \t\r\n,".contains(&bytes[at - 1]));
        let length = match bytes[at..] {
            [b'#', ..] | [b'/', b'/', ..] if is_free && !text[at..].starts_with(CLOUD_CONFIG) => {
                text[at..].find(['\r', '\n']).or(Some(text.len() - at))
            }
            [b'/', b'*', ..] if is_free && at < *last_close => {
                text[at + 2..].find("*/").map(|inside| inside + 4)
            }
            _ => None,
        };
        match (length, byte) {
            (Some(length), _) => {
                code += &text[kept..at];
                kept = at + length;
            }
            (_, b'\r' | b'\n') => quote = None,
            (_, b'\\') if quote.is_some() => at += 1,
            (_, b'"' | b'\'') if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        at += length.unwrap_or(1);
    }
    if kept == 0 { text.into() } else { (code + &text[kept..]).into() }
}

/// The last extension of a file's name, in lower case.
pub fn extension(name: &str) -> String {
    let base = crate::paths::split(name).1;
    base.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

pub fn is_json_name(name: &str) -> bool {
    matches!(&*extension(name), "json" | "jsonc")
}

pub fn is_yaml_name(name: &str) -> bool {
    matches!(&*extension(name), "yaml" | "yml")
}

/// Whether a trimmed line starts with a member of a JSON object, or is an empty document.
pub fn is_json_line(line: &str) -> bool {
    let member = line.trim_start_matches(['{', '[', ' ', '\t', '\r']).strip_prefix(QUOTES);
    let after_key = member.and_then(|rest| rest.split_once(QUOTES));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
        || matches!(line, "{}" | "[]")
}

pub fn is_yaml(text: &str) -> bool {
    let is_entry = |line: &&str| {
        line.trim_start_matches("- ").split_once(':').is_some_and(|(key, _)| is_name(key))
    };
    let filled = lines(text).filter(|line| !line.is_empty()).count();
    text.starts_with(CLOUD_CONFIG)
        || (filled > 1 && lines(text).filter(is_entry).count() * 3 >= filled * 2)
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_name_character)
}

pub fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// Whether a comment in a paste stands for something left out: `# ...`, `// other settings`.
pub fn is_omission(comment: &str) -> bool {
    let words = comment.trim_matches(|c: char| c.is_whitespace() || "#/*[]()<>".contains(c));
    let starts =
        |start: &&str| words.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    ["...", "…", "omitted", "rest of the ", "other properties", "other settings", "other config"]
        .iter()
        .any(starts)
        || ["...", "…", "omitted", "for brevity"].iter().any(|end| words.ends_with(end))
        || words == "snip"
}

#[test]
fn comments_are_left_out_and_strings_kept() {
    assert_eq!(without_comments("# é\na = 1 // b\r\n/* c\n*/ d #"), "\na = 1 \r\n d ");
    for code in [r#"a = "b \" # é" 'c // d'"#, "https://a/#b", "*/ rm /* é", "#cloud-config\n"] {
        assert_eq!(without_comments(code), code);
    }
}
