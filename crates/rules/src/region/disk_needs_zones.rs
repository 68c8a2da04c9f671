use super::region_of;
use crate::data::regions::Region;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-needs-zones",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The disk type needs availability zones.",
    explanation: "Zone-redundant disks exist only in regions with zones. In most of those \
        regions, Ultra and Premium v2 disks attach only to instances that are in a zone.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/disks-types",
        "https://learn.microsoft.com/azure/virtual-machines/disks-redundancy",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""location": "ukwest",
            "vm.storageProfile.osDisk.managedDisk.storageAccountType": "Premium_ZRS""#,
        ),
        Example::fails(Base::Arm, premium_v2!("")),
        Example::passes(Base::Arm, premium_v2!(r#", "zones": ["1"]"#)),
    ],
};

macro_rules! premium_v2 {
    ($more:literal) => {
        concat!(
            r#""vm.storageProfile.dataDisks": [{ "lun": 0, "createOption": "Empty", "diskSizeGB": 64,
              "caching": "None", "managedDisk": { "storageAccountType": "PremiumV2_LRS" } }]"#,
            $more
        )
    };
}

use premium_v2;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (storage, zones, region) = (set.vm.get("storageProfile"), set.get("zones"), region_of(set));
    // Azure's list of SKUs has zone-redundant disks in this region, which shows no zones.
    let lacks_redundancy = region.is(|it| it.zones == 0 && it.name != "northcentralus");
    let is_regional = !zones.is_set() & !set.get("placement").is_set();
    for disk in storage.get("dataDisks").items().chain([storage.get("osDisk")]) {
        let kind = disk.get("managedDisk.storageAccountType");
        let is_redundant = kind.is_one_of(&["Premium_ZRS", "StandardSSD_ZRS"]);
        out.when(is_redundant & lacks_redundancy & !set.is_live(), || {
            let local =
                if kind.is("Premium_ZRS").holds() { "Premium_LRS" } else { "StandardSSD_LRS" };
            Finding::at(
                kind,
                format!(
                    "{}, but the region has no zones, as of {}.",
                    kind.stated(),
                    Region::listed()
                ),
            )
            .related(set.get("location"), "The region is set here.")
            .help("Use a locally redundant disk, or a region with zones.")
            .fix(Fix::review(format!("Use `{local}`")).set(kind, local))
        });
        let is_zonal = kind.is_one_of(&["UltraSSD_LRS", "PremiumV2_LRS"]);
        out.when(is_zonal & is_regional & region.is(|it| it.zones > 0) & !set.is_live(), || {
            Finding::at(
                kind,
                format!("{}, which in most regions with zones needs {zones}.", kind.stated()),
            )
            .help("Put the scale set in a zone that offers this disk type.")
        });
    }
}
