//! Messages on standard input and output.
//!
//! The library's reader drops a message whose text is not Unicode. The server would then make
//! edits for a text that the editor no longer has.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message};
use serde_json::json;

pub(super) fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

/// Passes on each message until the input ends.
pub(super) fn listen(sender: &Sender<Message>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    while let Some(body) = next_body(&mut input)? {
        match serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(&body))) {
            Ok(message) => _ = sender.send(message),
            // The error may quote the message, and so a secret.
            Err(error) => refuse(error.is_data())?,
        }
    }
    Ok(())
}

fn next_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.is_empty()) {
            let mut body = Vec::new();
            let count = input.take(length).read_to_end(&mut body)?;
            return Ok((count as u64 == length).then_some(body));
        }
    }
}

/// The library has no response without an ID.
fn refuse(is_json: bool) -> io::Result<()> {
    let code = if is_json { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({ "code": code as i32, "message": "This is no message of the protocol." });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Replaces each escape for half a character with U+FFFD, which is as long in UTF-16.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut whole, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        whole += &rest[..at];
        rest = &rest[at..];
        let (length, kept) = match (unit(rest), rest.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, &rest[..12]),
            (Some(0xd800..=0xdfff), _) => (6, "\u{fffd}"),
            _ if rest.starts_with(r"\\") => (2, r"\\"),
            _ => (1, "\\"),
        };
        whole += kept;
        rest = &rest[length..];
    }
    whole + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_half_characters_are_replaced() {
        let json = without_lone_surrogates(r#""\ud83d\ude00 \ud83d \ude00 \\ud83d \n""#);
        let text: String = serde_json::from_str(&json).unwrap();
        assert_eq!(text, "😀 \u{fffd} \u{fffd} \\ud83d \n");
    }

    #[test]
    fn a_wrong_header_spoils_no_later_message() {
        let input = "Content-Length: x\r\n\r\n{}Content-Length: 1\r\nA: b\r\n\r\nc\
                     Content-Length: 99999999999999\r\n\r\n{}";
        let mut input = input.as_bytes();
        assert_eq!(next_body(&mut input).unwrap().unwrap(), b"c");
        assert_eq!(next_body(&mut input).unwrap(), None);
    }
}
