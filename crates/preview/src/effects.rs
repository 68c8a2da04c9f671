//! The table of effects: what a change to each setting does, unless it replaces the scale set.
//!
//! The first row that fits decides. Which changes replace is in the provider's schema.

use super::Outcome::{self, *};
use super::case::{Case, surges};
use super::change::REIMAGED_BY_TERRAFORM;
use super::replacement::loses_zone;
use super::resize::has_temp_disk;
use crate::field::Field;
use crate::logic::Truth;
use crate::model::data::Architecture;
use crate::model::data::sizes::Controller;
use crate::model::{Flavor, Os};
use crate::provider::{Version, v};

pub(super) struct Row {
    /// Settings by the last keys of their ARM path or of what holds them.
    /// `properties` is not spelled. Empty for every setting.
    settings: &'static [&'static str],
    /// Empty for every format and resource.
    flavors: &'static [Flavor],
    /// The provider releases, from the first up to the one that fixes it.
    since: Option<Version>,
    pub(super) mended: Option<Version>,
    condition: for<'a> fn(&Case<'a>) -> Truth<'a>,
    pub(super) outcome: Outcome,
    pub(super) reason: &'static str,
}

const LINUX: &[Flavor] = &[Flavor::Linux];
const WINDOWS: &[Flavor] = &[Flavor::Windows];
const UNIFORM: &[Flavor] = &[Flavor::Linux, Flavor::Windows];
const ORCHESTRATED: &[Flavor] = &[Flavor::Orchestrated];
const LEGACY: &[Flavor] = &[Flavor::Legacy];
const CURRENT: &[Flavor] = &[Flavor::Linux, Flavor::Windows, Flavor::Orchestrated];

/// A fix may name these by their Terraform attributes.
const IMAGE: &[&str] = &[
    "imageReference",
    "osDisk.image",
    "source_image_id",
    "source_image_reference",
    "storage_profile_image_reference",
];
const DISKS: &[&str] = &["osDisk", "dataDisks"];
const OS_UPGRADE: &str =
    "properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade";

const FIXED: &str = "Azure does not allow this change on an existing scale set.";
const PROBABLY_FIXED: &str = "Azure will probably not allow this change on an existing scale set.";
pub(super) const ON_PROVISIONING: &str = "Only new instances get the new value. Running instances keep the old one until they are \
     reimaged.";
const CRASHES: &str = "This provider release crashes on this change.";
const NOT_PLANNED: &str =
    "The legacy resource does not notice this change, so Terraform plans nothing for it.";
const NOT_SENT: &str = "Terraform reports success, but the provider does not send this change.";

