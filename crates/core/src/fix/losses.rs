//! What an edit takes out of the text for good: expressions and comments.

use vmsslint_source::{Change, Edit, New, Origin, Sources, Span};

use crate::formats::FRONTENDS;

/// Whether a change puts a fixed value, or nothing, where a value is computed.
pub(super) fn drops_an_expression(sources: &Sources, changes: &[Change]) -> bool {
    let is_copied = |gone: &Origin| {
        let mut parts = changes.iter().filter_map(Change::value).flat_map(New::parts);
        parts.any(|part| matches!(part, New::Copy(it) if gone.span.contains(it.span)))
    };
    changes.iter().any(|change| match change {
        Change::Replace { at, with } if with.is_literal() => !is_literal(sources, at),
        Change::Remove { at } => !is_literal(sources, at) && !is_copied(at),
        _ => false,
    })
}

pub(super) fn is_literal(sources: &Sources, origin: &Origin) -> bool {
    FRONTENDS.speller(origin.syntax).is_none_or(|it| it.is_literal(sources, origin))
}

/// `comments` are in text order.
pub(super) fn drops_a_comment(sources: &Sources, comments: &[Span], edits: &[Edit]) -> bool {
    let is_kept = |comment: &Span| {
        let mut lines = sources.text(*comment).lines().map(str::trim);
        lines.all(|line| edits.iter().any(|edit| edit.text.contains(line)))
    };
    edits.iter().any(|edit| {
        let first = comments.partition_point(|comment| *comment < Span { end: 0, ..edit.span });
        !comments[first..].iter().take_while(|it| edit.span.contains(**it)).all(is_kept)
    })
}
