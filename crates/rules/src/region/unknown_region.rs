use crate::data::regions::Region;
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "unknown-region",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The location is not an Azure region.",
    explanation: "Write the region's name, such as `westeurope`, or its display name, such as \
        `West Europe`. Regions of the US Government and China clouds are not checked.",
    errors: &[
        "LocationNotAvailableForResourceType",
        "LocationNotAvailableForResourceGroup",
        "was not found in the list of supported Azure Locations",
    ],
    sources: &["https://learn.microsoft.com/azure/reliability/regions-list"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"location = "west-europe""#),
        Example::fails(Base::Arm, r#""location": "us-east-2""#),
        Example::passes(Base::Linux, r#"location = "West Europe""#),
        Example::passes(Base::Linux, r#"location = "usgovvirginia""#),
    ],
};

/// How the regions of other clouds start. `local` is the default of Azure Stack Hub.
const OTHER_CLOUDS: [&str; 6] = ["usgov", "usdod", "usnat", "ussec", "china", "local"];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let location = set.get("location");
    // An unknown is nearly always the resource group's region, so it is not listed as undecided.
    if location.text().value().is_none() {
        return;
    }
    let is_unknown = |name: &str| {
        let plain = name.replace(' ', "").to_ascii_lowercase();
        Region::find(name).is_none() && !OTHER_CLOUDS.iter().any(|start| plain.starts_with(start))
    };
    out.when_known(
        location.text(),
        |name| is_unknown(name) && !set.is_live(),
        |name| {
            let meant = meant(name).filter(|_| !location.is_sensitive());
            Finding::at(
                location,
                format!("{} is not an Azure region, as of {}.", location.shown(), Region::listed()),
            )
            .help("List the regions with `az account list-locations`.")
            .fix(meant.map(|it| Fix::review(format!("Use `{it}`")).set(location, it)))
        },
    );
}

/// The region with the same letters, as in `us-east-2`, or else with a similar name.
fn meant(name: &str) -> Option<&'static str> {
    let plain: String =
        name.to_ascii_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let has_same_letters = |region: &&str| {
        region.len() == plain.len()
            && region.chars().all(|c| region.matches(c).count() == plain.matches(c).count())
    };
    let names = || Region::all().map(|region| region.name);
    let exact = Region::find(&plain).map(|region| region.name);
    exact.or_else(|| names().find(has_same_letters)).or_else(|| closest(&plain, names()))
}
