use super::kinds::{is_tunable, storage_type};
use super::samples::data_disk;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-performance-not-tunable",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "IOPS and throughput can be set only on Ultra and Premium v2 disks.",
    explanation: "The provider checks whether the Ultra SSD capability is on, instead of checking \
        the disk type. It accepts these settings on Premium v2 disks only from 3.56.0.",
    errors: &[
        "_read_write` can only be set when `storage_account_type` is set to",
        "only available for UltraSSD disks",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/21530",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            data_disk!(
                r#""managedDisk.storageAccountType": "Premium_LRS", "diskIOPSReadWrite": 5000"#
            ),
        ),
        Example::passes(
            Base::Arm,
            data_disk!(
                r#""managedDisk.storageAccountType": "PremiumV2_LRS", "diskIOPSReadWrite": 5000"#
            ),
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_capable = set.get("properties.additionalCapabilities.ultraSSDEnabled").is_true();
    let fixed_in = v(3, 56, 0);
    for disk in set
        .vm
        .get("storageProfile.dataDisks")
        .items()
        .filter(|_| !set.is_live() && !set.is_planned())
    {
        let kind = storage_type(disk);
        for rate in [disk.get("diskIOPSReadWrite"), disk.get("diskMBpsReadWrite")] {
            let is_given = rate.number().is(|rate| rate > 0.0);
            let refused = (!is_capable & set.provider_is_witness()) | Truth::PROBABLY;
            out.when(is_given & !is_tunable(disk) & refused, || {
                Finding::at(
                    rate,
                    format!(
                        "{rate} is only for Ultra and Premium v2 disks, but {}.",
                        kind.stated()
                    ),
                )
                .help("Remove it, or use one of those types.")
                .fix(Fix::review("Remove the setting").remove(rate))
            });
            let Some(tf) = set.azurerm else { continue };
            out.when(
                is_given & kind.is("PremiumV2_LRS") & !is_capable & tf.release_in(..fixed_in),
                || {
                    Finding::at(
                        rate,
                        format!(
                            "Before azurerm {fixed_in} the provider refuses {rate} on a Premium \
                             v2 disk."
                        ),
                    )
                    .mended_in(fixed_in, set, tf)
                },
            );
        }
    }
}
