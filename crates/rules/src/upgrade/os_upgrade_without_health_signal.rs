use super::health_signal;
use super::samples::upgrading_os;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-without-health-signal",
    summary: "Automatic OS upgrades need a health probe or an inline health extension.",
    explanation: "Azure replaces OS disks batch by batch, and stops when a batch is not healthy. \
        Service Fabric nodes of Silver or Gold durability are exempt, because the cluster monitors \
        their health.",
    errors: &[
        "Automatic OS Upgrade is not supported for this Virtual Machine Scale Set because a \
         health probe or health extension was not specified",
        "Automatic OS Upgrade is not allowed on Virtual Machine Scale Sets having Service \
         Fabric extension with durabilityLevel as 'Bronze'",
    ],
    sources: &[
        "https://github.com/Azure-Samples/open-source-labs/issues/46",
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade"),
        "https://github.com/MicrosoftDocs/azure-docs/issues/18035",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            upgrade_mode = "Automatic"
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = true
              disable_automatic_rollback  = false
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true"#,
        ),
        Example::fails(
            Base::Arm,
            r#""properties.upgradePolicy": {
              "mode": "Automatic", "automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true
            },
            "vm.extensionProfile.extensions.0": { "name": "node", "properties": {
              "publisher": "Microsoft.Azure.ServiceFabric", "type": "ServiceFabricLinuxNode",
              "typeHandlerVersion": "2.0", "settings": { "durabilityLevel": "Bronze" }
            } }"#,
        ),
        Example::passes(Base::Arm, upgrading_os!("Linux", "")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let upgrade = set.os_upgrade();
    let is_missing = health_signal::is_missing(set, |extension| {
        let is_bronze = extension.get("settings.durabilityLevel").is("Bronze");
        extension.is_health() | (extension.is_service_fabric() & !is_bronze)
    });
    out.when(upgrade.is_true() & is_missing, || {
        health_signal::lacking(set, upgrade, format!("{upgrade} is on and so"))
            .fix(Fix::no_os_upgrades(set))
            .yields_to("rolling-without-health-signal")
    });
}
