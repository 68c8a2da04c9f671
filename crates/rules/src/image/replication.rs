//! The regions that a gallery version is replicated to.

use vmsslint_source::{Change, Origin};

use crate::rule::prelude::*;
use crate::rule::region::same_region;

pub(super) fn target_regions(version: Resource<'_>) -> Field<'_> {
    version.get("properties.publishingProfile.targetRegions")
}

/// Adds a region to those that a gallery version is replicated to.
pub(super) fn replicating<'a>(version: Resource<'a>, location: Field<'a>) -> Option<Fix<'a>> {
    let region = location.text().value().filter(|_| !location.is_sensitive())?;
    let target = |region: New| New::object([("name", region), ("regionalReplicaCount", 1.into())]);
    let fix = Fix::review(format!("Replicate the version to {}", quoted(region)))
        .note("Each replica is billed as storage.");
    let list = target_regions(version);
    let home = version.get("location");
    // A list that is written out has to hold the version's own region too.
    if list.is_set().is_no() && !same_region(home, location).holds() {
        let home = New::Copy(home.origin()?.clone());
        return Some(fix.set(list, New::List(vec![target(home), target(region.into())])));
    }
    if let Some(names) = list_of_names(version).filter(|_| version.terraform.is_none()) {
        return Some(fix.change(Change::Append { to: names, item: region.into() }));
    }
    Some(fix.push(list, target(region.into())))
}

/// The list of names that a template's `copy` loop makes the target regions from.
fn list_of_names(version: Resource<'_>) -> Option<Origin> {
    let source = |region: Field<'_>| {
        let handed_on = region.get("name").origin()?.via.as_ref()?;
        let steps =
            std::iter::successors(Some(&handed_on.origin), |at| Some(&at.via.as_ref()?.origin));
        steps.last().cloned()
    };
    let regions = target_regions(version);
    let (first, last) = (source(regions.items().next()?)?, source(regions.items().last()?)?);
    version.stack.list_around(&first, &last)
}
