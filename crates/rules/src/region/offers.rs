//! The zones and the sizes that a region has.

use crate::data::regions::{Offer, Region};
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[ZONE_NOT_IN_REGION, SIZE_NOT_IN_REGION];

const ZONE_NOT_IN_REGION: Rule = Rule {
    name: "zone-not-in-region",
    summary: "The region does not have this availability zone.",
    explanation: "Some regions have no zones, and most others have three. Automatic zone placement \
        needs zones too.",
    errors: &[
        "LocationNotSupportAvailabilityZones",
        "does not support availability zones at location",
    ],
    sources: &[learn!("reliability/regions-list")],
    examples: &[
        Example::fails(Base::Linux, "location = \"ukwest\"\nzones = [\"1\", \"2\"]"),
        Example::fails(Base::Arm, r#""zones": ["1", "4"]"#),
        Example::fails(
            Base::ArmFlexible,
            r#""apiVersion": "2026-03-01", "location": "ukwest",
            "placement.zonePlacementPolicy": "Auto""#,
        ),
        Example::passes(Base::Linux, r#"zones = ["1", "3"]"#),
    ],
    ..Rule::warning(Check::ScaleSet(check_zones))
};

fn check_zones<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.is_live() {
        return;
    }
    let (zones, location, region) = (set.get("zones"), set.get("location"), region_of(set));
    let lacking = |at: Field<'a>, what: &str| {
        let (name, date) = (location.shown(), Region::listed());
        Finding::at(at, format!("The region {name} has {what}, as of {date}."))
            .related(location, "The region is set here.")
    };
    out.when(zones.is_set() & region.is(|it| it.zones == 0), || {
        let fix = Fix::review("Remove the zones").remove(zones);
        lacking(zones, "no availability zones")
            .help(format!("Remove {zones}, or use a region with zones."))
            .fix(fix.remove(set.get("properties.zoneBalance")))
    });
    let policy = set.get("placement.zonePlacementPolicy");
    out.when(policy.is("Auto") & region.is(|it| it.zones == 0), || {
        lacking(policy, "no availability zones")
            .help(format!("Remove {policy}, or use a region with zones."))
    });
    for zone in zones.items() {
        let is_beyond =
            |(zone, region): (f64, Region)| region.zones > 0 && zone > region.zones.into();
        out.when(zone.number().zip(region).is(is_beyond), || {
            lacking(zone, &format!("no zone {}", zone.shown()))
                .help("Use zones 1 to 3.")
                .yields_on(zone, "invalid-zone")
        });
    }
}

const SIZE_NOT_IN_REGION: Rule = Rule {
    name: "size-not-in-region",
    summary: "The region does not offer the VM size, or not in enough zones.",
    explanation: "The data is by series, and is what Azure offered one subscription. Yours may be \
        offered more or less. Each subscription numbers the zones in its own way, so only their \
        count is compared.",
    errors: &["The requested VM size … is not available in the current region"],
    sources: &[learn!("azure-resource-manager/troubleshooting/error-sku-not-available")],
    examples: &[
        Example::fails(Base::Linux, "location = \"ukwest\"\nsku = \"Standard_HB120rs_v3\""),
        Example::fails(
            Base::Arm,
            r#""location": "northeurope", "zones": ["1", "2", "3"], "sku.name": "Standard_D2s_v6""#,
        ),
        Example::passes(Base::Linux, "location = \"ukwest\""),
    ],
    ..Rule::warning(Check::ScaleSet(check_sizes))
};

fn check_sizes<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // Most templates leave the region to the deployment, which is not worth asking about.
    let (location, zones, region) = (set.get("location"), set.get("zones"), region_of(set));
    if set.is_live() || region.value().is_none() {
        return;
    }
    for (name, size) in set.sizes() {
        let offer = region.zip(size).look_up(|(region, size)| region.offer(size));
        let lacking = |extent: &str| {
            let (size, place, month) = (name.shown(), location.shown(), Region::surveyed());
            Finding::at(name, format!("As of {month}, the size {size} is {extent} {place}."))
            .related(location, "The region is set here.")
            .help("See what your subscription is offered with `az vm list-skus --location REGION`.")
            .yields_on(name, "size-retired")
        };
        out.when(offer.is(|offer| offer == Offer::None), || lacking("not offered in"));
        let offered = offer.map(|offer| match offer {
            Offer::InZones(count) => usize::from(count),
            Offer::None => usize::MAX,
        });
        let is_short = |(offered, wanted): (usize, usize)| offered < wanted;
        out.when_known(offered.zip(zones.count()), is_short, |(offered, _)| {
            lacking(&format!("offered in {offered} of the zones of"))
                .related(zones, "These are more zones.")
                .yields_to("zone-not-in-region")
        });
    }
}

/// The region of a scale set. One that the data lacks is unknown.
fn region_of<'a>(set: &ScaleSet<'a>) -> Known<'a, Region> {
    set.get("location").text().look_up(Region::find)
}
