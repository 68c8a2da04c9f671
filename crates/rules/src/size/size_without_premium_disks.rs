use crate::rule::prelude::*;
use crate::substitute::{is_premium, other_size};

pub(super) const RULE: Rule = Rule {
    name: "size-without-premium-disks",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A premium or Ultra disk is attached to a size without premium storage.",
    explanation: "Only sizes with an `s` in their name support Premium SSD, Premium SSD v2 and \
        Ultra disks. Most series have such a variant: for example, `Standard_D2s_v5` instead of \
        `Standard_D2_v5`.",
    errors: &["does not support the storage account type Premium_LRS"],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/vm-naming-conventions",
        "https://github.com/microsoft/lisa/pull/689",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            sku = "Standard_D2_v5"
            os_disk {
              caching              = "ReadWrite"
              storage_account_type = "Premium_LRS"
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#"
            "sku.name": "Standard_D2_v5",
            "vm.storageProfile.dataDisks.0": {
              "lun": 0, "createOption": "Empty", "diskSizeGB": 64,
              "managedDisk.storageAccountType": "Premium_LRS"
            }"#,
        ),
        Example::passes(Base::Linux, r#"sku = "Standard_D2_v5""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let storage = set.vm.get("storageProfile");
    let disks = || std::iter::once(storage.get("osDisk")).chain(storage.get("dataDisks").items());
    let has_premium = Truth::any(disks().map(is_premium));
    for (field, size) in set.sizes() {
        out.when(has_premium & size.is(|size| !size.takes_premium_disks()), || {
            let premium = disks().filter(|disk| is_premium(*disk).holds());
            let kinds: Vec<_> =
                premium.map(|it| it.get("managedDisk.storageAccountType")).collect();
            let first = kinds.first().copied().unwrap_or(field);
            let standard =
                Fix::review("Use Standard SSD disks").note("Standard SSD disks are slower.");
            let is_plain = |kind: &Field<'a>| kind.is("Premium_LRS").holds();
            let message = format!(
                "{}, but the size {} does not support premium disks.",
                first.stated(),
                field.shown()
            );
            Finding::at(first, message)
                .help("Use a size with an `s` in its name, or a standard disk type.")
                .related(field, "This size does not support premium storage.")
                .fix(other_size(set, field))
                .fix(kinds.iter().all(is_plain).then(|| {
                    kinds.iter().fold(standard, |fix, kind| fix.set_here(*kind, "StandardSSD_LRS"))
                }))
        });
    }
}
