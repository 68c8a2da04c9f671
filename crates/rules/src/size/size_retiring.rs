use crate::data::sizes::{Retirement, Size};
use crate::rule::prelude::*;
use crate::substitute::current_size;

pub(super) const RULE: Rule = Rule {
    name: "size-retiring",
    severity: Severity::Advice,
    stage: Stage::Create,
    summary: "Azure has announced the retirement of the VM size.",
    explanation: "The size works until its retirement date, when remaining instances are \
                  deallocated. Since July 2026, new subscriptions cannot deploy the older B, D, \
                  E, F, G and L series, and existing ones get no more quota for them.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/EOL",
        "https://learn.microsoft.com/azure/virtual-machines/sizes/retirement/retired-sizes-list",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_DS2_v2""#),
        Example::fails(Base::Arm, r#""sku.name": "Standard_B2s""#),
        Example::passes(Base::Linux, r#"sku = "Standard_B2s_v2""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (field, size) in set.sizes() {
        let Some(Retirement::Announced(date)) = size.value().and_then(Size::retirement) else {
            continue;
        };
        out.when(size.is(|_| true), || {
            Finding::at(field, format!("The size {} retires on {date}.", field.shown()))
                .help(
                    "Move to a current size. A new subscription may already be unable to deploy \
                     this one.",
                )
                .fix(current_size(set, field))
        });
    }
}
