//! Finds a size to offer in place of one that does not fit the rest of a scale set.

use crate::data::Generation;
use crate::data::sizes::{Controller, LocalDisk, Size};
use crate::rule::row::prelude::*;

pub(crate) const OTHER_SIZE: Remedy = coded("size", |it, size| other_size(it.set.as_ref()?, size));

/// The types of disk that need a size with premium storage.
pub(crate) const PREMIUM: &str = "Premium_LRS|Premium_ZRS|PremiumV2_LRS|UltraSSD_LRS";

/// Changes a size to the nearest one that is at least as large and has all that the set asks for.
pub(crate) fn other_size<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<Fix<'a>> {
    change(set, field, &|_| true)
}

/// The same, among the sizes whose retirement has not been announced.
pub(crate) fn current_size<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<Fix<'a>> {
    change(set, field, &|size| size.retirement().is_none())
}

pub(crate) fn is_premium(disk: Field<'_>) -> Truth<'_> {
    let kind = disk.get("managedDisk.storageAccountType");
    Truth::any(PREMIUM.split('|').map(|premium| kind.is(premium)))
}

fn change<'a>(
    set: &ScaleSet<'a>,
    field: Field<'a>,
    wanted: &dyn Fn(Size) -> bool,
) -> Option<Fix<'a>> {
    let old = Size::find(field.text().value()?).filter(|old| old.is_ordinary())?;
    let in_mix = set.size_fields().into_iter().filter_map(|each| each.text().value());
    let in_mix: Vec<_> = in_mix.map(str::to_ascii_lowercase).collect();
    let mut candidates: Vec<_> = Size::all().filter(|size| is_comparable(*size, old)).collect();
    let room = |size: &Size| (size.cpus, size.memory_gib);
    candidates.sort_by_key(room);
    let is_preferred =
        if old.is_burstable() { Size::is_burstable } else { Size::is_preferred_substitute };
    let is_new = |size: Size| !in_mix.contains(&size.name().to_ascii_lowercase());
    // Matching names is slow, so it is done for equals at a time, and mostly the first are enough.
    let new = candidates.chunk_by(|a, b| room(a) == room(b)).find_map(|equals| {
        let distance = |size: Size| strsim::levenshtein(size.short_name(), old.short_name());
        let allowed = equals.iter().copied().filter(|size| size.may_stand_in_for(old));
        let mut ranked: Vec<_> =
            allowed.map(|it| ((!is_preferred(it), distance(it)), it)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        let suits = |&size: &Size| wanted(size) && is_new(size) && fits(set, size, old);
        ranked.into_iter().map(|(_, size)| size).find(suits)
    })?;
    let note = format!(
        "It has {} vCPUs and {} GiB of memory. Check its price, its local disks and your quota.",
        new.cpus, new.memory_gib
    );
    Some(Fix::review(format!("Use `{}`", new.name())).note(note).set(field, new.name()))
}

fn is_comparable(new: Size, old: Size) -> bool {
    (old.cpus..=old.cpus * 4).contains(&new.cpus)
        && new.memory_gib >= old.memory_gib
        && (new.takes_premium_disks() || !old.takes_premium_disks())
}

fn fits(set: &ScaleSet<'_>, new: Size, old: Size) -> bool {
    boots_image(set, new, old) && takes_devices(set, new) && holds_os_disk(set, new, old)
}

/// Of an image that is not known, the new size has to boot all that the old one did.
fn boots_image(set: &ScaleSet<'_>, new: Size, old: Size) -> bool {
    let needs_generation_2 = (set.is_trusted_launch() | set.is_confidential()).holds();
    let generation =
        set.image.generation().value().or(needs_generation_2.then_some(Generation::V2));
    let boots = match generation {
        Some(generation) => new.boots(generation),
        None => [Generation::V1, Generation::V2].iter().all(|it| new.boots(*it) || !old.boots(*it)),
    };
    let architecture = set.image.architecture().value().unwrap_or(old.architecture());
    let wants_nvme = set.vm.get("storageProfile.diskControllerType").is("NVMe").holds();
    boots
        && new.architecture() == architecture
        && new.is_confidential() == set.is_confidential().holds()
        && !(set.is_trusted_launch().holds() && new.lacks_trusted_launch())
        && (new.only_controller() == Some(Controller::Nvme)) == wants_nvme
}

fn takes_devices(set: &ScaleSet<'_>, new: Size) -> bool {
    let storage = set.vm.get("storageProfile");
    let (disks, interfaces) = (storage.get("dataDisks"), set.interface_list());
    let premium = is_premium(storage.get("osDisk")) | disks.any(is_premium);
    let accelerated =
        interfaces.any(|it| it.get("properties.enableAcceleratedNetworking").is_true());
    let encrypted = set.vm.get("securityProfile.encryptionAtHost").is_true();
    (new.takes_premium_disks() || premium.is_no())
        && (new.takes_accelerated_networking() || accelerated.is_no())
        && (new.takes_encryption_at_host() || encrypted.is_no())
        && (new.takes_spot() || set.vm.get("priority").is("Spot").is_no())
        && disks.items().count() <= new.max_data_disks
        && interfaces.items().count() <= new.max_network_interfaces
}

/// An ephemeral OS disk that fitted the old size has to fit the new one, wherever it is placed.
fn holds_os_disk(set: &ScaleSet<'_>, new: Size, old: Size) -> bool {
    let is_as_large = |disk| match (old.local_disk_gib(disk), new.local_disk_gib(disk)) {
        (Some(old), new) => old <= new.unwrap_or(0),
        (None, _) => false,
    };
    set.ephemeral_disk().is_set().is_no()
        || [LocalDisk::Cache, LocalDisk::Temporary, LocalDisk::Nvme].into_iter().all(is_as_large)
            && new.takes_ephemeral_os_disk()
}
