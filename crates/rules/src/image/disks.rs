//! The scale set's disks, against those of its image.

use rustc_hash::FxHashMap;

use super::samples::{arm_booting, booting, managed, managed_with_data_disk, with_data_disk};
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[DATA_DISK_CLASHES, DISK_SMALLER, DATA_DISK_OMITTED];

const DATA_DISK_CLASHES: Rule = Rule {
    name: "data-disk-clashes-with-image",
    summary: "A data disk's create option does not match the image's disk at that LUN.",
    explanation: "Where the image has a data disk at a LUN, the create option must be `FromImage`. \
        At any other LUN it must be `Empty`.",
    errors: &["Cannot specify user image overrides for a disk already defined"],
    sources: &["https://github.com/Azure/azure-sdk-for-java/issues/1872"],
    examples: &[
        Example::fails(Base::Linux, with_data_disk!("Empty" at 0 of 128))
            .beside(managed_with_data_disk!()),
        Example::fails(Base::Linux, with_data_disk!("FromImage" at 0 of 128))
            .beside(managed!(in "westeurope")),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.dataDisks.0":
              { "lun": 0, "createOption": "FromImage", "diskSizeGB": 64 }"#,
        ),
        Example::passes(Base::Linux, with_data_disk!("Empty" at 0 of 128))
            .beside(managed!(in "westeurope")),
    ],
    ..Rule::error(Check::ScaleSet(check_options))
};

fn check_options<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disks = set.image.disks();
    let in_image = disks.value().map(|disks| by_lun(disks.data_disks)).unwrap_or_default();
    // The plain operating system images, which are those without a plan, have no data disks.
    let is_bare = || set.image.marketplace().is(|image| image.needs_plan() == Some(false));
    let is_complete = match disks {
        Known::Is(..) => disks.is(|disks| are_all_known(disks.data_disks)),
        _ => is_bare(),
    };
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let Some(lun) = lun(disk) else { continue };
        let option = disk.get("createOption");
        match in_image.get(&lun) {
            Some(&source) => out.when(option.is("Empty") & disks.is(|_| true), || {
                let size = disk.get("diskSizeGB");
                let least = disks
                    .value()
                    .and_then(|disks| disks.size_of(source).number().value())
                    .filter(|least| size.number().is(|own| own < *least).holds());
                let fix = Fix::review("Use the image's disk")
                    .note("If you also need an empty disk, add it at a free LUN.")
                    .set_here(option, "FromImage");
                let message = format!(
                    "{}, but {} already has a disk at LUN {lun}.",
                    option.stated(),
                    set.image
                );
                Finding::at(disk, message)
                    .help("Use `FromImage` for this LUN, and put any new disk at a free LUN.")
                    .related(source, "This disk comes with the image.")
                    .fix(least.into_iter().fold(fix, |fix, least| fix.set_here(size, least)))
            }),
            None => out.when(option.is("FromImage") & is_complete & Truth::PROBABLY, || {
                let has_size = disk.get("diskSizeGB").is_set().holds();
                let message = format!(
                    "{}, but {} has no data disk at LUN {lun}.",
                    option.stated(),
                    set.image
                );
                Finding::at(option, message).help("Use `Empty`, and set a size.").fix(
                    has_size.then(|| Fix::review("Create an empty disk").set_here(option, "Empty")),
                )
            }),
        }
    }
}

const DISK_SMALLER: Rule = Rule {
    name: "disk-smaller-than-image",
    summary: "A disk is smaller than the disk in the image that it is made from.",
    explanation: "A disk can be larger than the image's disk, but not smaller. Windows Server \
        images need 127 GiB, their `smalldisk` SKUs and Ubuntu need 30 GiB, and RHEL needs 64 GiB. \
        If no size is set, the disk gets the image's size.",
    errors: &[
        "The specified disk size … GB is smaller than the size of the corresponding disk in the \
         VM image",
        "is smaller than the size of the corresponding disk in the VM image",
        "which is smaller than the size … of corresponding disk in Image",
    ],
    sources: &[
        "https://github.com/ansible-collections/azure/issues/957",
        learn!("virtual-machines/ephemeral-os-disks"),
    ],
    examples: &[
        Example::fails_in_both(r#""base": "windows", "vm.storageProfile.osDisk.diskSizeGB": 64"#),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.diskSizeGB": 16"#),
        Example::fails(Base::Linux, with_data_disk!("FromImage" at 0 of 64))
            .beside(managed_with_data_disk!()),
        Example::fails(
            Base::Arm,
            arm_booting!(
                version,
                r#""vm.storageProfile.dataDisks.0": { "lun": 0, "createOption": "FromImage",
                "diskSizeGB": 64 }"#
            ),
        )
        .beside(VERSION_WITH_DATA_DISK),
        Example::passes(Base::Arm, r#""vm.storageProfile.osDisk.diskSizeGB": 30"#),
    ],
    ..Rule::error(Check::ScaleSet(check_sizes))
};

fn check_sizes<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disks = set.image.disks();
    let stated = disks.value().map_or(set.image.field, |disks| disks.os_disk_size);
    let size = set.vm.get("storageProfile.osDisk.diskSizeGB");
    compare(set, size, set.image.os_disk_gib(), stated, out);

    let Known::Is(disks, doubt) = disks else { return };
    let in_image = by_lun(disks.data_disks);
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let source = lun(disk).and_then(|lun| in_image.get(&lun));
        if let Some(source) = source.filter(|_| disk.get("createOption").is("FromImage").holds()) {
            let stated = disks.size_of(*source);
            compare(set, disk.get("diskSizeGB"), stated.number().doubting(doubt), stated, out);
        }
    }
}

