use rustc_hash::FxHashMap;

use super::samples::definition;
use crate::model::{Definition, Stack};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-identifier-repeated",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "Two image definitions in one gallery have the same publisher, offer and SKU.",
    explanation: "Publisher, offer and SKU together must be unique within a gallery. This is easy \
                  to miss when definitions are created in a loop.",
    errors: &["already exists. Choose a different publisher, offer, sku combination"],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images"],
    check: Check::Stack(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(concat!(
            definition!(),
            r#"resource "azurerm_shared_image" "copy" {
          name                = "copy"
          gallery_name        = "images"
          resource_group_name = "example"
          location            = "westeurope"
          os_type             = "Linux"

          identifier {
            publisher = "example"
            offer     = "app"
            sku       = "stable"
          }
        }"#
        )),
        Example::fails(Base::Arm, "").beside(concat!(
            super::samples::arm_definition!(),
            r#", { "type": "Microsoft.Compute/galleries/images", "apiVersion": "2024-03-03",
              "name": "images/copy", "location": "westeurope", "properties": {
                "osType": "Linux", "osState": "Generalized",
                "identifier": { "publisher": "example", "offer": "app", "sku": "stable" } } }"#
        )),
        Example::passes(Base::Linux, "").beside(definition!()),
    ],
};

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let mut seen = FxHashMap::default();
    for definition in stack.of_kind(Definition::KIND).filter(|it| !it.is_data) {
        let parts = ["publisher", "offer", "sku"]
            .map(|key| definition.get("properties.identifier").get(key));
        let texts: Option<Vec<_>> =
            parts.iter().map(|part| Some(part.text().value()?.to_ascii_lowercase())).collect();
        let (Some(texts), Some(id)) = (texts, definition.id) else { continue };
        let first: Resource<'a> = *seen.entry((id.parent(), texts)).or_insert(definition);
        let is_another = first.id.is_some_and(|first| first.differs_from(id));
        let is_stated = Truth::all(parts.map(Field::is_set));
        out.when(is_stated & definition.exists() & first.exists() & is_another, || {
            let [.., sku] = parts;
            // The instances of a loop share the text, so one literal cannot tell them apart.
            let own_name = id.name().filter(|_| first.header != definition.header);
            let fix = |name: &str| {
                Fix::review("Use the definition's name as its SKU").set_here(sku, name)
            };
            let message = format!(
                "{} has the same publisher, offer and SKU as {}.",
                quoted(definition.address),
                quoted(first.address)
            );
            Finding::at(sku, message)
                .help("Change the publisher, the offer or the SKU.")
                .related(first, "This definition has the same values.")
                .fix(own_name.filter(|name| !sku.is(name).holds()).map(fix))
        });
    }
}
