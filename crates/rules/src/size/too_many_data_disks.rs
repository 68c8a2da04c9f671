use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "too-many-data-disks",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set has more data disks than its size can attach.",
    explanation: "Each size has a maximum number of data disks: usually two for each vCPU, up to \
        32 or 64.",
    errors: &["The maximum number of data disks allowed to be attached to a VM of this size is"],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/error-messages"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            dynamic "data_disk" {
              for_each = [0, 1, 2, 3, 4]

              content {
                lun                  = data_disk.value
                disk_size_gb         = 8
                caching              = "None"
                storage_account_type = "StandardSSD_LRS"
              }
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#"
            "sku.name": "Standard_B1s",
            "vm.storageProfile.dataDisks": [
              { "lun": 0, "createOption": "Empty", "diskSizeGB": 8 },
              { "lun": 1, "createOption": "Empty", "diskSizeGB": 8 },
              { "lun": 2, "createOption": "Empty", "diskSizeGB": 8 }
            ]"#,
        ),
        Example::passes(
            Base::Arm,
            r#"
            "sku.name": "Standard_B1s",
            "vm.storageProfile.dataDisks": [
              { "lun": 0, "createOption": "Empty", "diskSizeGB": 8 },
              { "lun": 1, "createOption": "Empty", "diskSizeGB": 8 }
            ]"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let list = set.vm.get("storageProfile.dataDisks");
    super::limit::check(set, list, "data disks", |size| size.max_data_disks, out);
}
