use super::plan::{PLAN_KEYS, plan_of_image, same_as};
use super::samples::{booting, definition};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "purchase-plan-mismatch",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The `plan` does not match the image.",
    explanation: "A plan's name, product and publisher are normally the image's SKU, offer and \
        publisher, or the purchase plan of its gallery definition. `az vm image show --query plan` \
        gives the exact values.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://github.com/MicrosoftDocs/azure-docs/issues/37015",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#"
            "plan": { "name": "8-base", "product": "rockylinux-x86_64", "publisher": "resf" },
            "vm.storageProfile.imageReference":
              { "publisher": "resf", "offer": "rockylinux-x86_64", "sku": "9-base" }"#,
        ),
        Example::fails(
            Base::Linux,
            booting!(
                "azurerm_shared_image.app.id",
                r#"plan {
          name      = "rockylinux-x86_64"
          product   = "9-base"
          publisher = "resf"
        }"#
            ),
        )
        .beside(definition!(
            r#"purchase_plan {
            name      = "9-base"
            product   = "rockylinux-x86_64"
            publisher = "resf"
          }"#
        )),
        Example::passes(
            Base::Arm,
            r#"
            "plan": { "name": "9-base", "product": "rockylinux-x86_64", "publisher": "RESF" },
            "vm.storageProfile.imageReference":
              { "publisher": "resf", "offer": "rockylinux-x86_64", "sku": "9-base" }"#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(parts) = plan_of_image(set) else { return };
    let plan = set.get("plan");
    let differs = |(own, wanted): (Field<'a>, Field<'a>)| {
        own.text().zip(wanted.text()).is(|(a, b)| !a.eq_ignore_ascii_case(b))
    };
    let pairs = PLAN_KEYS.map(|key| plan.get(key)).into_iter().zip(parts);
    let wrong: Vec<_> = pairs.filter(|pair| differs(*pair).holds()).collect();
    let Some(&(own, wanted)) = wrong.first() else { return };
    let takes_none = set.image.marketplace().is(|image| image.needs_plan() == Some(false));
    out.when(differs((own, wanted)) & !takes_none, || {
        let fix =
            Fix::review("Use the image's plan").note("The subscription must accept its terms.");
        let fix = wrong
            .iter()
            .try_fold(fix, |fix, (own, wanted)| Some(fix.set_here(*own, same_as(set, *wanted)?)));
        Finding::at(own, format!("{}, but {}.", own.stated(), wanted.stated()))
            .help("Change the plan to match the image.")
            .related(wanted, "The image's value is set here.")
            .fix(fix)
    });
}
