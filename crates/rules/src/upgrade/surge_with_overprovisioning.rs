use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "surge-with-overprovisioning",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A rolling upgrade with surge cannot be combined with overprovisioning.",
    explanation: "Both create extra instances and delete some afterwards. A Uniform scale set \
        overprovisions by default, so you must turn that off to use surge.",
    errors: &["maximum_surge_instances_enabled … when `overprovision` is disabled"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            upgrade_mode    = "Rolling"
            health_probe_id = var.probe_id
            rolling_upgrade_policy {
              max_batch_instance_percent              = 20
              max_unhealthy_instance_percent          = 20
              max_unhealthy_upgraded_instance_percent = 20
              pause_time_between_batches              = "PT1M"
              maximum_surge_instances_enabled         = true
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxSurge": true"#,
        ),
        Example::passes(
            Base::ArmFlexible,
            r#""properties.upgradePolicy.rollingUpgradePolicy.maxSurge": true"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let surge = set.get("properties.upgradePolicy.rollingUpgradePolicy.maxSurge");
    let overprovision = set.get("properties.overprovision");
    out.when(surge.is_true() & set.overprovisions() & set.provider_is_witness(), || {
        let state = if overprovision.is_written() { "is on" } else { "is on by default" };
        Finding::at(
            surge,
            format!("{surge} needs overprovisioning off, and {overprovision} {state}."),
        )
        .help(format!("Set {overprovision} to `false`."))
        .related(overprovision, "Overprovisioning is on here.")
        .fix(Fix::safe("Turn overprovisioning off").set(overprovision, false))
    });
}
