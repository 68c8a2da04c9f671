use super::wording::{LINUX, RESOURCE_CODE};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "replacement-cannot-be-created",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "The scale set is destroyed, and then creating it again fails.",
    explanation: "Many checks run only on creation, so a scale set can run for years with an \
        invalid configuration. A replacement destroys the old scale set first and then fails to \
        create the new one, which leaves you with none.",
    errors: &[],
    sources: &[RESOURCE_CODE],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, "computer_name_prefix = \"web\"\nupgrade_mode = \"Rolling\"")
            .changed_from(&Example::passes(Base::Linux, r#"upgrade_mode = "Rolling""#)),
        Example::passes(Base::Linux, r#"computer_name_prefix = "web""#).changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let Some(first) = changes.first() else { return };
    out.when(update.loses_scale_set(), || {
        let message = format!(
            "{}, so Terraform destroys the scale set, and then fails to create it again: see `{}`.",
            first.stated(),
            update.creation_faults.join("`, `")
        );
        Finding::at(first.to, message)
            .help("Do not apply this. Fix the other errors first, or keep the old value.")
            .fix(update.reverting(&changes))
    });
}
