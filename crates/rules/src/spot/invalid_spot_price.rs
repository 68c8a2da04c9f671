use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-spot-price",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The maximum Spot price is neither -1 nor a positive amount.",
    explanation: "The price is in US dollars per hour, with up to five decimal places. -1 means \
        up to the regular price, so instances are never evicted because of price.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/use-spot",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.priority": "Spot", "vm.billingProfile.maxPrice": 0"#),
        Example::passes(
            Base::Arm,
            r#""vm.priority": "Spot", "vm.billingProfile.maxPrice": 0.01234"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let price = set.vm.get("billingProfile.maxPrice");
    let rounded = |price: f64| (price * 1e5).round() / 1e5;
    // The provider's schema checks the sign itself.
    let has_wrong_sign =
        price.number().is(|price| price <= 0.0 && price != -1.0) & set.azurerm.is_none();
    let is_too_fine =
        price.number().is(|price| price > 1e-5 && (rounded(price) - price).abs() > 1e-9);
    out.when((has_wrong_sign | is_too_fine) & set.is_spot(), || {
        let better = price.number().value().filter(|price| *price > 0.0).map_or(-1.0, rounded);
        Finding::at(
            price,
            format!(
                "{}, but it must be -1, or positive with at most five decimal places.",
                price.stated()
            ),
        )
        .help("Use -1 to pay up to the regular price.")
        .fix(Fix::review(format!("Use {better}")).set(price, better))
    });
}
