use super::wording::{ARM, LINUX, UPGRADE_GUIDE, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-deletes-instances",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change lowers the number of instances.",
    explanation: "Azure deletes the extra instances, chosen by the scale-in policy. An instance \
        count in the configuration also overrides the count that autoscale has set, on every \
        update.",
    errors: &[],
    sources: &[UPGRADE_GUIDE],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, "instances = 1").changed_from(LINUX),
        Example::fails(Base::Arm, r#""sku.capacity": 1"#).changed_from(ARM),
        Example::passes(Base::Linux, "instances = 3").changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::DeletesInstances, out, |update, changes, finding| {
        finding
            .help(
                "Drain the instances first, and protect those that must stay. If autoscale sets \
                 the instance count, ignore changes to it or leave it out.",
            )
            .fix(update.reverting(changes))
            .fix(update.ignoring(changes))
    });
}
