use super::wording::LINUX;
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "replacement-prevented",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "The change replaces a scale set that has `prevent_destroy`.",
    explanation: "Terraform refuses the whole plan, so no other change in it is applied \
        either.",
    errors: &["Instance cannot be destroyed … has lifecycle.prevent_destroy set"],
    sources: &["https://github.com/hashicorp/web-unified-docs/pull/1095"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "computer_name_prefix = \"web\"\nlifecycle {\n  prevent_destroy = true\n}",
        )
        .changed_from(LINUX),
        Example::passes(Base::Linux, "instances = 3\nlifecycle {\n  prevent_destroy = true\n}")
            .changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let (Some(first), Some(guard)) = (changes.first(), update.lifecycle("prevent_destroy")) else {
        return;
    };
    out.when(update.replaces() & update.is_guarded(), || {
        let message =
            format!("{}, which replaces the scale set, and {guard} forbids that.", first.stated());
        Finding::at(first.to, message)
            .related(guard, "The scale set is protected here.")
            .help(
                "Keep the old value, or remove `prevent_destroy` if the scale set may be \
                     destroyed.",
            )
            .fix(update.reverting(&changes))
            .fix(update.ignoring(&changes))
    });
}