#[rustfmt::skip]
pub(super) static TABLE: &[Row] = &[
    row(&[], NotApplied, "Azure keeps the deployed value of a setting that an update leaves out.")
        .when(|c| c.is_omitted()),

    // What the provider refuses or trips over, before anything is sent.
    row(&["singlePlacementGroup"], SinglePlacementGroup, "Once this is `false`, it cannot go back to `true`.")
        .when(|c| c.from.is_false() & (c.to.is_true() | (c.is_removal() & !c.new.is_flexible() & Truth::PROBABLY))),
    row(&["enableAutomaticUpdates"], ProviderFails, "The provider refuses this change in `Automatic` mode.")
        .on(WINDOWS).when(|c| c.mode_is("Automatic")),
    row(&["maxPrice"], ProviderFails, "The provider refuses this change unless the priority is `Spot`.")
        .on(UNIFORM).when(|c| !c.new.vm.get("priority").is("Spot") & !c.to.number().is(|price| price > 0.0)),
    row(&["dataDisks"], ProviderFails, "On an update, the provider refuses the IOPS and throughput of an Ultra disk.")
        .on(ORCHESTRATED).when(|c| c.tunes_ultra_disk() & Truth::PROBABLY),
    row(&["automaticRepairsPolicy"], ProviderFails, CRASHES)
        .on(UNIFORM).since(v(3, 115, 0)).until(v(4, 17, 0))
        .when(|c| c.new.extension_list().is_set() & !c.is_removal() & Truth::PROBABLY),
    row(&["rollingUpgradePolicy"], ProviderFails, CRASHES)
        .on(UNIFORM).since(v(2, 51, 0)).until(v(2, 73, 0)).when(|c| c.stays_true(OS_UPGRADE)),
    row(&["automaticOSUpgradePolicy"], ProviderFails, CRASHES)
        .on(LINUX).since(v(2, 61, 0)).until(v(2, 77, 0)).when(|c| c.is_removal()),
    row(&["automaticOSUpgradePolicy"], ProviderFails, CRASHES)
        .on(WINDOWS).since(v(2, 61, 0)).until(v(3, 34, 0)).when(|c| c.is_removal()),
    row(&["automaticOSUpgradePolicy"], ProviderFails, "The provider crashes when this block is removed while OS upgrades are on.")
        .on(UNIFORM).since(v(2, 61, 0)).when(|c| c.is_removal() & c.old.os_upgrade().is_true()),
    row(&[], ProviderFails, CRASHES)
        .on(UNIFORM).since(v(2, 68, 0)).until(v(2, 71, 0))
        .when(|c| c.mode_is("Automatic") & c.is_rolled() & c.new.image.reference.get("id").is_set()),
    row(&[], ProviderFails, "This provider release then starts an OS upgrade, which requires the image version \
             `latest`.")
        .on(UNIFORM).until(v(2, 68, 0))
        .when(|c| c.mode_is("Automatic") & c.is_rolled() & !c.new.image.reference.get("version").is("latest") & Truth::PROBABLY),
    row(&["extensionsTimeBudget"], ProviderFails, "Without an `extension` block, the provider crashes on this change.")
        .on(ORCHESTRATED).when(|c| !c.new.extension_list().is_set() & Truth::PROBABLY),
    row(&[], ProviderFails, "This release of the provider fails to update a scale set that has a hotpatch image.")
        .on(ORCHESTRATED).until(v(3, 86, 0))
        .when(|c| c.new.vm.get("osProfile.windowsConfiguration.patchSettings.enableHotpatching").is_true() & Truth::PROBABLY),

    // What the provider leaves out of its request.
    row(DISKS, ImageReferenceMissing, "Before 2.26.0, azurerm leaves `imageReference` out of this update, and Azure refuses it.")
        .on(UNIFORM).until(v(2, 26, 0)).when(|c| c.new.image.reference.get("id").is_set() & !c.changes_image),
    row(DISKS, NotApplied, "The image changes too, so the provider sends the existing disk settings and silently \
             drops this change.")
        .on(CURRENT).since(v(2, 57, 0)).when(|c| c.changes_image),
    row(&[], NotApplied, "When this block is removed, Terraform plans no change, and the scale set keeps its \
             current settings.")
        .when(|c| c.drops_kept_block()),
    row(&["customData"], NotApplied, "Once set, custom data stays until the scale set is replaced.")
        .when(|c| c.is_removal() & !c.terraform_reimages() & !c.starts_os_upgrade()),
    row(&["healthProbe"], NotApplied, NOT_SENT).on(UNIFORM).when(|c| c.is_removal()),
    row(&["scaleInPolicy"], NotApplied, NOT_SENT).on(UNIFORM).when(|c| !c.new.get("properties.scaleInPolicy").is_set()),
    row(&["osDisk.caching", "osDisk.createOption", "osDisk.managedDisk"], NotApplied, NOT_PLANNED).on(LEGACY),
    row(&["protectedSettings"], NotApplied, NOT_PLANNED).on(LEGACY).when(|c| c.keeps_sibling("settings")),
    row(&["healthProbe"], NotApplied, NOT_SENT).on(UNIFORM).until(v(3, 25, 0)).when(|c| c.keeps_network()),
    row(&["overprovision"], NotApplied, NOT_SENT).on(LINUX).until(v(2, 80, 0)),
    row(&["overprovision"], NotApplied, NOT_SENT).on(WINDOWS).until(v(3, 82, 0)),
    row(&["userAssignedIdentities"], NotApplied, NOT_SENT).on(LINUX).until(v(4, 25, 0)).when(|c| c.shrinks()),
    row(&["userAssignedIdentities"], NotApplied, NOT_SENT)
        .on(&[Flavor::Windows, Flavor::Orchestrated]).when(|c| c.shrinks()),
    row(&["secrets"], NotApplied, NOT_SENT).on(ORCHESTRATED).when(|c| c.new.runs(Os::Linux)),
    row(&["priorityMixPolicy"], NotApplied, NOT_SENT).on(ORCHESTRATED),
    row(&["sku.name", "sku.capacity"], NotApplied, NOT_SENT).on(ORCHESTRATED).until(v(3, 32, 0)),
    row(&["enableAutomaticUpdates"], NotApplied, NOT_SENT).on(ORCHESTRATED).since(v(5, 0, 0)),
    row(&["networkInterfaceConfigurations"], NotApplied, "This release of the provider leaves the public IP prefix out of the update.")
        .on(UNIFORM).until(v(3, 93, 0))
        .when(|c| c.new.any_ip_configuration(|ip| ip.get("properties.publicIPAddressConfiguration.properties.publicIPPrefix.id").is_set())),

    // What Azure refuses.
    row(&["zones"], ZoneRemoved, "Zones can be added to a scale set, but not removed.")
        .when(|c| loses_zone(c.from, c.to)),
    row(&["zones"], Immutable, "Adding a zone needs API version 2023-03-01 or later.")
        .when(|c| c.has_api_before("2023-03-01")),
    row(IMAGE, ImageKind, "A scale set cannot switch between a marketplace image and a custom image.")
        .when(|c| c.changes_kind_of_image()),
    row(IMAGE, ImageOutgrowsDisk, "The provider sends the current OS disk size with the new image, and the image needs \
             a larger disk.")
        .on(CURRENT).since(v(2, 57, 0)).when(|c| c.image_outgrows_disk()),
    row(IMAGE, ImageKind, "Azure may refuse to switch between a managed image and a gallery image.")
        .when(|c| c.moves_between_image_and_gallery()),
    row(&["imageReference.sku"], Immutable, "Azure does not allow changing the SKU of an image that has a purchase `plan`.")
        .when(|c| c.keeps("plan")),
    row(&["extensions.type"], Immutable, "Azure does not allow an extension to change its type and keep its name.")
        .when(|c| c.changes_handler()),
    row(&["extensions.publisher"], Immutable, "Azure will probably not allow an extension to change its publisher and keep its name.")
        .when(|c| c.changes_handler() & Truth::PROBABLY),
    row(&["loadBalancerBackendAddressPools"], Immutable, "Azure will probably not move a scale set between a Basic and a Standard load balancer in one update.")
        .when(|c| c.changes_balancer_sku()),
    row(&["sku.name"], Immutable, "Azure will probably not resize between x64 and Arm64.")
        .when(|c| c.sizes_differ_in(|size| Some(size.architecture() == Architecture::Arm64))),
    row(&["sku.name"], Immutable, "Azure will probably not resize Windows instances between a size with a temp disk and one without.")
        .when(|c| c.sizes_differ_in(has_temp_disk) & c.new.runs(Os::Windows).holds()),
    row(&["sku.name"], Immutable, "One size attaches its disks by SCSI and the other by NVMe. Azure will probably refuse the resize \
             unless `diskControllerType` changes too.")
        .when(|c| c.sizes_differ_in(|size| Some(size.only_controller()? == Controller::Nvme)) & c.keeps_controller()),
    row(&["priority"], Immutable, FIXED).when(|c| (c.old.is_spot() & !c.new.is_spot()) | (c.new.is_spot() & !c.old.is_spot())),
    row(&["orchestrationMode", "platformFaultDomainCount", "osDisk.managedDisk.storageAccountType"], Immutable, FIXED),
    row(&["dataDisks.managedDisk.storageAccountType"], Immutable, PROBABLY_FIXED).when(|c| c.retypes_data_disk()),
    row(&["location", "osType", "adminUsername", "computerNamePrefix", "plan", "priority", "evictionPolicy",
        "provisionVMAgent", "zoneBalance"], Immutable, PROBABLY_FIXED).when(|_| Truth::PROBABLY),
    row(&["diffDiskSettings"], Immutable, PROBABLY_FIXED)
        .when(|c| Truth::PROBABLY & !c.moves_ephemeral_disk()),
    row(&["customData"], Immutable, "Before API version 2017-03-30, Azure did not allow custom data to change.")
        .when(|c| c.has_api_before("2017-03-30")),
    row(&["subnet"], Immutable, "Azure will probably not move a scale set to another virtual network.")
        .when(|c| c.leaves_virtual_network()),
    row(&["proximityPlacementGroup"], Immutable, "Azure allows this change only in Uniform mode, and only while all instances are \
             deallocated.")
        .when(|c| c.new.is_flexible() | Truth::PROBABLY),
    row(&["repairAction"], Immutable, "Azure allows the repair action to change only while repairs are off.")
        .when(|c| c.stays_true("properties.automaticRepairsPolicy.enabled") & c.from.is_set() & Truth::PROBABLY),

    // What happens to running instances.
    row(&["sku.capacity"], DeletesInstances, "Azure deletes the extra instances, with their disks.")
        .when(|c| c.from.number().zip(c.to.number()).is(|(old, new)| new < old)),
    row(&["sku.name", "virtualMachineProfile"], ReplacesInstances, "With surge, Azure then creates new instances and deletes the old ones, with their disks and IP addresses.")
        .when(|c| surges(&c.new)),
    row(IMAGE, Reimages, "Each instance is then reimaged. Before 2.57.0 the provider also leaves the OS disk out of that update, and Azure resets its type and size.")
        .on(UNIFORM).until(v(2, 57, 0)).when(|c| c.reaches_instances()),
    row(&[], Reimages, REIMAGED_BY_TERRAFORM)
        .when(|c| c.terraform_reimages()),
    row(IMAGE, Reimages, "Each instance is then reimaged, and loses what is on its OS disk.")
        .when(|c| c.reaches_instances()),
    row(&["sku.name"], Reimages, "Each instance is then resized, which wipes its ephemeral OS disk.")
        .when(|c| c.reaches_instances() & c.new.ephemeral_disk().is_set()),
    row(&[], UpgradesOs, "In `Automatic` mode with the image version `latest`, Terraform then starts a rolling OS upgrade. \
             That reimages every instance that is not on the newest image.")
        .when(|c| c.starts_os_upgrade()),
    row(&["sku.name"], Restarts, "Each instance then restarts in the new size.").when(|c| c.reaches_instances()),
    row(&["customData", "adminPassword", "ssh", "enableAutomaticUpdates", "securityType"], NewInstancesOnly, ON_PROVISIONING),
    row(&["sku.name", "virtualMachineProfile"], NewInstancesOnly,
        "In `Manual` mode, only new instances get the change. Running instances keep the old \
         model until they are updated.")
        .when(|c| !c.reaches_instances()),
    row(&[], InPlace, ""),
];

