//! Puts each finding on the part or the link that it is about.

use vmsslint_api::{Concern, PartRole, Standing, build};
use vmsslint_source::Span;

use super::parts::Node;
use crate::field::Field;
use crate::locate::Locator;
use crate::model::ScaleSet;
use crate::rule::Place;
use crate::sighting::Sighting;

/// What is missing has no place in the text, so the names of the rules tell.
const ABOUT_MISSING: [(PartRole, &str); 3] =
    [(PartRole::HealthSignal, "health"), (PartRole::Subnet, "subnet"), (PartRole::Image, "image")];

pub(super) fn add<'a>(
    locator: Locator<'a>,
    set: &ScaleSet<'a>,
    nodes: &mut [Node<'a>],
    sightings: &[Sighting<'a>],
) {
    for sighting in sightings.iter().filter(|it| std::ptr::eq(it.inquiry.stack, set.stack)) {
        let Some((at, is_on_link)) = spot(sighting, nodes) else { continue };
        let place = locator.location(Place::Span(sighting.span), set.resource);
        let concern =
            build!(Concern { rule: sighting.inquiry.rule.name.into(), place, is_on_link });
        if !nodes[at].part.findings.contains(&concern) {
            nodes[at].part.findings.push(concern);
        }
    }
}

/// The index of a part, and whether its link is meant. `None` for a finding on something else.
fn spot<'a>(sighting: &Sighting<'a>, nodes: &[Node<'a>]) -> Option<(usize, bool)> {
    let subject = sighting.inquiry.subject?;
    let of = |resource| nodes.iter().position(|node| node.resource == Some(resource));
    let owner = of(subject).or_else(|| of(subject.parent()?))?;
    let is_about = |node: &Node<'a>| {
        let mut words = ABOUT_MISSING.iter().filter(|(role, _)| *role == node.part.role);
        node.part.standing == Standing::Missing
            && words.any(|(_, word)| sighting.inquiry.rule.name.contains(word))
    };
    if let Some(at) = nodes.iter().position(is_about).filter(|_| owner == 0) {
        return Some((at, false));
    }
    // The least text that holds the finding. A part comes before a link with the same text.
    let mut best = (u32::MAX, owner, false);
    for (at, node) in nodes.iter().enumerate() {
        for (field, is_link) in [(node.body, false), (node.link, true)] {
            match field.and_then(extent).filter(|span| span.contains(sighting.span)) {
                Some(span) if span.end - span.start < best.0 => {
                    best = (span.end - span.start, at, is_link);
                }
                _ => {}
            }
        }
    }
    Some((best.1, best.2))
}

fn extent(field: Field<'_>) -> Option<Span> {
    Some(field.place()?.whole())
}
