//! The named conditions that rows of several families share.

use super::condition::*;
use crate::data::Generation;
use crate::duration;
use crate::model::{Azurerm, ImageSource, Os, ScaleSet};

const MODE: &str = "properties.orchestrationMode";
const AS_FLEXIBLE: &str = r#""base": "flexible""#;
const AS_WINDOWS: &str = r#""base": "windows""#;

pub const FLEXIBLE: Condition = fact(
    MODE,
    &Fact {
        holds: |it| it.of_set(ScaleSet::is_flexible),
        words: ["the scale set is Flexible", "the scale set is Uniform"],
        samples: [AS_FLEXIBLE, ""],
    },
)
.noted("The mode is set here.");

/// Certain only where the mode is stated. `not(FLEXIBLE)` is certain where it is left out too.
pub const UNIFORM: Condition = fact(
    MODE,
    &Fact {
        holds: |it| it.of_set(ScaleSet::is_uniform),
        words: ["the scale set is Uniform", "the scale set is Flexible"],
        samples: [r#""arm:properties.orchestrationMode": "Uniform""#, AS_FLEXIBLE],
    },
)
.noted("The mode is set here.");

pub const WINDOWS: Condition = fact(
    "",
    &Fact {
        holds: |it| it.of_set(|set| set.runs(Os::Windows)),
        words: ["the scale set runs Windows", "the scale set runs Linux"],
        samples: [AS_WINDOWS, ""],
    },
);

pub const LINUX: Condition = fact(
    "",
    &Fact {
        holds: |it| it.of_set(|set| set.runs(Os::Linux)),
        words: ["the scale set runs Linux", "the scale set runs Windows"],
        samples: ["", AS_WINDOWS],
    },
);

pub const SPOT: Condition = fact(
    "vm.priority",
    &Fact {
        holds: |it| it.of_set(ScaleSet::is_spot),
        words: ["the instances are Spot", "the instances are not Spot"],
        samples: [r#""vm.priority": "Spot", "tf:eviction_policy": "Delete""#, ""],
    },
)
.noted("The priority is set here.");

pub const EPHEMERAL: Condition = fact(
    "vm.storageProfile.osDisk.diffDiskSettings",
    &Fact {
        holds: |it| it.of_set(|set| set.ephemeral_disk().is_set()),
        words: ["the OS disk is ephemeral", "the OS disk is not ephemeral"],
        samples: [r#""vm.storageProfile.osDisk.diffDiskSettings": {}"#, ""],
    },
)
.noted("This makes the disk ephemeral.");

pub const TRUSTED_LAUNCH: Condition = fact(
    "vm.securityProfile.securityType",
    &Fact {
        holds: |it| it.of_set(ScaleSet::is_trusted_launch),
        words: ["Trusted Launch is on", "Trusted Launch is off"],
        samples: [
            r#""arm:vm.securityProfile.securityType": "TrustedLaunch",
            "tf:secure_boot_enabled": true"#,
            "",
        ],
    },
);

pub const CONFIDENTIAL: Condition = fact(
    "vm.securityProfile.securityType",
    &Fact {
        holds: |it| it.of_set(ScaleSet::is_confidential),
        words: ["the instances are confidential VMs", "the instances are not confidential VMs"],
        samples: [
            r#""arm:vm.securityProfile.securityType": "ConfidentialVM",
            "vm.storageProfile.osDisk.managedDisk.securityProfile": {}"#,
            "",
        ],
    },
);

/// A probe or an inline health extension.
pub const HEALTH_SIGNAL: Condition = fact(
    "",
    &Fact {
        holds: |it| it.of_set(ScaleSet::has_health_signal),
        words: ["the scale set has a health signal", "the scale set has no health signal"],
        samples: [r#""vm.extensionProfile.extensions.0": {}"#, ""],
    },
);

pub const MARKETPLACE_IMAGE: Condition = fact(
    "",
    &Fact {
        holds: |it| it.of_set(|set| set.image.is(ImageSource::Platform)),
        words: ["the image is from the marketplace", "the image is a custom one"],
        samples: [
            "",
            r#""vm.storageProfile.imageReference": null,
            "vm.storageProfile.imageReference.id": "[parameters('id')]""#,
        ],
    },
);

pub const MANAGED_IMAGE: Condition = fact(
    "image",
    &Fact {
        holds: |it| it.of_set(|set| set.image.is(ImageSource::Managed)),
        words: ["the image is a managed image", ""],
        samples: [
            r#""vm.storageProfile.imageReference": null, "arm:vm.storageProfile.imageReference.id":
            "[resourceId('Microsoft.Compute/images', 'app')]",
            "tf:source_image_id": "[data.azurerm_image.app.id]""#,
            "",
        ],
    },
)
.noted("This is a managed image.");

pub const GENERATION_1: Condition = fact(
    "generation",
    &Fact::of(|it| it.of_set(|set| set.image.generation().is(|it| it == Generation::V1)))
        .sample(r#""vm.storageProfile.imageReference.sku": "22_04-lts""#, ""),
)
.noted("This image is generation 1.");

/// Older API versions have the flag elsewhere.
pub const OS_UPGRADES: Condition = any(&[
    on("properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade"),
    on("properties.upgradePolicy.automaticOSUpgrade"),
]);

/// Which of the provider's resources it is.
pub const LINUX_OR_WINDOWS_RESOURCE: Condition = fact(
    "",
    &Fact::of(|it| it.is(Azurerm::is_linux_or_windows))
        .sample(r#""only": "tf""#, r#""base": "flexible""#),
);
pub const ORCHESTRATED: Condition = fact(
    "",
    &Fact::of(|it| it.is(Azurerm::is_orchestrated))
        .sample(r#""base": "flexible", "only": "tf""#, ""),
);
pub const LEGACY: Condition = fact(
    "",
    &Fact::of(|it| it.is(Azurerm::is_legacy)).sample(r#""base": "legacy", "only": "tf""#, ""),
);

/// The input is what Azure reports of a deployed resource.
pub const LIVE: Condition = fact(
    "",
    &Fact::of(|it| it.resource.is_live().into())
        .sample(r#""properties.provisioningState": "Succeeded""#, ""),
);

/// The template is for Azure Stack Hub, where Azure's retirements do not apply.
pub const AZURE_STACK: Condition =
    fact("", &Fact::of(|it| it.resource.stack.reading.has_api_profile.into()));

/// The input is a plan, which the provider has checked and filled with defaults.
pub const PLANNED: Condition = fact("", &Fact::of(|it| it.resource.is_planned().into()));

pub const DURATION: Form = Form {
    name: "an ISO 8601 duration, such as `PT5M`",
    fits: |text| duration::seconds(text).is_some(),
    good: "PT5M",
    bad: "5m",
};

/// The request has an OS disk, which one that only updates a setting leaves out.
pub const WHOLE_PROFILE: Condition = has("vm.storageProfile.osDisk").unrelated();
