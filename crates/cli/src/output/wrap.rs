use textwrap::{Options, WordSplitter, fill};

use super::escape::visible;

/// The width at which sentences are broken.
const WIDTH: usize = 88;

/// Breaks a text at spaces, indents each line, and makes its control characters visible.
pub(crate) fn wrap(text: &str, indent: &str) -> String {
    // A rule's name, a flag or a URL stays whole, so that it can be copied.
    let options = (Options::new(WIDTH).initial_indent(indent).subsequent_indent(indent))
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    let paragraphs = text.split('\n').map(|paragraph| fill(&visible(paragraph), &options));
    paragraphs.map(|lines| lines.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
