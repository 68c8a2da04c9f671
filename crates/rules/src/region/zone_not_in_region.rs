use super::region_of;
use crate::data::regions::Region;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "zone-not-in-region",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The region does not have this availability zone.",
    explanation: "Some regions have no zones, and most others have three. Automatic zone \
        placement needs zones too.",
    errors: &[
        "LocationNotSupportAvailabilityZones",
        "does not support availability zones at location",
    ],
    sources: &["https://learn.microsoft.com/azure/reliability/regions-list"],
    check: Check::ScaleSet(check),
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
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if set.is_live() {
        return;
    }
    let (zones, location, region) = (set.get("zones"), set.get("location"), region_of(set));
    let lacking = |at: Field<'a>, what: &str| {
        Finding::at(
            at,
            format!("The region {} has {what}, as of {}.", location.shown(), Region::listed()),
        )
        .related(location, "The region is set here.")
    };
    out.when(zones.is_set() & region.is(|it| it.zones == 0), || {
        lacking(zones, "no availability zones")
            .help(format!("Remove {zones}, or use a region with zones."))
            .fix(
                Fix::review("Remove the zones")
                    .remove(zones)
                    .remove(set.get("properties.zoneBalance")),
            )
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
