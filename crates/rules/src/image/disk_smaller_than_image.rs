use super::samples::{booting, managed, managed_with_data_disk, with_data_disk};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-smaller-than-image",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A disk is smaller than the disk in the image that it is made from.",
    explanation: "A disk can be larger than the image's disk, but not smaller. Windows Server \
                  images need 127 GiB, their `smalldisk` SKUs and Ubuntu need 30 GiB, and RHEL \
                  needs 64 GiB. If no size is set, the disk gets the image's size.",
    errors: &[
        "The specified disk size … GB is smaller than the size of the corresponding disk in the \
         VM image",
        "is smaller than the size of the corresponding disk in the VM image",
        "which is smaller than the size … of corresponding disk in Image",
    ],
    sources: &[
        "https://github.com/ansible-collections/azure/issues/957",
        "https://learn.microsoft.com/azure/virtual-machines/ephemeral-os-disks",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Windows,
            r#"
            os_disk {
              caching              = "ReadWrite"
              storage_account_type = "StandardSSD_LRS"
              disk_size_gb         = 64
            }"#,
        ),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.diskSizeGB": 16"#),
        Example::fails(Base::Linux, with_data_disk!("FromImage" at 0 of 64))
            .beside(managed_with_data_disk!()),
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile": {
              "imageReference": { "publisher": null, "offer": null, "sku": null, "version": null,
                "id": "[resourceId('Microsoft.Compute/galleries/images/versions', 'images', 'app', '1.0.0')]" },
              "dataDisks.0": { "lun": 0, "createOption": "FromImage", "diskSizeGB": 64 }
            }"#,
        )
        .beside(
            r#"{
            "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
            "name": "images/app/1.0.0", "location": "westeurope",
            "properties": { "storageProfile": {
              "osDiskImage": { "source": { "id": "[resourceId('Microsoft.Compute/disks', 'a')]" } },
              "dataDiskImages": [{ "lun": 0, "sizeInGB": 128 }]
            } } }"#,
        ),
        Example::passes(Base::Arm, r#""vm.storageProfile.osDisk.diskSizeGB": 30"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let disks = set.image.disks();
    let stated = disks.value().map_or(set.image.field, |disks| disks.os_disk_size);
    let size = set.vm.get("storageProfile.osDisk.diskSizeGB");
    compare(set, size, set.image.os_disk_gib(), stated, out);

    let Known::Is(disks, doubt) = disks else { return };
    let by_lun = super::luns::by_lun(disks.data_disks);
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let source = super::luns::lun(disk).and_then(|lun| by_lun.get(&lun));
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
    // The provider leaves a size of 0 out.
    out.when_known(
        size.number().zip(least),
        |(own, least)| 0.0 < own && own < least,
        |(_, least)| {
            let message =
                format!("{}, but this disk is {least} GiB in {}.", size.stated(), set.image);
            Finding::at(size, message)
                .help(format!("Make it at least {least}."))
                .related(stated, format!("This image's disk is {least} GiB."))
                .fix(
                    Fix::review(format!("Make the disk {least} GiB"))
                        .note("A larger disk may cost more.")
                        .set(size, least),
                )
        },
    );
}
