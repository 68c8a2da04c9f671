use crate::rule::row::prelude::*;

const SURGE: &str = "properties.upgradePolicy.rollingUpgradePolicy.maxSurge";

pub(super) const RULE: Rule = Rule {
    name: "surge-with-overprovisioning",
    summary: "A rolling upgrade with surge cannot be combined with overprovisioning.",
    explanation: "Both create extra instances and delete some afterwards. A Uniform scale set \
        overprovisions by default, so you must turn that off to use surge.",
    sources: &[SHARED_CODE],
    ..Rule::of(&[when(&[on(SURGE), not(FLEXIBLE)])
        .requires(off("properties.overprovision"))
        .provider(&["maximum_surge_instances_enabled … when `overprovision` is disabled"])
        .safely()
        .sample(r#""properties.overprovision": null"#)])
};
