use crate::data::sizes::Retirement;
use crate::rule::prelude::*;
use crate::substitute::current_size;

pub(super) const RULE: Rule = Rule {
    name: "size-retired",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Azure has retired the VM size.",
    explanation: "Instances of a retired size cannot be created, and existing ones have been \
        deallocated. Azure Stack Hub and the sovereign clouds have their own retirement dates.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/EOL",
        "https://learn.microsoft.com/azure/virtual-machines/sizes/retirement/retired-sizes-list",
        "https://learn.microsoft.com/azure/virtual-machines/sizes/retirement/av1-series-retirement",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"sku = "Standard_A1""#),
        Example::fails(Base::Arm, r#""sku.name": "Standard_NC6""#),
        Example::passes(Base::Linux, r#"sku = "Standard_B2s""#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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
