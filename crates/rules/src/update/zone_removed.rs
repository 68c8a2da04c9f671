use super::wording::{refused, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

const TWO_ZONES: &Example = &Example::passes(Base::Arm, r#""zones": ["1", "2"]"#);

pub(super) const RULE: Rule = Rule {
    name: "zone-removed",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "A zone cannot be removed from a scale set.",
    explanation: "Azure allows adding zones, but not removing one or making the scale set \
        regional again. Terraform replaces the scale set instead.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-configure-customer-selected-zones",
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Arm, r#""zones": ["1"]"#).changed_from(TWO_ZONES),
        Example::fails(Base::Arm, "").changed_from(TWO_ZONES),
        Example::passes(Base::Arm, r#""zones": ["3", "2", "1"]"#).changed_from(TWO_ZONES),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ZoneRemoved, out, refused);
}
