use vmsslint_update::{Outcome, Update};

use super::wording::{pace, report};
use crate::rule::prelude::*;

macro_rules! surging {
    ($more:literal) => {
        concat!(
            r#""properties.overprovision": false,
            "properties.upgradePolicy": { "mode": "Rolling", "rollingUpgradePolicy.maxSurge": true },
            "vm.extensionProfile.extensions.0": { "name": "health", "properties": {
              "publisher": "Microsoft.ManagedServices", "type": "ApplicationHealthLinux",
              "typeHandlerVersion": "1.0", "settings": { "protocol": "tcp", "port": 80 } } }"#,
            $more
        )
    };
}

const BEFORE: &Example = &Example::passes(Base::Arm, surging!(""));

pub(super) const RULE: Rule = Rule {
    name: "change-replaces-instances",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change deletes every running instance, and creates another in its place.",
    explanation: "With surge, a rolling upgrade does not update an instance. It creates a new one \
        from the new model, waits until that is healthy, and deletes the old one. Disks, IP \
        addresses and instance IDs are not kept.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-maxsurge",
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Arm, surging!(r#", "sku.name": "Standard_D4s_v5""#))
            .changed_from(BEFORE),
        Example::passes(Base::Arm, surging!(r#", "sku.capacity": 3"#)).changed_from(BEFORE),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ReplacesInstances, out, |update, changes, finding| {
        pace(update, changes, finding)
            .help(
                "Back up any data on the instances' disks, and check that the quota and the \
                 subnet have room for one more batch.",
            )
            .fix(update.reverting(changes))
    });
}
