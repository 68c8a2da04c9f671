//! Sizes that are retired, or will be.

use crate::data::sizes::{Retirement, Size};
use crate::rule::prelude::*;
use crate::substitute::current_size;

pub(super) const RULES: &[Rule] = &[RETIRED, RETIRING];

const RETIRED: Rule = Rule {
    name: "size-retired",
    summary: "Azure has retired the VM size.",
    explanation: "Instances of a retired size cannot be created, and existing ones have been \
        deallocated. Azure Stack Hub and the sovereign clouds have their own retirement dates.",
    sources: &[
        "https://github.com/Azure/EOL",
        learn!("virtual-machines/sizes/retirement/retired-sizes-list"),
        learn!("virtual-machines/sizes/retirement/av1-series-retirement"),
    ],
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_A1""#),
        Example::fails(Base::Arm, r#""sku.name": "Standard_NC6""#),
        Example::passes(Base::Linux, r#"sku = "Standard_B2s""#),
    ],
    ..Rule::warning(Check::ScaleSet(check_retired))
};

fn check_retired<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // Only a template for Azure Stack Hub leaves the API version out.
    let is_versionless = set.get("apiVersion").is_set().is_no() && set.get("type").is_written();
    if set.is_for_azure_stack() || (set.terraform.is_none() && is_versionless) {
        return;
    }
    for field in set.size_fields() {
        let Known::Is(name, doubt) = field.text() else { continue };
        let state = match Retirement::of(name) {
            Some(Retirement::Past(date)) => format!("was retired on {date}"),
            Some(Retirement::Unlisted) => "is no longer offered".into(),
            _ => continue,
        };
        out.when(Truth::doubting(true, doubt), || {
            Finding::at(field, format!("The size {} {state}.", field.shown()))
                .help("Move to a current size.")
                .fix(current_size(set, field))
        });
    }
}

const RETIRING: Rule = Rule {
    name: "size-retiring",
    summary: "Azure has announced the retirement of the VM size.",
    explanation: "The size works until its retirement date, when remaining instances are \
        deallocated. Since July 2026, new subscriptions cannot deploy the older B, D, E, F, G and \
        L series, and existing ones get no more quota for them.",
    sources: &[
        "https://github.com/Azure/EOL",
        learn!("virtual-machines/sizes/retirement/retired-sizes-list"),
    ],
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_DS2_v2""#),
        Example::fails(Base::Arm, r#""sku.name": "Standard_B2s""#),
        Example::passes(Base::Linux, r#"sku = "Standard_B2s_v2""#),
    ],
    ..Rule::advice(Check::ScaleSet(check_retiring))
};

fn check_retiring<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
