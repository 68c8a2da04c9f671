use super::samples::ephemeral;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ephemeral-disk-caching",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An ephemeral OS disk needs read-only caching.",
    explanation: "An ephemeral OS disk is stored locally on the host, where the disk cache would \
        otherwise be.",
    errors: &["`diff_disk_settings` can only be set when `caching` is set to `ReadOnly`"],
    sources: &["https://github.com/hashicorp/terraform-provider-azurerm/issues/25275"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            ephemeral!(r#", "vm.storageProfile.osDisk.caching": "ReadWrite""#),
        ),
        Example::passes(Base::Arm, ephemeral!("")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (ephemeral, caching) = (set.ephemeral_disk(), set.vm.get("storageProfile.osDisk.caching"));
    out.when(ephemeral.is_set() & caching.is_one_of(&["None", "ReadWrite"]), || {
        Finding::at(caching, format!("{}, but {ephemeral} needs `ReadOnly`.", caching.stated()))
            .related(ephemeral, "This makes the disk ephemeral.")
            .help("Set it to `ReadOnly`.")
            .fix(Fix::safe("Use `ReadOnly`").set(caching, "ReadOnly"))
    });
}
