//! One text in the page, and the form in which it came.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use vmsslint_api::File;

/// The name of a text that is no file. It has no extension, so that its content tells its format.
pub const PASTE: &str = "paste";

/// Names a document for as long as the page is open.
pub type DocumentId = u32;

/// A clone shares the texts, so it is cheap however large they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub id: DocumentId,
    pub name: String,
    /// As the editor holds it: with `\n` for line ends, and no byte order mark.
    pub text: Rc<str>,
    /// The text as it was pasted or opened.
    pub original: Rc<str>,
    pub encoding: Encoding,
    pub crlf: bool,
}

/// Stored drafts hold a variant's place in this list, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Encoding {
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
}

impl Document {
    /// Takes a text with any line ends. The first of them is the one that it is written with.
    pub fn new(name: &str, text: &str) -> Self {
        let encoding = Encoding::of(text.as_bytes());
        let crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let text = Rc::<str>::from(normalize(text));
        let id = next_id();
        Self { id, name: name.to_owned(), original: text.clone(), text, encoding, crlf }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.original
    }

    /// Whether it has the mark that stands for a byte which was neither UTF-8 nor UTF-16.
    pub fn has_lost_characters(&self) -> bool {
        self.name != PASTE && self.text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Whether both are one text under one name.
    pub fn is_like(&self, other: &Self) -> bool {
        self.name == other.name && (Rc::ptr_eq(&self.text, &other.text) || self.text == other.text)
    }

    /// The file with its own line ends.
    pub fn file(&self) -> File {
        let text = if self.crlf { self.text.replace('\n', "\r\n") } else { self.text.to_string() };
        File::new(&self.name, text)
    }

    /// The file as it belongs on disk.
    pub fn bytes(&self) -> Vec<u8> {
        let text = self.file().text;
        let units = [0xFEFF].into_iter().chain(text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf8Bom => ["\u{feff}", &text].concat().into_bytes(),
            Encoding::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

impl Encoding {
    /// The encoding that a file's first bytes announce.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self::Utf8Bom,
            [0xFF, 0xFE, ..] => Self::Utf16Le,
            [0xFE, 0xFF, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }
}

pub fn next_id() -> DocumentId {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A text as the editor holds it.
pub fn normalize(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}

/// What a file is called on screen.
pub fn title(name: &str) -> &str {
    if name == PASTE { "Pasted text" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edited_file_keeps_its_byte_order_mark_and_line_ends() {
        let mut document = Document::new("main.tf", "\u{feff}a\r\nb\r\n");
        assert_eq!(&*document.text, "a\nb\n");
        document.text = "a\nb\né\n".into();
        assert_eq!(document.bytes(), "\u{feff}a\r\nb\r\né\r\n".as_bytes());
    }

    #[test]
    fn utf16_is_written_in_the_order_it_came_in() {
        let mut document = Document::new("a.json", "é\n");
        for bytes in [[0xFF, 0xFE, 0xE9, 0, 10, 0], [0xFE, 0xFF, 0, 0xE9, 0, 10]] {
            document.encoding = Encoding::of(&bytes);
            assert_eq!(document.bytes(), bytes);
        }
    }
}
