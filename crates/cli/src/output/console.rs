//! Standard output and standard error. A reader that stops early, such as `head`, is no failure.

use std::io::{self, ErrorKind, Write};

use annotate_snippets::renderer::DEFAULT_ERROR_STYLE as ERROR;
use serde::Serialize;

use super::escape;
use crate::exit::{Failure, Result};

/// Prints text for people, without its colours where they are not wanted. What it quotes from
/// the input has been through [`escape::visible`].
pub(crate) fn show(text: &str) -> Result<()> {
    send(anstream::stdout().lock(), escape::inert(text).as_bytes())
}

/// Prints data exactly.
pub(crate) fn emit(bytes: &[u8]) -> Result<()> {
    send(io::stdout().lock(), bytes)
}

pub(crate) fn emit_json(value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value)
        .map_err(|error| Failure(format!("Cannot write JSON: {error}.")))?;
    emit((escape::inert_json(&json) + "\n").as_bytes())
}

/// Prints a line on standard error.
pub(crate) fn tell(line: &str) {
    to_stderr(&escape::visible(line));
}

pub(crate) fn complain(line: &str) {
    to_stderr(&format!("{ERROR}error{ERROR:#}: {}", escape::visible(line)));
}

fn to_stderr(line: &str) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr().lock(), "{}", escape::inert(line));
}

fn send(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure(format!("Cannot write the output: {error}.")))
        }
        _ => Ok(()),
    }
}
