//! Lines up equals signs and trailing comments as `terraform fmt` does.
//!
//! Each is aligned over a run of lines that all have one. An equals sign counts only if the
//! brackets after it close on its line, and a heredoc is part of the line that opens it.

use std::ops::Range;

use crate::syntax::lexer::lex;
use crate::syntax::token::{Bracket, Kind, Token};

/// A run of spaces, and how many it should be.
pub(super) type Gap = (Range<usize>, usize);

struct Line {
    start: usize,
    equals: Option<usize>,
    /// The equals sign of a value that goes on in the next line. It is aligned with nothing.
    opener: Option<usize>,
    comment: Option<usize>,
}

/// The gaps that have to change, in the order of the text.
pub(super) fn gaps(text: &str) -> Vec<Gap> {
    let lines = lines(text);
    let mut gaps = Vec::new();
    let mut growth = vec![0; lines.len()];
    type Cell = fn(&Line) -> Option<usize>;
    let columns: [(Cell, usize); 3] = [
        (|line| line.opener, 1),
        (|line| line.equals, usize::MAX),
        (|line| line.comment, usize::MAX),
    ];
    for (cell, longest_run) in columns {
        let cells: Vec<_> = (lines.iter().enumerate())
            .map(|(index, line)| {
                let end = cell(line)?;
                let lead = text[line.start..end].trim_end_matches([' ', '\t']);
                let width = lead.chars().count() as isize + growth[index];
                Some((index, line.start + lead.len()..end, width))
            })
            .collect();
        for run in cells.split(Option::is_none).flat_map(|run| run.chunks(longest_run)) {
            let widest = run.iter().flatten().map(|(_, _, width)| *width).max().unwrap_or(0);
            for (index, gap, width) in run.iter().flatten() {
                let wanted = widest - width + 1;
                growth[*index] += wanted - gap.len() as isize;
                if gap.len() != wanted as usize {
                    gaps.push((gap.clone(), wanted as usize));
                }
            }
        }
    }
    gaps.sort_by_key(|(gap, _)| gap.start);
    gaps
}

pub(crate) fn aligned(text: &str) -> String {
    let mut result = String::new();
    let mut done = 0;
    for (gap, width) in gaps(text) {
        result.push_str(&text[done..gap.start]);
        result.push_str(&" ".repeat(width));
        done = gap.end;
    }
    result + &text[done..]
}

/// Whether a line is aligned with its neighbours.
pub(super) fn takes_part(line: &str) -> bool {
    lines(line).first().is_some_and(|line| line.equals.is_some() || line.comment.is_some())
}

fn lines(text: &str) -> Vec<Line> {
    let lexed = lex(text);
    let mut start = 0;
    let lines = lexed.tokens.split_inclusive(|token| token.kind == Kind::Newline).map(|tokens| {
        let (code, end, next) = match tokens {
            [code @ .., last] if last.kind == Kind::Newline => (code, last.start(), last.end()),
            _ => (tokens, text.len(), text.len()),
        };
        let comments = &lexed.comments[..lexed.comments.partition_point(|c| c.start < end)];
        let comment = comments.last().map(|comment| comment.start).filter(|&comment| {
            code.last().is_some_and(|last| last.end() <= comment)
                && !text[comment..].starts_with("/*")
        });
        let sign = code.iter().position(|token| token.kind == Kind::Equals).filter(|&at| at > 0);
        let at = sign.map(|sign| code[sign].start());
        let opens = sign.is_some_and(|sign| leaves_open(&code[sign..]));
        let (equals, opener) = if opens { (None, at) } else { (at, None) };
        Line { start: std::mem::replace(&mut start, next), equals, opener, comment }
    });
    lines.collect()
}

fn leaves_open(value: &[Token]) -> bool {
    let value = value.iter().take_while(|token| token.kind != Kind::Open(Bracket::Heredoc));
    value.map(|token| token.nesting()).sum::<isize>() != 0
}