/// Whether a setting of the model is part of what names the image.
pub(super) fn is_image(field: Field<'_>) -> bool {
    field.keys().iter().any(|key| key.eq_ignore_ascii_case("imageReference"))
}

const fn row(settings: &'static [&'static str], outcome: Outcome, reason: &'static str) -> Row {
    let (since, mended) = (None, None);
    Row { settings, flavors: &[], since, mended, condition: |_| Truth::YES, outcome, reason }
}

impl Row {
    const fn on(self, flavors: &'static [Flavor]) -> Self {
        Self { flavors, ..self }
    }

    const fn since(self, release: Version) -> Self {
        Self { since: Some(release), ..self }
    }

    const fn until(self, release: Version) -> Self {
        Self { mended: Some(release), ..self }
    }

    const fn when(self, condition: for<'a> fn(&Case<'a>) -> Truth<'a>) -> Self {
        Self { condition, ..self }
    }

    /// Whether the row fits a case. `path` is the keys of the setting.
    pub(super) fn fits<'a>(&self, path: &[&str], case: &Case<'a>) -> Truth<'a> {
        let names = |setting: &&str| {
            (1..=path.len()).any(|end| {
                let mut steps = path[..end].iter().rev();
                let mut keys = setting.rsplit('.');
                keys.all(|key| steps.next().is_some_and(|step| step.eq_ignore_ascii_case(key)))
            })
        };
        if !self.settings.is_empty() && !self.settings.iter().any(names) {
            return Truth::NO;
        }
        let is_served = |flavor| self.flavors.contains(&flavor);
        let in_releases = match case.new.azurerm {
            _ if self.flavors.is_empty() => Truth::YES,
            Some(tf) if tf.flavor().is_some_and(is_served) => {
                let since = self.since.map_or(Truth::YES, |first| tf.release_in(first..));
                since & self.mended.map_or(Truth::YES, |end| tf.release_in(..end))
            }
            _ => return Truth::NO,
        };
        in_releases & (self.condition)(case)
    }
}
