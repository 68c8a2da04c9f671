use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "spot-without-eviction-policy",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The provider requires an eviction policy for Spot instances.",
    explanation: "Azure would default to `Deallocate`, which keeps the disks and their cost. \
        `Delete` removes the disks too.",
    errors: &[
        "an `eviction_policy` must be specified when `priority` is set to `Spot`",
        "`eviction_policy` is required when `priority` is set to",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, r#"priority = "Spot""#),
        Example::passes(Base::Linux, "priority = \"Spot\"\neviction_policy = \"Delete\""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (priority, policy) = (set.vm.get("priority"), set.vm.get("evictionPolicy"));
    out.when(priority.is("Spot") & !policy.is_set() & !tf.is_legacy(), || {
        let can_deallocate = set.ephemeral_disk().is_set().is_no();
        let keeping =
            Fix::review("Deallocate evicted instances").note("Their disks are kept and billed.");
        Finding::at(priority, format!("{}, which needs {policy}.", priority.stated()))
            .help("Set it to `Delete` or `Deallocate`.")
            .fix(
                Fix::review("Delete evicted instances")
                    .note("Their disks are deleted too.")
                    .set(policy, "Delete"),
            )
            .fix(can_deallocate.then(|| keeping.set(policy, "Deallocate")))
    });
}
