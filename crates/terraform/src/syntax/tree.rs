//! Hands mended text to the parser, and explains what it still refuses.

use std::borrow::Cow;
use std::ops::Range;

use hcl::edit::Span as _;
use hcl::edit::parser::{self, Error};
use hcl::edit::structure::Body;
use vmsslint_source::{Extent, Problem, ProblemKind};

use super::Chunk;
use super::mender::Mender;
use super::outline::Item;
use super::strings;
use super::token::cover;

/// Each graft is parsed behind as many spaces as there is text before it in its chunk.
const MOST_GRAFTS: usize = 100;

/// A block whose braces are missing or misplaced. There is no room to put that right, so it is
/// parsed as an empty block of its full length, and its inside is parsed apart.
pub(super) struct Graft {
    pub(super) block: Range<usize>,
    pub(super) inside: Range<usize>,
    pub(super) grafts: Vec<Graft>,
}

impl Mender<'_> {
    /// Reads a run of top-level items.
    pub(super) fn chunk(&mut self, items: &[Item<'_>], is_headless: bool) {
        let (Some(first), Some(last)) = (items.first(), items.last()) else { return };
        let range = first.tokens[0].start()..cover(last.tokens).end;
        self.values.clear();
        let grafts = self.items(items, None).grafts;
        let parse = |mender: &mut Self| mender.body(range.start, range.clone(), &grafts, &mut 0);
        // The parser stops at its first error, so after one each value is tried alone.
        let body = parse(self).or_else(|_| {
            self.drop_broken_values();
            parse(self)
        });
        match body {
            Ok(mut body) => {
                strings::mend_body(&mut body, &as_text(&self.copy[range.clone()]));
                let headless = is_headless.then(|| self.span(range.clone()));
                self.parsed.chunks.push(Chunk { offset: range.start, body, headless });
            }
            Err(error) => {
                self.parser_error(&error, range);
                self.mark(None, Extent::Partial);
            }
        }
    }

    /// Parses a range, with spans that count from `offset`.
    fn body(
        &mut self,
        offset: usize,
        range: Range<usize>,
        grafts: &[Graft],
        count: &mut usize,
    ) -> Result<Body, Error> {
        let mut text = vec![b' '; range.start - offset];
        text.extend_from_slice(&self.copy[range]);
        for graft in grafts {
            text[graft.inside.start - offset..graft.inside.end - offset].fill(b' ');
            text[graft.block.end - offset - 1] = b'}';
        }
        let mut body = parser::parse_body(&as_text(&text))?;
        for graft in grafts {
            *count += 1;
            if *count > MOST_GRAFTS {
                self.mark(Some(graft.block.start), Extent::Partial);
                continue;
            }
            let inside = self.body(offset, graft.inside.clone(), &graft.grafts, count)?;
            attach(&mut body, graft.block.end - offset, graft.inside.start - offset, inside);
        }
        Ok(body)
    }

    fn drop_broken_values(&mut self) {
        for (range, owner) in std::mem::take(&mut self.values) {
            let text = as_text(&self.copy[range.clone()]);
            if let Err(error) = parser::parse_expr(text.trim_end()) {
                self.parser_error(&error, range.clone());
                self.unread(range);
                self.mark(owner, Extent::Partial);
            }
        }
    }

    fn parser_error(&mut self, error: &Error, range: Range<usize>) {
        let start = self.text.floor_char_boundary(range.start + error.location().offset());
        let place = start..self.text.ceil_char_boundary(start + 1);
        let cause = error.message().strip_prefix("invalid ").unwrap_or_default();
        let message = match cause.split(';').next().unwrap_or_default() {
            "nesting depth" => return self.too_deep(place),
            "binary operation" => {
                let message = "This expression has more than 128 operators, and is not evaluated.";
                let problem = Problem::new(ProblemKind::Budget, self.span(place), message);
                return self.parsed.problems.push(problem);
            }
            "escape sequence" => "This escape sequence is not valid. Write a backslash as `\\\\`.",
            label if label.starts_with("unicode") => {
                "`\\u` needs four hexadecimal digits, and `\\U` eight. A backslash in a string is \
                 written `\\\\`."
            }
            _ if self.text[start..].starts_with('\'') => "Strings must be in double quotes.",
            _ if self.text[start..].starts_with(';') => {
                "An argument must not end with a semicolon."
            }
            _ if self.text[start..].starts_with("${") => {
                "`${` works only inside a string. Elsewhere, write the expression without it."
            }
            "object item" => "The entries of an object need a comma or a new line between them.",
            "object value assignment" => "An object key must be followed by `=`.",
            "traversal operator" => "A name must follow the dot.",
            "expression" => "A value is expected here. Text must be in double quotes.",
            _ => "This is not expected here. Is a comma, an operator or a quote missing?",
        };
        self.error(place, message);
    }
}

/// Mended text is nearly always valid, which the strict check finds out much sooner.
fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Gives `inside` to the innermost block that spans from before `start` to `end`.
fn attach(body: &mut Body, end: usize, start: usize, inside: Body) {
    let holds = |span: Range<usize>| span.start < start && end <= span.end;
    let Some(block) = body.blocks_mut().find(|block| block.span().is_some_and(holds)) else {
        return;
    };
    if block.span().is_some_and(|span| span.end == end) {
        block.body = inside;
    } else {
        attach(&mut block.body, end, start, inside);
    }
}
