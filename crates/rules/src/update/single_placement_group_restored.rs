use super::wording::{LINUX, refused, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "single-placement-group-restored",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "A scale set cannot go back to a single placement group.",
    explanation: "The setting can change from true to false, but not back. It is true by default \
        in Terraform, where deleting a `false` counts as changing it back.",
    errors: &[
        "single_placement_group … can not be set to",
        "single_placement_group … cannot be changed from `false` to `true`",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups",
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, "")
            .changed_from(&Example::passes(Base::Linux, "single_placement_group = false")),
        Example::fails(Base::Arm, r#""properties.singlePlacementGroup": true"#).changed_from(
            &Example::passes(Base::Arm, r#""properties.singlePlacementGroup": false"#),
        ),
        Example::passes(Base::Linux, "single_placement_group = false").changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::SinglePlacementGroup, out, refused);
}
