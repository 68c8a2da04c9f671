use super::samples::upgrading_os;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-in-flexible",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Automatic OS upgrades are not generally available in Flexible mode.",
    explanation: "In Flexible mode, they require a preview feature on the subscription, and \
        cannot be combined with surge.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-orchestration-modes",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-maxsurge",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::ArmFlexible, upgrading_os!("Linux", "")),
        Example::passes(Base::Arm, upgrading_os!("Linux", "")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let upgrade = set.os_upgrade();
    out.when(upgrade.is_true() & set.is_flexible(), || {
        let surge = set.get("properties.upgradePolicy.rollingUpgradePolicy.maxSurge");
        let limit = if surge.is_true().holds() {
            format!(", and never with {surge}")
        } else {
            String::new()
        };
        Finding::at(upgrade, format!("In Flexible mode, {upgrade} works only as a preview{limit}."))
            .help("Register for the preview, or use Uniform mode.")
            .fix(Fix::no_os_upgrades(set))
    });
}
