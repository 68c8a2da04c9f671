//! Finds the references in a text, such as `a.b[0].c`.

use std::ops::Range;

use crate::syntax::lexer::lex;
use crate::syntax::token::{Bracket, Kind, Token, closer};

/// No index has more tokens. The bound keeps brackets that never close cheap.
const LONGEST_INDEX: usize = 200;

/// One name of a reference, with the indices and splats after it.
#[derive(Clone, Debug)]
pub struct Segment {
    pub name: Range<usize>,
    pub indices: Range<usize>,
}

/// Every reference, in the order of the text. Those inside an index follow the one around them.
pub fn traversals(text: &str) -> Vec<Vec<Segment>> {
    let tokens = lex(text).tokens;
    (0..tokens.len()).filter_map(|at| traversal_at(text, &tokens, at)).collect()
}

/// The text with every `root.member` replaced.
pub fn substituted(text: &str, root: &str, members: &[(&str, &str)]) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for traversal in traversals(text) {
        let [first, second, ..] = &traversal[..] else { continue };
        let is_it = |(member, _): &&(&str, &str)| **member == text[second.name.clone()];
        let is_root = text[first.name.start..first.indices.end] == *root;
        if let Some((_, with)) = members.iter().find(is_it).filter(|_| is_root) {
            result = result + &text[done..first.name.start] + with;
            done = second.name.end;
        }
    }
    result + &text[done..]
}

/// The text with the edits that `edit` gives for its references. Those inside an edit are skipped.
pub fn replaced<E>(
    text: &str,
    mut edit: impl FnMut(&[Segment]) -> Result<Option<(Range<usize>, String)>, E>,
) -> Result<String, E> {
    let (mut result, mut done) = (String::new(), 0);
    for traversal in traversals(text) {
        if traversal[0].name.start >= done
            && let Some((range, with)) = edit(&traversal)?
        {
            result = result + &text[done..range.start] + &with;
            done = range.end;
        }
    }
    Ok(result + &text[done..])
}

/// What a reference names within its module, such as `local.a` or `data.a_b.c`, and the rest.
pub fn address<'s>(text: &str, segments: &'s [Segment]) -> Option<(String, &'s [Segment])> {
    let name = |segment: &Segment| &text[segment.name.clone()];
    let length = if ["data", "ephemeral"].contains(&name(segments.first()?)) { 3 } else { 2 };
    let (own, rest) = segments.split_at_checked(length)?;
    Some((own.iter().map(name).collect::<Vec<_>>().join("."), rest))
}

pub(super) fn traversal_at(text: &str, tokens: &[Token], at: usize) -> Option<Vec<Segment>> {
    let is = |token: &Token, sign: &str| text[token.range()] == *sign;
    let segment = |word: Token| Segment { name: word.range(), indices: word.end()..word.end() };
    if tokens[at].kind != Kind::Word || tokens[..at].last().is_some_and(|token| is(token, ".")) {
        return None;
    }
    let mut segments = vec![segment(tokens[at])];
    let mut rest = &tokens[at + 1..];
    loop {
        let end = segments.last()?.indices.end;
        let length = match rest {
            [dot, word, ..] if is(dot, ".") && word.kind == Kind::Word => {
                segments.push(segment(*word));
                2
            }
            [dot, index, ..] if is(dot, ".") && (index.kind == Kind::Number || is(index, "*")) => 2,
            [open, ..] if open.kind == Kind::Open(Bracket::Square) && open.start() == end => {
                closer(&rest[..rest.len().min(LONGEST_INDEX)]).map_or(0, |close| close + 1)
            }
            _ => 0,
        };
        let Some(last) = rest[..length].last() else { return Some(segments) };
        segments.last_mut()?.indices.end = last.end();
        rest = &rest[length..];
    }
}
