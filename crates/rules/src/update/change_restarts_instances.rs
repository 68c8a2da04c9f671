use super::wording::{ARM, UPGRADE_GUIDE, pace, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update, keeping_instances};

pub(super) const RULE: Rule = Rule {
    name: "change-restarts-instances",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change restarts every running instance.",
    explanation: "An instance must restart to change size. If its current hardware does not \
        support the new size, the instances must be deallocated first.",
    errors: &[],
    sources: &[UPGRADE_GUIDE],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""sku.name": "Standard_D4s_v5", "properties.upgradePolicy.mode": "Automatic""#,
        )
        .changed_from(ARM),
        Example::passes(Base::Arm, r#""sku.name": "Standard_D4s_v5""#).changed_from(ARM),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::Restarts, out, |update, changes, finding| {
        pace(update, changes, finding)
            .help("Apply it at a time when the service can tolerate restarts.")
            .fix(keeping_instances(&update.set))
            .fix(update.reverting(changes))
    });
}
