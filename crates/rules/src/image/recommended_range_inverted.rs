use super::samples::{arm_definition, definition};
use crate::model::Definition;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "recommended-range-inverted",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An image definition recommends a minimum that is above its maximum.",
    explanation: "The recommended vCPU and memory ranges are only informational, but both Azure \
        and the provider refuse a minimum above the maximum.",
    errors: &[
        "The minimum value of … must not be greater than the maximum value of",
        "max_recommended_ … must be greater than or equal to … min_recommended_",
    ],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_image_resource.go",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(definition!(
            "min_recommended_vcpu_count = 8",
            "max_recommended_vcpu_count = 2"
        )),
        Example::fails(Base::Arm, "")
            .beside(arm_definition!(r#""recommended": { "memory": { "min": 16, "max": 8 } }"#)),
        Example::passes(Base::Arm, "")
            .beside(arm_definition!(r#""recommended": { "memory": { "min": 8, "max": 8 } }"#)),
    ],
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.kind != Definition::KIND {
        return;
    }
    for range in ["vCPUs", "memory"].map(|key| resource.get("properties.recommended").get(key)) {
        let (min, max) = (range.get("min"), range.get("max"));
        // A maximum of 0 stands for none.
        out.when_known(
            min.number().zip(max.number()),
            |(low, high)| 0.0 < high && high < low,
            |(low, high)| {
                Finding::at(max, format!("{}, but {}.", max.stated(), min.stated()))
                    .help("Make the maximum at least the minimum.")
                    .related(min, "This is the minimum.")
                    .fix(Fix::review("Swap the two").set_here(min, high).set_here(max, low))
            },
        );
    }
}
