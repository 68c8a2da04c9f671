//! The name of the region, and the disks that need its zones.

use crate::data::regions::Region;
use crate::rule::region::plain;
use crate::rule::row::prelude::*;
use crate::suggest::closest;

pub(super) const RULES: &[Rule] = &[UNKNOWN_REGION, DISK_NEEDS_ZONES];

const UNKNOWN_REGION: Rule = Rule {
    name: "unknown-region",
    summary: "The location is not an Azure region.",
    explanation: "Write the region's name, such as `westeurope`, or its display name, such as \
        `West Europe`. Regions of the US Government and China clouds are not checked.",
    errors: &[
        "LocationNotAvailableForResourceType",
        "LocationNotAvailableForResourceGroup",
        "was not found in the list of supported Azure Locations",
    ],
    sources: &[learn!("reliability/regions-list")],
    examples: &[
        Example::fails(Base::Arm, r#""location": "us-east-2""#),
        Example::passes(Base::Linux, r#"location = "West Europe""#),
        Example::passes(Base::Linux, r#"location = "usgovvirginia""#),
    ],
    ..Rule::of(&[when(&[not(LIVE)])
        // An unknown is nearly always the resource group's region.
        .allows(form("location", &REGION).if_known())
        .says("{it value} is not an Azure region, as of {the date}.")
        .help("List the regions with `az account list-locations`.")
        .fixes(&[review("Use {new}").correct("it", meant)])])
};

const DISK_NEEDS_ZONES: Rule = Rule {
    name: "disk-needs-zones",
    summary: "The disk type needs availability zones.",
    explanation: "Zone-redundant disks exist only in regions with zones. In most of those regions, \
        Ultra and Premium v2 disks attach only to instances that are in a zone.",
    sources: &[learn!("virtual-machines/disks-types"), learn!("virtual-machines/disks-redundancy")],
    examples: &[Example::passes(
        Base::Arm,
        r#""zones": ["1"], "vm.storageProfile.dataDisks.0": { "lun": 0, "createOption": "Empty",
          "diskSizeGB": 64, "managedDisk.storageAccountType": "PremiumV2_LRS" }"#,
    )],
    ..Rule::of(&[
        DISK.when(&[is(KIND, "Premium_ZRS|StandardSSD_ZRS"), not(LIVE)])
            .forbids(form("location", &WITHOUT_REDUNDANCY).noted("The region is set here."))
            .at("1")
            .says("{1 is}, but the region has no zones, as of {the date}.")
            .help("Use a locally redundant disk, or a region with zones.")
            .fixes(&[review("Use {new}").correct("1", |kind| {
                Some(
                    if kind.starts_with(['P', 'p']) { "Premium_LRS" } else { "StandardSSD_LRS" }
                        .into(),
                )
            })]),
        DISK.when(&[
            is(KIND, "PremiumV2_LRS|UltraSSD_LRS"),
            lacks("zones"),
            lacks("placement"),
            not(LIVE),
        ])
        .forbids(form("location", &WITH_ZONES).unrelated())
        .says("{1 is}, which in most regions with zones needs {2}.")
        .help("Put the scale set in a zone that offers this disk type."),
    ])
};

const KIND: &str = ".managedDisk.storageAccountType";

/// How the regions of other clouds start. `local` is the default of Azure Stack Hub.
const OTHER_CLOUDS: [&str; 6] = ["usgov", "usdod", "usnat", "ussec", "china", "local"];

const REGION: Form = Form {
    name: "a region",
    fits: |name| {
        Region::find(name).is_some() || OTHER_CLOUDS.iter().any(|it| plain(name).starts_with(it))
    },
    good: "westeurope",
    bad: "west-europe",
};

const WITH_ZONES: Form = Form {
    fits: |name| Region::find(name).is_some_and(|it| it.zones > 0),
    bad: "ukwest",
    ..REGION
};

// Azure's list of SKUs has zone-redundant disks in one region that shows no zones.
const WITHOUT_REDUNDANCY: Form = Form {
    fits: |name| Region::find(name).is_some_and(|it| it.zones == 0 && it.name != "northcentralus"),
    good: "ukwest",
    ..REGION
};

/// The region with the same letters, as in `us-east-2`, or else with a similar name.
fn meant(name: &str) -> Option<String> {
    let plain: String =
        name.to_ascii_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let has_same_letters = |region: &&str| {
        region.len() == plain.len()
            && region.chars().all(|c| region.matches(c).count() == plain.matches(c).count())
    };
    let names = || Region::all().map(|region| region.name);
    let exact = Region::find(&plain).map(|region| region.name);
    let meant = exact.or_else(|| names().find(has_same_letters));
    meant.or_else(|| closest(&plain, names())).map(str::to_owned)
}
