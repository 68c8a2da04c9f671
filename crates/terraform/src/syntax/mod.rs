//! Text in, syntax trees and problems out. Parsing never fails: it yields what could be read.
//!
//! The HCL parser stops at its first error, and often far from the cause. So the text is first cut
//! into tokens and outlined, faults are mended in a copy of the same length, and the parser gets
//! one top-level block of that copy at a time.

mod body;
mod dots;
mod expression;
mod habit;
pub(crate) mod header;
pub(crate) mod lexer;
mod markdown;
mod mender;
mod outline;
mod strings;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod text;
pub(crate) mod token;
mod top_level;
mod tree;
mod unclosed;

use hcl::edit::expr::Expression;
use hcl::edit::parser;
use hcl::edit::structure::Body;
use hcl::edit::template::Template;
use rustc_hash::FxHashMap;
use vmsslint_source::json::{self, Dialect, Options};
use vmsslint_source::{Extent, FileId, Mode, Problem, Sources, Span, Value};

use self::markdown::Segment;
use self::mender::Mender;
use crate::kinds;

/// What could be read of one HCL file.
#[derive(Debug, Default)]
pub(crate) struct Parsed {
    /// In the order of the text.
    pub(crate) chunks: Vec<Chunk>,
    pub(crate) problems: Vec<Problem>,
    /// Every comment, with its markers, in the order of the text.
    pub(crate) comments: Vec<Span>,
    /// Whether a top-level block may be missing, because the text is broken or elided there.
    pub(crate) incomplete: bool,
    /// The blocks and objects that are not closed, by the offset at which they start.
    extents: FxHashMap<u32, Extent>,
}

/// A run of top-level blocks and attributes.
///
/// An expression that is elided or broken is the variable [`UNREAD`], and so is a tuple with items
/// left out.
#[derive(Debug)]
pub(crate) struct Chunk {
    /// Added to a span of `body`, this gives its place in the file.
    pub(crate) offset: usize,
    pub(crate) body: Body,
    /// Set when `body` is the inside of a resource whose header was not pasted.
    pub(crate) headless: Option<Span>,
}

/// The deepest nesting of blocks and expressions that is read.
const DEEPEST: usize = 64;

/// The name of the variable that stands for an expression that could not be read.
pub(crate) const UNREAD: &str = "_";

impl Parsed {
    /// How much the text shows of the block or object that has this span in the file.
    pub(crate) fn extent(&self, span: Span) -> Extent {
        self.extents.get(&span.start).copied().unwrap_or_default()
    }
}

/// Reads a `.tf`, `.tfvars` or lock file.
pub(crate) fn parse(sources: &Sources, id: FileId, mode: Mode) -> Parsed {
    let file = sources.file(id);
    let (text, segments) = match mode {
        Mode::Paste => markdown::segments(&file.text),
        Mode::Project => {
            (file.text.clone(), vec![Segment { range: 0..file.text.len(), is_foreign: false }])
        }
    };
    let mut mender = Mender::new(id, file, &text, mode);
    segments.iter().for_each(|segment| mender.segment(segment));
    mender.report_habits();
    mender.parsed.problems.sort_by_key(|problem| problem.span);
    mender.parsed
}

/// Reads a `.tf.json` or `.tfvars.json` file as plain data. A key is repeated for more blocks.
pub(crate) fn parse_json(sources: &Sources, file: FileId) -> Result<Value, Problem> {
    let place = |range| Span::new(file, range);
    let options = Options { syntax: kinds::JSON, dialect: Dialect::Repeating, place: &place };
    json::parse(&sources.file(file).text, options)
}

/// Reads the text of a template file or of a `.tf.json` string. Spans count from its start.
pub(crate) fn parse_template(text: &str) -> Option<Template> {
    parser::parse_template(text).ok()
}

/// Reads one expression. Spans count from its start.
pub(crate) fn parse_expression(text: &str) -> Option<Expression> {
    parser::parse_expr(text).ok()
}
