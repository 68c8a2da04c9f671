use crate::data::sizes::Size;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "spot-on-unsupported-size",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The VM size is not available as Spot.",
    explanation: "The first B series, promotional sizes and some others are available only as \
        regular instances.",
    errors: &[],
    sources: &["https://learn.microsoft.com/azure/virtual-machine-scale-sets/use-spot"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.priority": "Spot", "sku.name": "Standard_B2s""#),
        Example::fails(
            Base::ArmFlexible,
            r#""vm.priority": "Spot",
            "sku.name": "Mix", "properties.skuProfile.vmSizes":
              [{ "name": "Standard_D2s_v5" }, { "name": "Standard_B2s" }]"#,
        ),
        Example::passes(Base::Arm, r#""vm.priority": "Spot""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_ruled_out = |size: Size| {
        let name = size.short_name();
        !size.takes_spot()
            || name.ends_with("Promo")
            || (name.starts_with('B') && !name.contains("_v"))
    };
    for (name, size) in set.sizes() {
        out.when(set.is_spot() & size.is(is_ruled_out), || {
            Finding::at(name, format!("{}, which Azure does not offer as Spot.", name.stated()))
                .related(set.vm.get("priority"), "Spot priority is set here.")
                .help("Choose another size, such as one of the D series, or use regular instances.")
        });
    }
}
