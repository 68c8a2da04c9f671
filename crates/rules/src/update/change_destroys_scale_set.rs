use super::wording::{LINUX, RESOURCE_CODE};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-destroys-scale-set",
    severity: Severity::Warning,
    stage: Stage::Update,
    summary: "The change removes a scale set from the configuration.",
    explanation: "Terraform destroys a resource if its block is deleted or disabled, or if it \
        drops out of `count` or `for_each`. Use a `moved` block if only its address has changed, \
        or a `removed` block to stop managing it without destroying it.",
    errors: &[],
    sources: &[RESOURCE_CODE],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, "count = 0").changed_from(LINUX),
        Example::passes(Base::Linux, "count = 1").changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    for change in update.with(Outcome::Destroys) {
        out.when(change.holds, || {
            let message =
                format!("{} is no longer deployed. {}", quoted(&change.setting), change.reason);
            Finding::at(&update.set, message).help(
                "If only its address has changed, add a `moved` block. To keep it running outside \
                 Terraform, add a `removed` block with `destroy = false`.",
            )
        });
    }
}
