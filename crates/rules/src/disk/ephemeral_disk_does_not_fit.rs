use super::samples::ephemeral;
use crate::data::sizes::{LocalDisk, Size};
use crate::logic::Doubt;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ephemeral-disk-does-not-fit",
    summary: "The VM size has no local disk that is large enough for the ephemeral OS disk.",
    explanation: "An ephemeral OS disk is stored on the cache, the temporary disk or an NVMe disk, \
        and must fit there. From v4 on, only sizes with a `d` in their name have such a disk, and \
        from v5 on it is not the cache. The provider uses the cache unless `placement` is set. \
        Trusted Launch takes 1 GiB more, and full caching twice the room.",
    errors: &[
        "Ephemeral OS disk is not supported for VM size",
        "OS disk of Ephemeral VM with size greater than",
    ],
    sources: &[learn!("virtual-machines/ephemeral-os-disks")],
    examples: &[
        Example::fails(
            Base::Arm,
            ephemeral!(
                r#", "vm.storageProfile.osDisk.diskSizeGB": 200,
                "vm.storageProfile.osDisk.diffDiskSettings.placement": "ResourceDisk""#
            ),
        ),
        Example::fails(
            Base::Arm,
            ephemeral!(
                r#", "sku": { "name": "Standard_D2ds_v6" },
                "vm.storageProfile.osDisk.diffDiskSettings.placement": "CacheDisk""#
            ),
        ),
        Example::fails(
            Base::ArmFlexible,
            r#""vm.storageProfile.osDisk": { "caching": "ReadOnly",
            "diffDiskSettings.option": "Local" },
            "sku.name": "Mix", "properties.skuProfile.vmSizes":
              [{ "name": "Standard_D2ds_v5" }, { "name": "Standard_D2s_v5" }]"#,
        ),
        Example::fails_in_both(
            r#""vm.storageProfile.osDisk.diffDiskSettings": {}, "sku.name": "Standard_D2s_v5""#,
        ),
        Example::fails(
            Base::Arm,
            ephemeral!(
                r#", "sku": { "name": "Standard_D4ds_v5" },
                "vm.storageProfile.osDisk.diskSizeGB": 2000"#
            ),
        ),
        Example::fails(
            Base::Arm,
            ephemeral!(
                r#", "sku": { "name": "Standard_D2ads_v5" },
                "vm.storageProfile.osDisk.diskSizeGB": 75,
                "vm.securityProfile.securityType": "TrustedLaunch""#
            ),
        ),
        Example::passes(Base::Arm, ephemeral!("")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const PLACEMENTS: [(&str, LocalDisk); 3] = [
    ("CacheDisk", LocalDisk::Cache),
    ("ResourceDisk", LocalDisk::Temporary),
    ("NvmeDisk", LocalDisk::Nvme),
];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    if !set.ephemeral_disk().is_set().is_no() {
        set.sizes().for_each(|(name, size)| check_size(set, name, size, out));
    }
}

fn check_size<'a>(
    set: &ScaleSet<'a>,
    name: Field<'a>,
    size: Known<'a, Size>,
    out: &mut Findings<'a>,
) {
    let ephemeral = set.ephemeral_disk();
    let managed = || {
        Fix::review("Use a managed OS disk")
            .note("A managed disk is billed, and is slower to reimage.")
            .remove(ephemeral)
    };
    out.when(ephemeral.is_set() & size.is(|size| !size.takes_ephemeral_os_disk()), || {
        let size = name.shown();
        let message = format!(
            "{ephemeral} needs a local disk, and the size {size} has none that supports it."
        );
        Finding::at(ephemeral, message)
            .related(name, "The size is set here.")
            .help("Choose a size with a `d` in its name, or use a managed OS disk.")
            .fix(managed())
    });
    let Some(known) = size.value().filter(|size| size.takes_ephemeral_os_disk()) else { return };

    let (placement, written) =
        (ephemeral.get("placement"), set.vm.get("storageProfile.osDisk.diskSizeGB"));
    let needed = written.number().or_else(|| set.image.os_disk_gib());
    // Trusted Launch and confidential instances keep their guest state on the same disk.
    let has_state = (set.is_trusted_launch() | set.is_confidential()).holds();
    let copies = if ephemeral.get("enableFullCaching").is_true().holds() { 2.0 } else { 1.0 };
    let extra = if has_state || copies > 1.0 { 1.0 } else { 0.0 };
    let gib = needed.value().map_or(1.0, |gib| gib * copies + extra);
    let may_hold = |(_, disk): &(&str, LocalDisk)| {
        known.local_disk_gib(*disk).is_none_or(|room| f64::from(room) >= gib)
    };
    let is_chosen = |(word, _): &(&str, LocalDisk)| placement.is(word) | !placement.is_set();
    let fits = Truth::any(PLACEMENTS.iter().filter(|it| may_hold(it)).map(is_chosen));
    let is_known_word =
        placement.is_one_of(&PLACEMENTS.map(|(word, _)| word)) | !placement.is_set();
    let has_room = |it: &&(&str, LocalDisk)| known.local_disk_gib(it.1).is_some() && may_hold(it);
    let is_shown = Truth::any(PLACEMENTS.iter().filter(has_room).map(is_chosen));
    let unlisted = Truth::undecided(Some(&Doubt::Needs("the local disk sizes of this VM size")));
    let fits = is_shown | (fits & unlisted);
    // An image's size is a rounded figure, and Azure's tables lag behind some sizes' caches.
    let is_firm = written.is_set() | Truth::PROBABLY;
    out.when(ephemeral.is_set() & size.is(|_| true) & is_known_word & !fits & is_firm, || {
        let takes = |word: &str| set.azurerm.is_none() || word != "NvmeDisk";
        let holds = |it: &(&str, LocalDisk)| {
            let has_room =
                |size: Size| size.local_disk_gib(it.1).is_some_and(|room| f64::from(room) >= gib);
            takes(it.0) && set.sizes().filter_map(|(_, size)| size.value()).all(has_room)
        };
        let other = PLACEMENTS.into_iter().find(holds).map(|(word, _)| word);
        let place = placement
            .text()
            .value()
            .map_or_else(|| "any local disk".into(), |word| format!("the {}", quoted(word)));
        let disk = needed.value().map_or_else(
            || "The ephemeral OS disk".into(),
            |own| {
                let more =
                    if gib > own { format!(", which takes up {gib} GiB,") } else { String::new() };
                format!("An ephemeral OS disk of {own} GiB{more}")
            },
        );
        let message = format!("{disk} does not fit on {place} of the size {}.", name.shown());
        let help = match other {
            Some(word) => format!("Set {placement} to `{word}`."),
            None => "Use a larger VM size or a smaller image.".into(),
        };
        let moving = |word| Fix::review(format!("Place it on the `{word}`")).set(placement, word);
        Finding::at(ephemeral, message)
            .related(name, "The size is set here.")
            .related(written, "This is the disk's size.")
            .help(help)
            .fix(other.map(moving))
            .fix(managed())
    });
}
