//! The purchase plan that an image calls for.

use super::samples::{booting, definition, listed};
use crate::data::images::MarketplaceImage;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[MISMATCH, MISSING, REFUSED];

const MISMATCH: Rule = Rule {
    name: "purchase-plan-mismatch",
    summary: "The `plan` does not match the image.",
    explanation: "A plan's name, product and publisher are normally the image's SKU, offer and \
        publisher, or the purchase plan of its gallery definition. `az vm image show --query plan` \
        gives the exact values.",
    sources: &[ARM_SCHEMA, "https://github.com/MicrosoftDocs/azure-docs/issues/37015"],
    examples: &[
        Example::fails_in_both(listed!(
            "resf",
            "rockylinux-x86_64",
            "9-base",
            r#""plan": { "name": "8-base", "product": "rockylinux-x86_64", "publisher": "resf" }"#
        )),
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
        .beside(WITH_PLAN),
        MATCHING,
    ],
    ..Rule::warning(Check::ScaleSet(check_match))
};

fn check_match<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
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

const MISSING: Rule = Rule {
    name: "purchase-plan-missing",
    summary: "The image requires a purchase plan, but the scale set has no `plan`.",
    explanation: "Many marketplace images, free ones included, require a `plan`, and so does every \
        custom image built from one. The plan's name, product and publisher are the image's SKU, \
        offer and publisher. The subscription must also accept the terms once.",
    errors: &["requires Plan information in the request", "VMMarketplaceInvalidInput"],
    sources: &[azurerm!("issues/28797"), "https://github.com/hashicorp/terraform/issues/14926"],
    examples: &[
        Example::fails_in_both(listed!("resf", "rockylinux-x86_64", "9-base")),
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
        Example::fails(Base::Linux, booting!("azurerm_shared_image.app.id")).beside(WITH_PLAN),
        MATCHING,
    ],
    ..Rule::error(Check::ScaleSet(check_missing))
};

const AGREEMENT: &str = "microsoft.marketplaceordering/agreements";

fn check_missing<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(parts @ [name, product, publisher]) = plan_of_image(set) else { return };
    if set.image.definition.is_some_and(|definition| definition.is_data) {
        return;
    }
    let is_for_it = |terms: &Resource<'a>| {
        let same = |key, own| terms.get("properties").get(key).equals(own).holds();
        same("publisher", publisher) && same("product", product) && same("plan", name)
    };
    let agreement = set.stack.of_kind(AGREEMENT).find(is_for_it);
    let image = set.image.marketplace();
    let listed = image.look_up(|image| Some((image.needs_plan()?, image.plan_is_proven())));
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

const REFUSED: Rule = Rule {
    name: "purchase-plan-refused",
    summary: "The scale set has a `plan`, but its image has no purchase plan.",
    explanation: "Windows Server and the plain images of Ubuntu and Red Hat have no purchase plan. \
        If `plan` is set, Azure tries to purchase an offer that does not exist, and returns a \
        misleading error about the subscription's market.",
    errors: &["cannot be purchased by subscription … as it is not to be sold in market"],
    sources: &[azurerm!("pull/16635"), "https://github.com/Azure/azure-powershell/issues/11911"],
    examples: &[
        Example::fails_in_both(
            r#""base": "windows", "plan": { "name": "2022-datacenter-g2",
              "product": "WindowsServer", "publisher": "MicrosoftWindowsServer" }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""plan": { "name": "server", "product": "ubuntu", "publisher": "Canonical" }"#,
        ),
        Example::passes(Base::Windows, ""),
    ],
    ..Rule::error(Check::ScaleSet(check_refused))
};

fn check_refused<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let plan = set.get("plan");
    // Only the refusal for Windows Server is on record.
    let refuses = |image: MarketplaceImage| {
        (Truth::PROBABLY | (image.is_windows() == Some(true))) & (image.needs_plan() == Some(false))
    };
    out.when(plan.get("name").is_set() & set.image.marketplace().is(refuses), || {
        let message =
            format!("The scale set has a `plan`, but {} has no purchase plan.", set.image);
        Finding::at(plan, message)
            .help("Remove `plan`.")
            .related(set.image.field, "This image has no purchase plan.")
            .fix(Fix::safe("Remove the plan").remove(plan))
    });
}

/// The members of a plan.
const PLAN_KEYS: [&str; 3] = ["name", "product", "publisher"];

/// The fields that give those members: in the gallery definition, or in the marketplace reference.
fn plan_of_image<'a>(set: &ScaleSet<'a>) -> Option<[Field<'a>; 3]> {
    match set.image.definition {
        Some(definition) => {
            Some(PLAN_KEYS.map(|key| definition.get("properties.purchasePlan").get(key)))
        }
        None => (set.image.is(ImageSource::Platform).holds())
            .then(|| ["sku", "offer", "publisher"].map(|key| set.image.reference.get(key))),
    }
}

/// A value to write that equals a field's: its text, or else its expression if that is in scope.
fn same_as<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<New> {
    let text = field.text().value().filter(|_| !field.is_sensitive());
    let is_own = set.image.definition.is_none() && set.azurerm.is_none();
    text.map(New::from).or_else(|| Some(New::Copy(field.origin().filter(|_| is_own)?.clone())))
}

const WITH_PLAN: &str = definition!(
    r#"purchase_plan {
    name      = "9-base"
    product   = "rockylinux-x86_64"
    publisher = "resf"
  }"#
);

const MATCHING: Example = Example::passes(
    Base::Arm,
    listed!(
        "resf",
        "rockylinux-x86_64",
        "9-base",
        r#""plan": { "name": "9-base", "product": "rockylinux-x86_64", "publisher": "RESF" }"#
    ),
);
