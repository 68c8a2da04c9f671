use super::health_signal;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "rolling-without-health-signal",
    summary: "Rolling upgrades need a health probe or an inline health extension.",
    explanation: "A rolling upgrade continues only when a batch is healthy, so Azure requires a \
        health probe or health extension. It must be in the request that creates the scale set. A \
        health extension declared as a separate resource is added afterwards, so it does not \
        count.\n\nIn ARM, you can create the scale set in `Manual` mode and switch later. In \
        Terraform you cannot, because changing `upgrade_mode` replaces the scale set.",
    errors: &[
        "`health_probe_id` must be set or a health extension must be specified when \
         `upgrade_mode` is set to",
        "health extension is required when `upgrade_mode`",
        "Rolling Upgrade mode is not supported for this Virtual Machine Scale Set because a \
         health probe or health extension was not provided",
    ],
    sources: &[
        azurerm!("issues/24946"),
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-configure-rolling-upgrades"),
    ],
    examples: &[
        Example::fails(Base::Linux, ROLLING),
        Example::fails(Base::Orchestrated, ROLLING),
        Example::fails(Base::Linux, ROLLING).beside(
            r#"
            resource "azurerm_virtual_machine_scale_set_extension" "health" {
              name                         = "health"
              virtual_machine_scale_set_id = azurerm_linux_virtual_machine_scale_set.this.id
              publisher                    = "Microsoft.ManagedServices"
              type                         = "ApplicationHealthLinux"
              type_handler_version         = "1.0"
              settings                     = jsonencode({ protocol = "tcp", port = 443 })
            }"#,
        ),
        Example::fails(Base::ArmWindows, r#""properties.upgradePolicy.mode": "Rolling""#),
        Example::fails(Base::Arm, r#""properties.upgradePolicy.mode": "Rolling""#).beside(
            r#"{
              "type": "Microsoft.Compute/virtualMachineScaleSets/extensions",
              "apiVersion": "2024-07-01",
              "name": "example/health",
              "properties": {
                "publisher": "Microsoft.ManagedServices", "type": "ApplicationHealthLinux",
                "typeHandlerVersion": "1.0", "settings": { "protocol": "tcp", "port": 443 }
              }
            }"#,
        ),
        Example::passes(Base::Linux, r#"upgrade_mode = "Automatic""#),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const ROLLING: &str = r#"
    upgrade_mode = "Rolling"
    rolling_upgrade_policy {
      max_batch_instance_percent              = 20
      max_unhealthy_instance_percent          = 20
      max_unhealthy_upgraded_instance_percent = 20
      pause_time_between_batches              = "PT1M"
    }"#;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mode = set.upgrade_mode();
    out.when(mode.is("Rolling") & health_signal::is_missing(set, Extension::is_health), || {
        health_signal::lacking(set, mode, format!("{} and so", mode.stated()))
            .fix(health_signal::going_manual(set))
    });
}