fn compare<'a>(
    set: &ScaleSet<'a>,
    size: Field<'a>,
    least: Known<'a, f64>,
    stated: Field<'a>,
    out: &mut Findings<'a>,
) {
    let finding = |(_, least)| {
        let fix =
            Fix::review(format!("Make the disk {least} GiB")).note("A larger disk may cost more.");
        let message = format!("{}, but this disk is {least} GiB in {}.", size.stated(), set.image);
        Finding::at(size, message)
            .help(format!("Make it at least {least}."))
            .related(stated, format!("This image's disk is {least} GiB."))
            .fix(fix.set(size, least))
    };
    // The provider leaves a size of 0 out.
    out.when_known(size.number().zip(least), |(own, least)| 0.0 < own && own < least, finding);
}

const DATA_DISK_OMITTED: Rule = Rule {
    name: "image-data-disk-omitted",
    summary: "The scale set's data disks omit a disk that its image includes.",
    explanation: "A scale set that lists no data disks inherits those of its image. If it lists \
        any, it must also list each of the image's disks, at the same LUN and with the create \
        option `FromImage`.",
    errors: &["dataDisks.lun does not have required value(s) for image"],
    sources: &["https://github.com/Azure/azure-sdk-for-java/issues/1872", azurerm!("issues/7460")],
    examples: &[
        Example::fails(Base::Linux, with_data_disk!("Empty" at 1 of 64))
            .beside(managed_with_data_disk!()),
        Example::fails(
            Base::Arm,
            arm_booting!(
                version,
                r#""vm.storageProfile.dataDisks.0":
                  { "lun": 1, "createOption": "Empty", "diskSizeGB": 64 }"#
            ),
        )
        .beside(VERSION_WITH_DATA_DISK),
        Example::passes(Base::Linux, with_data_disk!("FromImage" at 0 of 128))
            .beside(managed_with_data_disk!()),
    ],
    ..Rule::error(Check::ScaleSet(check_omitted))
};

fn check_omitted<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Known::Is(disks, doubt) = set.image.disks() else { return };
    let list = set.vm.get("storageProfile.dataDisks");
    let listed = by_lun(list);
    let is_complete = list.is_set() & are_all_known(list) & Truth::doubting(true, doubt);
    for source in disks.data_disks.items() {
        let Some(lun) = lun(source) else { continue };
        out.when(is_complete & !listed.contains_key(&lun), || {
            let message =
                format!("{list} does not include LUN {lun}, where {} has a data disk.", set.image);
            Finding::at(list, message)
                .help(format!("Add a disk with LUN {lun} and the option `FromImage`."))
                .related(source, "This disk comes with the image.")
                .fix(disk_like(set, disks.size_of(source), lun).map(|disk| {
                    Fix::review("Add the image's disk")
                        .note("Check its type and caching.")
                        .push(list, disk)
                }))
        });
    }
}

/// The disk as the scale set would list it. The provider requires a size, a type and a caching.
fn disk_like<'a>(set: &ScaleSet<'a>, size: Field<'a>, lun: i32) -> Option<New> {
    let mut members = vec![("lun", lun.into()), ("createOption", "FromImage".into())];
    if set.azurerm.is_some() {
        members.extend([
            ("diskSizeGB", size.number().value()?.into()),
            ("caching", "None".into()),
            ("managedDisk", New::object([("storageAccountType", "StandardSSD_LRS".into())])),
        ]);
    }
    Some(New::object(members))
}

fn lun(disk: Field<'_>) -> Option<i32> {
    disk.get("lun").number().value().map(|lun| lun as i32)
}

/// The disks of a list whose LUN is known.
fn by_lun(list: Field<'_>) -> FxHashMap<i32, Field<'_>> {
    list.items().filter_map(|disk| Some((lun(disk)?, disk))).collect()
}

/// Whether [`by_lun`] has every disk of the list.
fn are_all_known(list: Field<'_>) -> Truth<'_> {
    list.all(|disk| disk.get("lun").number().is(|_| true))
}

const VERSION_WITH_DATA_DISK: &str = r#"{
    "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
    "name": "images/app/1.0.0", "location": "westeurope", "properties": { "storageProfile": {
      "osDiskImage": { "source": { "id": "[resourceId('Microsoft.Compute/disks', 'a')]" } },
      "dataDiskImages": [{ "lun": 0, "sizeInGB": 128 }] } } }"#;
