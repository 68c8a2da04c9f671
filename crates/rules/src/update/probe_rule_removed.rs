use super::wording::report;
use crate::probe::samples::{COMPLETE, IN_POOL, balancer};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

const BEFORE: &Example = &Example::passes(Base::Linux, IN_POOL).beside(COMPLETE);

pub(super) const RULE: Rule = Rule {
    name: "probe-rule-removed",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "The load balancer rule that uses a scale set's health probe cannot be removed.",
    explanation: "Azure refuses to remove a rule while a scale set uses that rule's probe as its \
        health probe. Renaming the rule also removes it, and `depends_on` does not help.",
    errors: &["CannotRemoveRuleUsedByProbeUsedByVMSS"],
    sources: &["https://github.com/hashicorp/terraform-provider-azurerm/issues/4769"],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, IN_POOL).beside(balancer!("web")).changed_from(BEFORE),
        Example::passes(Base::Linux, IN_POOL).beside(COMPLETE).changed_from(BEFORE),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ProbeRuleRemoved, out, |update, changes, finding| {
        let probe = update.set.health_probe();
        finding
            .related(probe, "The scale set uses the rule's probe as its health probe.")
            .help(format!(
                "Keep the rule and its name. Or add a second rule with its own probe, point \
                 {probe} at the new probe, and remove the old rule in a later step."
            ))
            .fix(update.reverting(changes))
    });
}
