//! The conditions that the table of effects asks about.

use super::equality::{States, is_blank};
use super::replacement::has_fact;
use super::{deployed, equality::Likeness, features};
use crate::field::{Field, Step};
use crate::logic::{Known, Truth};
use crate::model::{Azurerm, ImageSource, ScaleSet};
use crate::provider::Fact;
use crate::words::is_among;

/// The attributes whose change makes the Linux and Windows resources act on instances.
#[rustfmt::skip]
const ROLLED: &[&str] = &[
    "boot_diagnostics", "custom_data", "data_disk", "extension", "extensions_time_budget",
    "os_disk", "sku", "source_image_id", "source_image_reference", "user_data",
];

/// One changed setting, with the scale set before and after.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub(super) old: ScaleSet<'a>,
    pub(super) new: ScaleSet<'a>,
    pub(super) from: Field<'a>,
    pub(super) to: Field<'a>,
    /// Whether the same update changes the image.
    pub(super) changes_image: Truth<'a>,
}

impl<'a> Case<'a> {
    pub(super) fn is_removal(&self) -> Truth<'a> {
        is_blank(self.to).into()
    }

    pub(super) fn mode_is(&self, mode: &str) -> Truth<'a> {
        let own = self.new.upgrade_mode().text().or("Manual");
        own.is(|own| own.eq_ignore_ascii_case(mode))
    }

    /// Whether the setting is one for which the provider acts on instances.
    pub(super) fn is_rolled(&self) -> Truth<'a> {
        let is_own =
            self.to.ancestry().last().is_some_and(|root| {
                root == self.new.model || Some(root) == self.new.terraform_body
            });
        let keys = self.to.written().filter(|_| is_own).map(Field::keys).unwrap_or_default();
        features::rolls(&self.new) & keys.first().is_some_and(|key| is_among(key, ROLLED))
    }

    pub(super) fn terraform_reimages(&self) -> Truth<'a> {
        self.mode_is("Manual") & self.is_rolled() & features::reimages(&self.new)
    }

    /// Whether the provider asks Azure to move the instances to the newest image.
    pub(super) fn starts_os_upgrade(&self) -> Truth<'a> {
        let is_latest = self.new.image.reference.get("version").is("latest");
        self.mode_is("Automatic") & self.is_rolled() & is_latest
    }

    /// Whether a template or an `azapi` body only leaves the setting out, so that it stays.
    pub(super) fn is_omitted(&self) -> Truth<'a> {
        deployed::is_kept(self.new.resource, self.to).into()
    }

    /// Whether an extension keeps its name and gets another value for its `type` or `publisher`.
    pub(super) fn changes_handler(&self) -> Truth<'a> {
        let name = |field: Field<'a>| {
            let properties = field.parent().filter(|it| it.keys().last() == Some(&"properties"))?;
            Some(properties.parent()?.get("name")).filter(|_| !is_blank(field))
        };
        let names = name(self.from).zip(name(self.to)).filter(|_| self.from != self.to);
        names.is_some_and(|(old, new)| old.equals(new).holds()).into()
    }

    /// Whether an ephemeral OS disk only gets another place, which Azure is on record as accepting.
    pub(super) fn moves_ephemeral_disk(&self) -> bool {
        let is_ephemeral = self.old.ephemeral_disk().is_set() & self.new.ephemeral_disk().is_set();
        is_ephemeral.holds()
            && self.to.keys().last().is_some_and(|key| is_among(key, &["placement"]))
    }

    /// Whether the backend pools go from a Basic load balancer to a Standard one, or back.
    pub(super) fn changes_balancer_sku(&self) -> Truth<'a> {
        let is_basic = |set: &ScaleSet<'a>| {
            set.balancers().first().map_or(Truth::UNDECIDED, |(balancer, _)| balancer.is_basic())
        };
        let (old, new) = (is_basic(&self.old), is_basic(&self.new));
        Truth::PROBABLY & ((old & !new) | (new & !old)).holds()
    }

    /// Whether Azure or the provider brings running instances up to the new model.
    pub(super) fn reaches_instances(&self) -> Truth<'a> {
        !self.mode_is("Manual") | self.is_rolled()
    }

    /// Whether the last block of a type goes, which the provider takes for "keep what is there".
    pub(super) fn drops_kept_block(&self) -> Truth<'a> {
        let is_item = matches!(self.to.step(), Some(Step::Index(_)));
        let blocks = self.to.parent().filter(|_| is_item).unwrap_or(self.to);
        // The legacy resource sends each network profile as it is written.
        let is_sent = |tf: Azurerm<'a>| tf.is_legacy() && blocks.keys().contains(&"networkProfile");
        let is_computed =
            self.new.azurerm.is_some_and(|tf| !is_sent(tf) && has_fact(tf, blocks, Fact::Computed));
        (is_blank(blocks) && is_computed).into()
    }

    /// Whether the image goes from the marketplace to a custom one, or back.
    pub(super) fn changes_kind_of_image(&self) -> Truth<'a> {
        let is_platform = |set: &ScaleSet<'a>| set.image.reference.get("publisher").is_set();
        let is_custom = |set: &ScaleSet<'a>| !is_platform(set) & set.image.field.is_set();
        (is_platform(&self.old) & is_custom(&self.new))
            | (is_custom(&self.old) & is_platform(&self.new))
    }

    pub(super) fn moves_between_image_and_gallery(&self) -> Truth<'a> {
        let (old, new) = (self.old.image, self.new.image);
        let moves = (old.is(ImageSource::Managed) & new.is_from_gallery())
            | (old.is_from_gallery() & new.is(ImageSource::Managed));
        Truth::PROBABLY & moves.holds()
    }

    /// Whether the new image is larger than the disk that the provider sends along with it.
    pub(super) fn image_outgrows_disk(&self) -> Truth<'a> {
        let needed = self.new.image.os_disk_gib();
        let is_smaller = |size: Known<'a, f64>| size.zip(needed).is(|(size, needed)| size < needed);
        // A written size that is too small fails without any change, and has its own rule.
        let written = self.new.vm.get("storageProfile.osDisk.diskSizeGB").number();
        is_smaller(deployed_os_disk_gib(&self.old)) & !is_smaller(written)
    }

    /// Whether a data disk that stays gets another type.
    pub(super) fn retypes_data_disk(&self) -> Truth<'a> {
        let lun = |field: Field<'a>| field.ancestry().nth(2).map(|disk| disk.get("lun"));
        let stays = lun(self.from).zip(lun(self.to)).map_or(Truth::NO, |(a, b)| a.equals(b));
        stays & Truth::PROBABLY
    }

    pub(super) fn leaves_virtual_network(&self) -> Truth<'a> {
        let old = self.old.stack.id(self.from).value().and_then(|id| id.parent());
        let new = self.new.stack.id(self.to).value().and_then(|id| id.parent());
        Truth::PROBABLY & old.zip(new).is_some_and(|(old, new)| old.differs_from(new))
    }

    pub(super) fn keeps(&self, path: &'a str) -> Truth<'a> {
        self.old.get(path).is_set() & self.new.get(path).is_set()
    }

    /// Whether another member of the object that holds the setting stays as it is.
    pub(super) fn keeps_sibling(&self, key: &'a str) -> Truth<'a> {
        let [old, new] = [self.from, self.to].map(|it| it.parent()?.get(key).value());
        old.zip(new).map_or(old.is_none() && new.is_none(), |(old, new)| old.same(new)).into()
    }

    pub(super) fn stays_true(&self, path: &'a str) -> Truth<'a> {
        self.old.get(path).is_true() & self.new.get(path).is_true()
    }

    /// Whether the request has an older API version, which Azure may treat as it did then.
    pub(super) fn has_api_before(&self, first: &str) -> Truth<'a> {
        self.new.get("apiVersion").text().is(|version| version < first) & Truth::PROBABLY
    }

    /// Whether some data disk has throughput settings that only an Ultra disk may have.
    pub(super) fn tunes_ultra_disk(&self) -> Truth<'a> {
        self.new.vm.get("storageProfile.dataDisks").any(|disk| {
            let is_tuned = |key| disk.get(key).number().is(|number| number > 0.0);
            (is_tuned("diskIOPSReadWrite") | is_tuned("diskMBpsReadWrite"))
                & disk.get("managedDisk.storageAccountType").is("UltraSSD_LRS")
        })
    }

    /// Whether a list loses items and gains none.
    pub(super) fn shrinks(&self) -> Truth<'a> {
        self.from.count().zip(self.to.count()).is(|(old, new)| 0 < new && new < old)
    }

    /// Whether nothing that the provider sends along with the health probe changes too.
    pub(super) fn keeps_network(&self) -> Truth<'a> {
        let states = States { old: self.old.stack, new: self.new.stack };
        let lists = self.old.interface_list().value().zip(self.new.interface_list().value());
        lists.is_some_and(|(old, new)| states.values(old, new) == Likeness::Same).into()
    }
}

/// Whether a rolling upgrade creates new instances in place of the old ones.
pub(super) fn surges<'a>(set: &ScaleSet<'a>) -> Truth<'a> {
    let surge = set.get("properties.upgradePolicy.rollingUpgradePolicy.maxSurge");
    set.upgrade_mode().is("Rolling") & surge.is_true()
}

/// The size of a running scale set's OS disks: the written one, or else that of its image.
pub fn deployed_os_disk_gib<'a>(set: &ScaleSet<'a>) -> Known<'a, f64> {
    set.vm.get("storageProfile.osDisk.diskSizeGB").number().or_else(|| set.image.os_disk_gib())
}
