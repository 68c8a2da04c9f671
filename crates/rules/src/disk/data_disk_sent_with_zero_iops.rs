use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "data-disk-sent-with-zero-iops",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "azurerm 2.97.0 cannot create a scale set with an ordinary data disk.",
    explanation: "This release sends IOPS and throughput for every data disk, and Azure accepts \
        them only for Ultra disks. 2.98.0 fixes it.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/15516",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/15523",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, DISK).provider("2.97.0"),
        Example::passes(Base::Linux, DISK).provider("2.98.0"),
    ],
};

const DISK: &str = r#"
    data_disk {
      lun                  = 0
      disk_size_gb         = 64
      caching              = "None"
      storage_account_type = "StandardSSD_LRS"
    }"#;

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (disks, fixed) = (tf.get("data_disk"), v(2, 98, 0));
    let has_ordinary = disks.any(|disk| !disk.get("storage_account_type").is("UltraSSD_LRS"));
    out.when(tf.release_in(v(2, 97, 0)..fixed) & tf.is_linux_or_windows() & has_ordinary, || {
        Finding::at(disks, format!("azurerm 2.97.0 sends {disks} with IOPS, which Azure refuses."))
            .mended_in(fixed, set, tf)
    });
}
