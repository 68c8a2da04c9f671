use super::luns::{are_all_known, by_lun, lun};
use super::samples::{arm_booting, booting, managed, managed_with_data_disk, with_data_disk};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-data-disk-omitted",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set's data disks omit a disk that its image includes.",
    explanation: "A scale set that lists no data disks inherits those of its image. If it lists \
                  any, it must also list each of the image's disks, at the same LUN and with the \
                  create option `FromImage`.",
    errors: &["dataDisks.lun does not have required value(s) for image"],
    sources: &[
        "https://github.com/Azure/azure-sdk-for-java/issues/1872",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/7460",
    ],
    check: Check::ScaleSet(check),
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
        .beside(
            r#"{
            "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
            "name": "images/app/1.0.0", "location": "westeurope",
            "properties": { "storageProfile": {
              "osDiskImage": { "source": { "id": "[resourceId('Microsoft.Compute/disks', 'a')]" } },
              "dataDiskImages": [
                { "lun": 0, "source": { "id": "[resourceId('Microsoft.Compute/disks', 'b')]" } }
              ]
            } } }"#,
        ),
        Example::passes(Base::Linux, with_data_disk!("FromImage" at 0 of 128))
            .beside(managed_with_data_disk!()),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
