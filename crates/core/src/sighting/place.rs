//! The text that a finding points at.

use vmsslint_source::{Origin, Sources, Span};

use crate::model::Resource;
use crate::rule::Place;

const LONGEST_UNDERLINE: usize = 1000;

/// What to underline. A field that is not written shows at the nearest thing that is.
pub(crate) fn underlined(
    sources: &Sources,
    place: Place<'_>,
    subject: Option<Resource<'_>>,
) -> Option<Span> {
    let field = match place {
        Place::Span(span) => return Some(span),
        Place::Field(field) => field,
    };
    let whole = subject.and_then(|subject| subject.model.origin()).map(|origin| origin.span);
    let origin = field.place().filter(|origin| Some(origin.span) != whole);
    origin.map(|origin| underline(sources, origin)).or(subject.map(|subject| subject.header))
}

/// Where the value at a place is written, if that is somewhere else.
pub(crate) fn source(place: Place<'_>) -> Option<&Origin> {
    let Place::Field(field) = place else { return None };
    field.origin().filter(|origin| origin.via.is_some()).map(Origin::root)
}

/// An attribute with its value, or only the name of anything large.
pub(crate) fn underline(sources: &Sources, origin: &Origin) -> Span {
    let text = sources.text(origin.span);
    let line = text.bytes().take(LONGEST_UNDERLINE).position(|byte| b"\r\n".contains(&byte));
    if !origin.syntax.is_block() && line.is_none() && text.len() < LONGEST_UNDERLINE {
        return origin.whole();
    }
    let length = text.floor_char_boundary(line.unwrap_or(LONGEST_UNDERLINE));
    origin.key.unwrap_or(Span { end: origin.span.start + length as u32, ..origin.span })
}
