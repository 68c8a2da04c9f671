use super::region_of;
use crate::data::regions::{Offer, Region};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-not-in-region",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The region does not offer the VM size, or not in enough zones.",
    explanation: "The data is by series, and is what Azure offered one subscription. Yours may be \
        offered more or less. Each subscription numbers the zones in its own way, so only their \
        count is compared.",
    errors: &["The requested VM size … is not available in the current region"],
    sources: &[
        "https://learn.microsoft.com/azure/azure-resource-manager/troubleshooting/error-sku-not-available",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, "location = \"ukwest\"\nsku = \"Standard_HB120rs_v3\""),
        Example::fails(
            Base::Arm,
            r#""location": "northeurope", "zones": ["1", "2", "3"], "sku.name": "Standard_D2s_v6""#,
        ),
        Example::passes(Base::Linux, "location = \"ukwest\""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // Most templates leave the region to the deployment, which is not worth asking about.
    let (location, zones, region) = (set.get("location"), set.get("zones"), region_of(set));
    if set.is_live() || region.value().is_none() {
        return;
    }
    for (name, size) in set.sizes() {
        let offer = region.zip(size).look_up(|(region, size)| region.offer(size));
        let lacking = |extent: &str| {
            let (place, month) = (location.shown(), Region::surveyed());
            Finding::at(
                name,
                format!("As of {month}, the size {} is {extent} {place}.", name.shown()),
            )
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
