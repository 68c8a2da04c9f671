use super::samples::upgrading_os;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-image-not-enrolled",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The marketplace image does not support automatic OS upgrades.",
    explanation: "Azure upgrades only the marketplace images on its supported list, and refuses \
        the setting for others. Azure adds to the list, so check the current one. Any image can \
        be upgraded if you publish it in a gallery.",
    errors: &["cannot be enabled on virtualMachineScaleSets configured with a Platform Image"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade",
        "https://github.com/MicrosoftDocs/azure-docs/issues/19623",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            upgrading_os!(
                "Linux",
                r#",
            "vm.storageProfile.imageReference": { "publisher": "Debian", "offer": "debian-12",
              "sku": "12-gen2" }"#
            ),
        ),
        Example::passes(Base::Arm, upgrading_os!("Linux", "")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (upgrade, reference) = (set.os_upgrade(), set.image.reference);
    if upgrade.is_true().is_no() {
        return;
    }
    let image = set.image.marketplace();
    let unlisted = image.is(|image| !image.is_listed_for_os_upgrade());
    out.when(upgrade.is_true() & unlisted, || {
        let sku = reference.get("sku");
        Finding::at(
            sku,
            format!(
                "{upgrade} is on, but the image {} is not on Azure's list of supported images.",
                sku.shown()
            ),
        )
        .related(upgrade, "This requires a supported image.")
        .help("Check the current list, or publish the image in a gallery.")
        .fix(Fix::no_os_upgrades(set))
        .yields_to("image-end-of-life")
    });
}
