//! Changes that Azure or the provider refuses.

use vmsslint_preview::{Change, Outcome, Update, deployed_os_disk_gib};

use super::wording::*;
use crate::probe::samples::{COMPLETE, IN_POOL, balancer};
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "zone-removed",
        summary: "A zone cannot be removed from a scale set.",
        explanation: "Azure allows adding zones, but not removing one or making the scale set \
            regional again. Terraform replaces the scale set instead.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-configure-customer-selected-zones"
        )],
        check: on!(ZoneRemoved, refused),
        examples: &[
            Example::fails(Base::Arm, r#""zones": ["1"]"#).changed_from(TWO_ZONES),
            Example::fails(Base::Arm, "").changed_from(TWO_ZONES),
            Example::passes(Base::Arm, r#""zones": ["3", "2", "1"]"#).changed_from(TWO_ZONES),
        ],
        ..REFUSAL
    },
    Rule {
        name: "image-kind-changed",
        summary: "A scale set cannot switch between a marketplace image and a custom image.",
        explanation: "Azure accepts a new version of the image, or another image of the same kind. \
            Another kind of image needs a new scale set.",
        errors: &["The Image type for a Virtual Machine Scale Set may not be changed"],
        sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/89791"],
        check: on!(ImageKind, refused),
        examples: &[
            Example::fails(
                Base::Legacy,
                "storage_profile_image_reference {\n  id = data.azurerm_image.app.id\n}",
            )
            .changed_from(&Example::passes(Base::Legacy, "")),
            Example::fails(Base::Linux, CUSTOM_IMAGE).provider("~> 4.76").changed_from(LINUX),
            Example::fails(Base::Linux, "")
                .provider("~> 4.76")
                .changed_from(&Example::passes(Base::Linux, CUSTOM_IMAGE)),
            Example::fails(
                Base::Arm,
                r#""vm.storageProfile.imageReference": {
                  "publisher": null, "offer": null, "sku": null, "version": null,
                  "id": "[resourceId('Microsoft.Compute/images', 'app')]" }"#,
            )
            .changed_from(ARM),
            Example::passes(
                Base::Arm,
                r#""vm.storageProfile.imageReference.version": "22.04.202410020""#,
            )
            .changed_from(ARM),
        ],
        ..REFUSAL
    },
    Rule {
        name: "single-placement-group-restored",
        summary: "A scale set cannot go back to a single placement group.",
        explanation: "The setting can change from true to false, but not back. It is true by \
            default in Terraform, where deleting a `false` counts as changing it back.",
        errors: &[
            "single_placement_group … can not be set to",
            "single_placement_group … cannot be changed from `false` to `true`",
        ],
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups"
        )],
        check: on!(SinglePlacementGroup, refused),
        examples: &[
            Example::fails(Base::Linux, "")
                .changed_from(&Example::passes(Base::Linux, "single_placement_group = false")),
            Example::fails(Base::Arm, r#""properties.singlePlacementGroup": true"#).changed_from(
                &Example::passes(Base::Arm, r#""properties.singlePlacementGroup": false"#),
            ),
            Example::passes(Base::Linux, "single_placement_group = false").changed_from(LINUX),
        ],
        ..REFUSAL
    },
    Rule {
        name: "immutable-setting-changed",
        summary: "Some settings cannot be changed after the scale set is created.",
        explanation: "Azure refuses to change the orchestration mode, the number of fault domains, \
            the priority, the type of the OS disk and the type of an extension, among others. It \
            also refuses some changes of size and of load balancer. If no refusal is on record for \
            a setting, the finding is a warning.",
        errors: &["Changing property '…' is not allowed", "PropertyChangeNotAllowed"],
        sources: &[UPGRADE_GUIDE, "https://github.com/MicrosoftDocs/azure-docs/issues/108952"],
        check: on!(Immutable, |update, changes, finding| {
            let finding = refused(update, changes, finding);
            match changes[0].to.keys().last() {
                Some(&"type" | &"publisher") => finding.help("Give the extension a new name too."),
                _ => finding,
            }
        }),
        examples: &[
            Example::fails(
                Base::Arm,
                r#""vm.storageProfile.osDisk.managedDisk.storageAccountType": "Premium_LRS""#,
            )
            .changed_from(ARM),
            Example::fails(Base::Arm, r#""vm.osProfile.computerNamePrefix": "web""#)
                .changed_from(ARM),
            Example::passes(Base::Arm, r#""location": "West Europe""#).changed_from(ARM),
        ],
        ..REFUSAL
    },
    Rule {
        name: "image-outgrows-os-disk",
        summary: "A new image is larger than the OS disk that is deployed.",
        explanation: "When the image changes, the provider sends the current OS disk size, even if \
            `disk_size_gb` changes too. Azure refuses a disk that is smaller than its image. \
            Enlarge the disk first, in a separate apply.",
        errors: &[
            "The specified disk size … is smaller than the size of the corresponding disk in the \
             VM image",
        ],
        sources: &[azurerm!("pull/20224")],
        check: on!(ImageOutgrowsDisk, enlarging),
        examples: &[
            Example::fails(Base::Linux, LARGE)
                .beside(IMAGES)
                .changed_from(&Example::passes(Base::Linux, SMALL).beside(IMAGES)),
            Example::passes(Base::Linux, SMALL)
                .beside(IMAGES)
                .changed_from(&Example::passes(Base::Linux, LARGE).beside(IMAGES)),
        ],
        ..REFUSAL
    },
    Rule {
        name: "disk-change-drops-image-reference",
        summary: "Before azurerm 2.26.0, a disk change fails on a scale set with a custom image.",
        explanation: "These releases send the changed disks without the image reference, and Azure \
            refuses the update. Creating the scale set works, so the failure appears only when a \
            disk is first added, removed or changed. Until then, this is a warning.",
        errors: &["Required parameter 'imageReference' is missing (null)"],
        sources: &[
            azurerm!("issues/7957"),
            "https://github.com/Azure/azure-rest-api-specs/issues/10322",
        ],
        check: Check::Update(check_image_reference),
        examples: &[
            Example::fails(Base::Linux, CUSTOM_IMAGE).provider("~> 2.20.0"),
            Example::fails(
                Base::Linux,
                r#"
                source_image_id        = data.azurerm_image.app.id
                source_image_reference = null
                data_disk {
                  lun                  = 0
                  caching              = "ReadOnly"
                  disk_size_gb         = 64
                  storage_account_type = "Standard_LRS"
                }"#,
            )
            .provider("~> 2.20.0")
            .changed_from(&Example::passes(Base::Linux, CUSTOM_IMAGE).provider("~> 2.20.0")),
            Example::passes(Base::Linux, CUSTOM_IMAGE).provider("2.26.0"),
            Example::passes(Base::Linux, "").provider("~> 2.20.0"),
        ],
        ..REFUSAL
    },
    Rule {
        name: "probe-rule-removed",
        summary: "The load balancer rule that uses a scale set's health probe cannot be removed.",
        explanation: "Azure refuses to remove a rule while a scale set uses that rule's probe as \
            its health probe. Renaming the rule also removes it, and `depends_on` does not help.",
        errors: &["CannotRemoveRuleUsedByProbeUsedByVMSS"],
        sources: &[azurerm!("issues/4769")],
        check: on!(ProbeRuleRemoved, |update, changes, finding| {
            let probe = update.set.health_probe();
            finding
                .related(probe, "The scale set uses the rule's probe as its health probe.")
                .help(format!(
                    "Keep the rule and its name. Or add a second rule with its own probe, point \
                     {probe} at the new probe, and remove the old rule in a later step."
                ))
                .fix(update.reverting(changes))
        }),
        examples: &[
            Example::fails(Base::Linux, IN_POOL).beside(balancer!("web")).changed_from(PROBED),
            Example::passes(Base::Linux, IN_POOL).beside(COMPLETE).changed_from(PROBED),
        ],
        ..REFUSAL
    },
    Rule {
        name: "change-fails-in-provider",
        summary: "The provider refuses the change, or crashes on it.",
        explanation: "Some of the provider's checks and bugs affect only updates. The same \
            configuration would create a new scale set successfully, and the plan looks fine.",
        errors: &["cannot be changed for when `upgrade_mode`"],
        sources: &[LINUX_CODE, azurerm!("pull/13335")],
        check: on!(ProviderFails, |update, changes, finding| {
            let help = match changes[0].mended {
                Some(release) => format!("Upgrade to azurerm {release} or later first."),
                None => SIDE_BY_SIDE.into(),
            };
            finding.help(help).fix(raising(update, changes[0])).fix(update.reverting(changes))
        }),
        examples: &[
            Example::fails(
                Base::Windows,
                "upgrade_mode = \"Automatic\"\nenable_automatic_updates = false",
            )
            .changed_from(&Example::passes(Base::Windows, r#"upgrade_mode = "Automatic""#)),
            Example::passes(Base::Windows, "enable_automatic_updates = false")
                .changed_from(&Example::passes(Base::Windows, "")),
        ],
        ..REFUSAL
    },
];

const TWO_ZONES: &Example = &Example::passes(Base::Arm, r#""zones": ["1", "2"]"#);
const PROBED: &Example = &Example::passes(Base::Linux, IN_POOL).beside(COMPLETE);
const SMALL: &str =
    "source_image_id = azurerm_image.this[\"small\"].id\nsource_image_reference = null";
const LARGE: &str =
    "source_image_id = azurerm_image.this[\"large\"].id\nsource_image_reference = null";
const IMAGES: &str = r#"
    resource "azurerm_image" "this" {
      for_each            = { small = 30, large = 64 }
      name                = each.key
      resource_group_name = "example"
      location            = "westeurope"
      hyper_v_generation  = "V2"

      os_disk {
        os_type      = "Linux"
        os_state     = "Generalized"
        blob_uri     = "https://example.blob.core.windows.net/vhds/${each.key}.vhd"
        storage_type = "Standard_LRS"
        size_gb      = each.value
      }
    }"#;

fn enlarging<'a>(
    update: &Update<'a>,
    changes: &[&Change<'a>],
    finding: Finding<'a>,
) -> Finding<'a> {
    let size = update.set.vm.get("storageProfile.osDisk.diskSizeGB");
    let needed = update.set.image.os_disk_gib().value().unwrap_or_default();
    let deployed = deployed_os_disk_gib(&update.old).value().unwrap_or_default();
    let grow = Fix::review("Enlarge the disk first").note("Apply this, and then change the image.");
    let grow = if size.is_written() { grow } else { grow.set(size, needed) };
    let help = format!(
        "The disk has {deployed} GB and the image needs {needed} GB. Set {size} to {needed} \
                 with the old image and apply that, then change the image."
    );
    finding.help(help).fix(update.reverting(changes).map(|revert| grow.and(revert)))
}

fn check_image_reference<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    const HELP: &str = "Upgrade to azurerm 2.26.0 or later before you change a disk.";
    let (set, mended) = (&update.set, v(2, 26, 0));
    let is_affected = |tf: &Azurerm<'a>| tf.is_linux_or_windows() && tf.release < mended;
    let Some(tf) = set.azurerm.filter(is_affected) else { return };
    report(update, Outcome::ImageReferenceMissing, out, |update, changes, finding| {
        finding.help(HELP).fix(raising(update, changes[0]))
    });
    let is_told = [Outcome::ImageReferenceMissing, Outcome::Destroys]
        .into_iter()
        .any(|outcome| update.with(outcome).next().is_some());
    let image = tf.get("source_image_id");
    out.when(image.is_set() & !is_told, || {
        let message = format!(
            "Any change to `os_disk` or `data_disk` will fail: before {mended}, azurerm leaves \
             `imageReference` out of the update, and Azure needs it for {image}."
        );
        Finding::at(image, message)
            .severity(Severity::Warning)
            .help(HELP)
            .fix(Fix::raising_provider(set.resource, tf, mended))
    });
}
