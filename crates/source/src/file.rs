use std::any::Any;
use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::{FileId, Span};

/// The files of one analysis.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    /// For each opening that was asked for: the places of the names after it, by name in lower case.
    pub(crate) mentions: RefCell<FxHashMap<&'static str, FxHashMap<String, Vec<Span>>>>,
    /// Shared by all who read these files.
    pub room: crate::Room,
}

impl Sources {
    /// Adds a file. A byte order mark is dropped, so that no span counts it.
    pub fn add(&mut self, name: &str, text: &str) -> FileId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        let (index, reading) = Default::default();
        self.files.push(SourceFile { name: name.to_owned(), text, index, reading });
        self.mentions.take();
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.0 as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or_default()
    }
}

/// One file: the name that the caller gave, and its text with the line ends it came with.
#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    index: OnceCell<LineIndex>,
    reading: OnceCell<Box<dyn Any>>,
}

/// Bytes between two character counts, so that a column on a very long line is found quickly.
const STRIDE: usize = 256;

#[derive(Debug)]
struct LineIndex {
    line_starts: Vec<usize>,
    characters_before_stride: Vec<usize>,
}

impl SourceFile {
    /// The line and column of a byte offset. Both start at 1; columns count Unicode scalar values.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = offset.min(self.text.len());
        let starts = &self.index().line_starts;
        let line = starts.partition_point(|&start| start <= offset);
        (line, self.characters_before(offset) - self.characters_before(starts[line - 1]) + 1)
    }

    /// The byte offset of a line and column, or `None` when the file has no such place.
    pub fn offset(&self, line: usize, column: usize) -> Option<usize> {
        let index = self.index();
        let start = *index.line_starts.get(line.checked_sub(1)?)?;
        let end = index.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        let wanted = self.characters_before(start).checked_add(column.checked_sub(1)?)?;
        let stride = index.characters_before_stride.partition_point(|&count| count <= wanted) - 1;
        (stride * STRIDE..=end)
            .filter(|&offset| self.text.is_char_boundary(offset))
            .nth(wanted - index.characters_before_stride[stride])
    }

    /// What its format reads from it to make edits, kept so that many fixes cost one reading.
    /// `None` if another format has read it.
    pub fn reading<T: Any>(&self, read: impl FnOnce() -> T) -> Option<&T> {
        self.reading.get_or_init(|| Box::new(read())).downcast_ref()
    }

    /// What [`reading`](Self::reading) has kept, if it is of this type.
    pub fn kept<T: Any>(&self) -> Option<&T> {
        self.reading.get()?.downcast_ref()
    }

    /// The line end that the file uses.
    pub fn line_end(&self) -> &'static str {
        match self.index().line_starts.get(1) {
            Some(&second) if self.text[..second].ends_with("\r\n") => "\r\n",
            _ => "\n",
        }
    }

    /// The offset at which the line that holds `offset` starts.
    pub fn line_start(&self, offset: usize) -> usize {
        let starts = &self.index().line_starts;
        starts[starts.partition_point(|&start| start <= offset) - 1]
    }

    /// The white space that opens the line that holds `offset`.
    pub fn indentation(&self, offset: usize) -> &str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t', '\u{a0}']).len()]
    }

    fn characters_before(&self, offset: usize) -> usize {
        let stride = offset / STRIDE;
        self.index().characters_before_stride[stride]
            + characters(&self.text.as_bytes()[stride * STRIDE..offset])
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let mut line_starts = vec![0];
            line_starts.extend(self.text.match_indices('\n').map(|(at, _)| at + 1));
            let mut characters_before_stride = vec![0];
            let mut total = 0;
            for chunk in self.text.as_bytes().chunks_exact(STRIDE) {
                total += characters(chunk);
                characters_before_stride.push(total);
            }
            LineIndex { line_starts, characters_before_stride }
        })
    }
}

/// Counts the characters that start in `bytes`, which may be cut anywhere.
fn characters(bytes: &[u8]) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_scalar_values_and_skip_the_byte_order_mark() {
        let mut sources = Sources::default();
        let id = sources.add("a", "\u{feff}é😀x\r\ny");
        let file = sources.file(id);
        assert_eq!(file.position(6), (1, 3));
        assert_eq!(file.position(9), (2, 1));
        assert_eq!(file.line_end(), "\r\n");
        assert_eq!(file.offset(2, 3), None);
        assert_eq!(file.offset(0, 1), None);
    }

    #[test]
    fn positions_and_offsets_agree_on_long_lines() {
        let text = format!("{}\n\n{}", "aé😀".repeat(200), "ü".repeat(323));
        let mut sources = Sources::default();
        let id = sources.add("a", &text);
        let file = sources.file(id);
        for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
            let (line, column) = file.position(offset);
            assert_eq!(file.offset(line, column), Some(offset));
        }
    }
}
