use super::plan::{PLAN_KEYS, plan_of_image, same_as};
use super::samples::{booting, definition};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "purchase-plan-missing",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The image requires a purchase plan, but the scale set has no `plan`.",
    explanation: "Many marketplace images, free ones included, require a `plan`, and so does \
                  every custom image built from one. The plan's name, product and publisher are \
                  the image's SKU, offer and publisher. The subscription must also accept the \
                  terms once.",
    errors: &["requires Plan information in the request", "VMMarketplaceInvalidInput"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/28797",
        "https://github.com/hashicorp/terraform/issues/14926",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            source_image_reference {
              publisher = "resf"
              offer     = "rockylinux-x86_64"
              sku       = "9-base"
              version   = "latest"
            }"#,
        ),
        Example::fails(
            Base::Linux,
            r#"
            source_image_reference {
              publisher = "example"
              offer     = "appliance"
              sku       = "standard"
              version   = "latest"
            }"#,
        )
        .beside(
            r#"
            resource "azurerm_marketplace_agreement" "this" {
              publisher = "example"
              offer     = "appliance"
              plan      = "standard"
            }"#,
        ),
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id")).beside(definition!(
            r#"purchase_plan {
            name      = "9-base"
            product   = "rockylinux-x86_64"
            publisher = "resf"
          }"#
        )),
        Example::fails(
            Base::Arm,
            r#"
            "vm.storageProfile.imageReference":
              { "publisher": "resf", "offer": "rockylinux-x86_64", "sku": "9-base" }"#,
        ),
        Example::passes(
            Base::Arm,
            r#"
            "plan": { "name": "9-base", "product": "rockylinux-x86_64", "publisher": "resf" },
            "vm.storageProfile.imageReference":
              { "publisher": "resf", "offer": "rockylinux-x86_64", "sku": "9-base" }"#,
        ),
    ],
};

const AGREEMENT: &str = "microsoft.marketplaceordering/agreements";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(parts @ [name, product, publisher]) = plan_of_image(set) else { return };
    if set.image.definition.is_some_and(|definition| definition.is_data) {
        return;
    }
    let is_for_it = |terms: &Resource<'a>| {
        let same = |key, own| terms.get("properties").get(key).equals(own).holds();
        same("publisher", publisher) && same("product", product) && same("plan", name)
    };
    let agreement = set.stack.of_kind(AGREEMENT).find(is_for_it);
    let listed = set
        .image
        .marketplace()
        .look_up(|image| Some((image.needs_plan()?, image.plan_is_proven())));
    let needs_it = match set.image.definition {
        Some(_) => name.is_set(),
        // Terms can be accepted needlessly, so alone they are no proof.
        None if agreement.is_some() => {
            listed.is(|(needs, _)| needs) | (Truth::PROBABLY & (listed.value().is_none()))
        }
        None => listed.is(|(needs, is_proven)| (Truth::PROBABLY | is_proven) & needs),
    };
    let plan = set.get("plan");
    out.when(needs_it & !plan.is_set(), || {
        let values: Option<Vec<_>> = parts.into_iter().map(|part| same_as(set, part)).collect();
        let add = |values: Vec<New>| {
            Fix::review("Add the plan")
                .note(
                    "The publisher may charge for it, and the subscription must accept its terms.",
                )
                .set(plan, New::object(PLAN_KEYS.into_iter().zip(values)))
        };
        let message = format!("The scale set has no `plan`, but {} requires one.", set.image);
        let finding = Finding::at(set.image.field, message)
            .help(
                "Add `plan`, with the image's SKU as `name`, its offer as `product`, and its \
                 publisher.",
            )
            .fix(values.map(add));
        match (agreement, set.image.definition) {
            (_, Some(_)) => finding.related(name, "The image's plan is set here."),
            (Some(terms), _) => finding.related(terms, "Its terms are accepted here."),
            _ => finding,
        }
    });
}
