use super::luns::{are_all_known, by_lun, lun};
use super::samples::{booting, managed, managed_with_data_disk, with_data_disk};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "data-disk-clashes-with-image",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A data disk's create option does not match the image's disk at that LUN.",
    explanation: "Where the image has a data disk at a LUN, the create option must be \
                  `FromImage`. At any other LUN it must be `Empty`.",
    errors: &["Cannot specify user image overrides for a disk already defined"],
    sources: &["https://github.com/Azure/azure-sdk-for-java/issues/1872"],
    check: Check::ScaleSet(check),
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
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
