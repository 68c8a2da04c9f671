//! Gallery image definitions.

use rustc_hash::FxHashMap;

use super::samples::{arm_booting, arm_definition, booting, definition};
use crate::data::Generation;
use crate::model::{Definition, Stack};
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] =
    &[DISK_TYPE_DISALLOWED, NEEDS_GENERATION_2, IDENTIFIER_REPEATED, RANGE_INVERTED];

const DISK_TYPE_DISALLOWED: Rule = Rule {
    name: "disk-type-disallowed-by-image",
    summary: "The gallery image definition disallows the OS disk's type.",
    explanation: "A definition can list disk types that its image is not suited for. The provider \
        does not compare that list with the scale set.",
    sources: &[learn!("virtual-machines/shared-image-galleries")],
    examples: &[
        Example::fails(
            Base::Arm,
            arm_booting!(
                definition,
                r#""vm.storageProfile.osDisk.managedDisk.storageAccountType": "Standard_LRS""#
            ),
        )
        .beside(arm_definition!(r#""disallowed": { "diskTypes": ["Standard_LRS"] }"#)),
        Example::passes(Base::Linux, booting!("azurerm_shared_image.app.id"))
            .beside(definition!(r#"disk_types_not_allowed = ["Standard_LRS"]"#)),
    ],
    ..Rule::warning(Check::ScaleSet(check_disk_type))
};

fn check_disk_type<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(definition) = set.image.definition.filter(|it| !it.is_data) else { return };
    let disallowed = definition.get("properties.disallowed.diskTypes");
    let kind = set.vm.get("storageProfile.osDisk.managedDisk.storageAccountType");
    out.when(disallowed.any(|each| each.equals(kind)), || {
        let is_free = disallowed.any(|each| each.is("StandardSSD_LRS")).is_no();
        let fix = Fix::review("Use a Standard SSD").note("Its price and speed differ.");
        Finding::at(kind, format!("{}, which {} disallows.", kind.stated(), set.image))
            .help("Use another disk type.")
            .related(disallowed, "The type is disallowed here.")
            .fix(is_free.then(|| fix.set(kind, "StandardSSD_LRS")))
    });
}

const NEEDS_GENERATION_2: Rule = Rule {
    name: "gallery-definition-needs-generation-2",
    summary: "A generation 1 image definition declares a feature that requires generation 2.",
    explanation: "Trusted Launch, confidential VMs, NVMe and Arm64 all need generation 2. A \
        definition that does not set a generation is generation 1.",
    sources: &[
        learn!("virtual-machines/shared-image-galleries"),
        learn!("virtual-machines/nvme-overview"),
        learn!("virtual-machines/generation-2"),
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(definition!("trusted_launch_supported = true")),
        Example::fails(Base::Arm, "").beside(arm_definition!(r#""architecture": "Arm64""#)),
        Example::passes(Base::Arm, "")
            .beside(arm_definition!(r#""architecture": "Arm64", "hyperVGeneration": "V2""#)),
    ],
    ..Rule::warning(Check::Resource(check_generation))
};

fn check_generation<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.kind != Definition::KIND {
        return;
    }
    let definition = Definition(resource);
    let (security, controllers) = (definition.security_type(), definition.controllers());
    let architecture = resource.get("properties.architecture");
    let claims = [
        (security.field, security.mentions("trustedlaunch") | security.mentions("confidential")),
        (controllers.field, controllers.mentions("nvme")),
        (architecture, architecture.is("Arm64")),
    ];
    let Some((claim, is_made)) = claims.into_iter().find(|(_, is_made)| is_made.holds()) else {
        return;
    };
    out.when(is_made & definition.generation().is(|it| it == Generation::V1), || {
        let generation = definition.generation_field();
        let fix = Fix::review("Make the definition generation 2")
            .note("Its versions must be generation 2 as well.");
        let message = format!(
            "{}, which needs generation 2, but this definition is generation 1.",
            claim.stated()
        );
        Finding::at(claim, message)
            .help(format!("Set {generation} to `V2`."))
            .fix(fix.set(generation, "V2"))
    });
}

const IDENTIFIER_REPEATED: Rule = Rule {
    name: "gallery-identifier-repeated",
    summary: "Two image definitions in one gallery have the same publisher, offer and SKU.",
    explanation: "Publisher, offer and SKU together must be unique within a gallery. This is easy \
        to miss when definitions are created in a loop.",
    errors: &["already exists. Choose a different publisher, offer, sku combination"],
    sources: &[GALLERY_ERRORS],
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
            arm_definition!(),
            r#", { "type": "Microsoft.Compute/galleries/images", "apiVersion": "2024-03-03",
              "name": "images/copy", "location": "westeurope", "properties": {
                "osType": "Linux", "osState": "Generalized",
                "identifier": { "publisher": "example", "offer": "app", "sku": "stable" } } }"#
        )),
        Example::passes(Base::Linux, "").beside(definition!()),
    ],
    ..Rule::error(Check::Stack(check_identifiers))
};

fn check_identifiers<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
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

const RANGE_INVERTED: Rule = Rule {
    name: "recommended-range-inverted",
    summary: "An image definition recommends a minimum that is above its maximum.",
    explanation: "The recommended vCPU and memory ranges are only informational, but both Azure \
        and the provider refuse a minimum above the maximum.",
    sources: &[
        GALLERY_ERRORS,
        azurerm!("blob/v5.2.0/internal/services/compute/shared_image_resource.go"),
    ],
    examples: &[Example::passes(Base::Arm, "")
        .beside(arm_definition!(r#""recommended": { "memory": { "min": 8, "max": 8 } }"#))],
    ..Rule::of(&[resources(&TYPE)
        .each("properties.recommended.vCPUs|properties.recommended.memory")
        // A maximum of 0 stands for none.
        .when(&[above(".max", 0.0)])
        .allows(at_most(".min", ".max").noted("This is the minimum."))
        .azure(&[
            "The minimum value of … must not be greater than the maximum value of",
            "max_recommended_ … must be greater than or equal to … min_recommended_",
        ])
        .at("1")
        .says("{1 is}, but {it is}.")
        .help("Make the maximum at least the minimum.")
        .fixes(&[review("Swap the two").set_here("it", "{1}").set_here("1", "{it}")])])
};

const TYPE: ResourceType =
    ResourceType { kind: Definition::KIND, arm: arm_definition!(), terraform: definition!() };
