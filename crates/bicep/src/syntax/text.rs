//! Strings: plain, interpolated and of several lines.

use vmsslint_source::Data;

use super::cursor::Parser;
use super::{Kind, Node};

const SMART_QUOTES: [char; 2] = ['‘', '’'];

impl Parser<'_> {
    pub(super) fn starts_string(&self) -> bool {
        let rest = self.rest();
        rest.starts_with(['\'', '"', '‘', '’']) || rest.trim_start_matches('$').starts_with("'''")
    }

    pub(super) fn string(&mut self) -> Option<Node> {
        if !self.starts_string() {
            return self.expected("text in single quotes");
        }
        self.nested(&Self::pieces)
    }

    fn pieces(&mut self) -> Option<Node> {
        let (start, rest) = (self.place.at, self.rest());
        let quote = rest.chars().next()?;
        let dollars = rest.len() - rest.trim_start_matches('$').len();
        let is_long = rest[dollars..].starts_with("'''");
        let is_smart = SMART_QUOTES.contains(&quote);
        // What opens an interpolation. A long string without dollars has none.
        let opener = ["$".repeat(if is_long { dollars } else { 1 }), "{".into()].concat();
        let mut at = start + if is_long { dollars + 3 } else { quote.len_utf8() };
        if is_long {
            let first = ["\r\n", "\n"].into_iter().find(|it| self.text[at..].starts_with(it));
            at += first.map_or(0, str::len);
        } else if is_smart {
            self.note_typography(start..at, "'");
        } else if quote == '"' {
            self.fault(start..at, "Bicep puts text in single quotes.");
        }
        let (mut parts, mut text) = (Vec::new(), String::new());
        let length = loop {
            let rest = &self.text[at..];
            let plain = rest.bytes().take_while(|it| !b"'\"\\$\r\n\xE2".contains(it)).count();
            text.push_str(&rest[..plain]);
            at += plain;
            let rest = &rest[plain..];
            let next = rest.chars().next().filter(|it| is_long || !matches!(it, '\r' | '\n'));
            let Some(next) = next else {
                self.fault(
                    start..self.text.ceil_char_boundary(start + 1),
                    "This text is not closed.",
                );
                self.place.at = at;
                self.bump(0);
                return None;
            };
            if is_long && rest.starts_with("'''") {
                let quotes = rest.len() - rest.trim_start_matches('\'').len();
                text.push_str(&rest[3..quotes]);
                break quotes;
            } else if is_smart && SMART_QUOTES.contains(&next) {
                self.note_typography(at..at + next.len_utf8(), "'");
                break next.len_utf8();
            } else if !is_long && (next == quote || (is_smart && next == '\'')) {
                break 1;
            } else if opener.len() > 1 && rest.starts_with(&opener) {
                parts.push(self.literal(std::mem::take(&mut text).as_str(), at)?);
                self.place.at = at;
                self.bump(opener.len());
                parts.push(self.expression()?);
                if self.peek() != b'}' || (self.place.starts_line && !is_long) {
                    return self.expected("`}`");
                }
                at = self.place.at + 1;
            } else if !is_long && next == '\\' {
                let (escaped, length) = escape(rest).unwrap_or_else(|| {
                    self.fault(
                        at..at + 1,
                        "This backslash starts no escape. Write `\\\\` for one.",
                    );
                    ('\\', 1)
                });
                text.push(escaped);
                at += length;
            } else {
                text.push(next);
                at += next.len_utf8();
            }
        };
        self.place.at = at;
        self.bump(length);
        if parts.is_empty() {
            return self.literal(&text, start);
        }
        parts.push(self.literal(&text, at)?);
        self.node(Kind::Text, start, parts)
    }

    pub(super) fn literal(&mut self, text: &str, start: usize) -> Option<Node> {
        self.node(Kind::Literal(Data::String(text.into())), start, Vec::new())
    }
}

/// The character that an escape stands for, and its length.
fn escape(text: &str) -> Option<(char, usize)> {
    let plain = match *text.as_bytes().get(1)? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        itself @ (b'\\' | b'\'' | b'$') => itself.into(),
        _ => {
            let (first, length) = code_point(text)?;
            let pair = code_point(&text[length..]).filter(|_| (0xD800..0xDC00).contains(&first));
            let (code, length) = match pair {
                Some((low, more)) => {
                    (0x10000 + ((first & 0x3FF) << 10 | low & 0x3FF), length + more)
                }
                None => (first, length),
            };
            return Some((char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), length));
        }
    };
    Some((plain, 2))
}

fn code_point(text: &str) -> Option<(u32, usize)> {
    let digits = text.strip_prefix("\\u{")?;
    let length = digits.bytes().take_while(u8::is_ascii_hexdigit).count();
    let code = u32::from_str_radix(&digits[..length], 16).ok()?;
    digits[length..].starts_with('}').then_some((code, length + 4))
}
