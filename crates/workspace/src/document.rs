//! Text together with the way it was stored, so that it can be stored that way again.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use vmsslint_api::Request;

pub struct Document {
    pub text: String,
    /// False when bytes had to be replaced, as in binary data or a legacy code page.
    pub is_exact: bool,
    byte_order_mark: Option<&'static Encoding>,
}

impl Document {
    pub fn read(source: impl Read) -> io::Result<Self> {
        let mut bytes = Vec::with_capacity(8 << 10);
        source.take(Request::LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > Request::LIMIT {
            let message = format!("it is larger than the limit of {} MiB", Request::LIMIT >> 20);
            return Err(io::Error::new(ErrorKind::FileTooLarge, message));
        }
        let (text, _, had_errors) = UTF_8.decode(&bytes);
        let byte_order_mark = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        Ok(Self { text: text.into_owned(), is_exact: !had_errors, byte_order_mark })
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::read(fs::File::open(path)?)
    }

    /// Another text in this document's encoding.
    pub fn encode(&self, text: &str) -> io::Result<Vec<u8>> {
        if !self.is_exact {
            let message = "it is neither UTF-8 nor UTF-16, so characters would be lost";
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        let Some(encoding) = self.byte_order_mark else { return Ok(text.into()) };
        let marked = format!("\u{feff}{text}");
        Ok(if encoding == UTF_16LE {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked.into_bytes()
        })
    }
}
