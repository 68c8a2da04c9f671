use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "setting-of-other-mode",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A setting is not supported in this orchestration mode.",
    explanation: "Overprovisioning and NAT pools require Uniform mode. A priority mix, an \
        instance mix, delete options and platform patching require Flexible mode. A template \
        without `orchestrationMode` is Uniform, although the Azure CLI defaults to Flexible.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::ArmFlexible, r#""properties.overprovision": true"#),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.deleteOption": "Delete""#),
        Example::passes(Base::Arm, r#""properties.overprovision": true"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The provider has a resource for each mode, with only that mode's settings.
    if set.azurerm.is_some() || set.is_live() {
        return;
    }
    let mut refuse = |setting: Field<'a>, refused: Truth<'a>, mode: &str| {
        out.when(setting.is_set() & refused, || {
            Finding::at(setting, format!("{setting} is not supported in {mode} mode."))
                .related(set.get("properties.orchestrationMode"), "The mode is set here.")
                .help("Remove it, or use the other mode.")
                .fix(Fix::review("Remove the setting").remove(setting))
        });
    };
    let (flexible, uniform) = (set.is_flexible(), set.is_uniform() & Truth::PROBABLY);
    let overprovision = set.get("properties.overprovision");
    refuse(overprovision, flexible & (overprovision.is_true() | Truth::PROBABLY), "Flexible");
    let rollback = set
        .get("properties.upgradePolicy.rollingUpgradePolicy.rollbackFailedInstancesOnPolicyBreach");
    refuse(rollback, flexible & rollback.is_true() & Truth::PROBABLY, "Flexible");
    for ip in set.ip_configurations() {
        refuse(ip.get("properties.loadBalancerInboundNatPools"), flexible, "Flexible");
    }
    refuse(set.get("properties.priorityMixPolicy"), uniform, "Uniform");
    refuse(set.get("properties.skuProfile"), uniform, "Uniform");
    let storage = set.vm.get("storageProfile");
    for disk in storage.get("dataDisks").items().chain([storage.get("osDisk")]) {
        refuse(disk.get("deleteOption"), uniform, "Uniform");
    }
    for os in set.os_configurations() {
        let mode = os.get("patchSettings.patchMode");
        refuse(
            mode,
            uniform & mode.is("AutomaticByPlatform") & !set.os_upgrade().is_true(),
            "Uniform",
        );
    }
}
