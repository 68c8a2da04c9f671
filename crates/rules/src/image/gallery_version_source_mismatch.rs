use super::choice::{MANAGED, VERSION};
use super::samples::{arm_definition, arm_version, definition, managed, version};
use crate::data::Generation;
use crate::model::{Definition, managed_generation};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-version-source-mismatch",
    summary: "A gallery version's source does not match its definition's generation, OS type or OS \
        state.",
    explanation: "Every version must match its definition, and these settings cannot be changed on \
        an existing definition. A definition that does not set a generation is generation 1. A \
        managed image is always generalized.",
    errors: &[
        "has a different Hypervisor generation",
        "has a different OS state",
        "has a different OS type",
        "since the OS State in the parent gallery image … is not",
    ],
    sources: &[
        GALLERY_ERRORS,
        "https://github.com/actions/runner-images/issues/13548",
        "https://github.com/Azure/azure-cli/issues/24972",
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(concat!(
            definition!(),
            version!("1.0.0" in "westeurope"),
            managed!(in "westeurope", r#"hyper_v_generation = "V2""#)
        )),
        Example::fails(Base::Linux, "").beside(concat!(
            definition!("specialized = true"),
            version!("1.0.0" in "westeurope"),
            managed!(in "westeurope")
        )),
        Example::fails(Base::Arm, "").beside(concat!(
            arm_definition!(),
            ",",
            arm_version!("1.0.0" in "westeurope", ""),
            r#", {
            "type": "Microsoft.Compute/images", "apiVersion": "2024-07-01",
            "name": "app", "location": "westeurope",
            "properties": { "hyperVGeneration": "V1", "storageProfile": { "osDisk": {
              "osType": "Windows", "osState": "Generalized",
              "blobUri": "https://example.blob.core.windows.net/vhds/app.vhd"
            } } } }"#
        )),
        Example::passes(Base::Linux, "").beside(concat!(
            definition!(),
            version!("1.0.0" in "westeurope"),
            managed!(in "westeurope")
        )),
    ],
    ..Rule::error(Check::Resource(check))
};

/// What a definition and a source have to agree on, with the field that states it.
type Trait<'a> = (Field<'a>, Known<'a, &'a str>);

fn check<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
    let Some(definition) = version.parent().filter(|it| version.kind == VERSION && !it.is_data)
    else {
        return;
    };
    let id = version.get("properties.storageProfile.source.id");
    let source = version.stack.target(id);
    let source = source.and_then(|it| if it.kind == VERSION { it.parent() } else { Some(it) });
    let is_image =
        |it: &Resource<'a>| !it.is_data && [MANAGED, Definition::KIND].contains(&it.kind);
    let Some(source) = source.filter(is_image) else { return };
    for ((field, wanted), (stated, held)) in traits(definition).into_iter().zip(traits(source)) {
        out.when_known(
            wanted.zip(held),
            |(wanted, held)| !wanted.eq_ignore_ascii_case(held),
            |(wanted, held)| {
                let fix = Fix::review(format!("Make the definition {}", quoted(held))).note(
                    "Azure cannot change this on an existing definition: Terraform replaces it, \
                     and a template needs a new name.",
                );
                let message = format!(
                    "The source {} is {}, but the definition {} is {} (see its {field}).",
                    quoted(source.address),
                    quoted(held),
                    quoted(definition.address),
                    quoted(wanted)
                );
                Finding::at(id, message)
                    .help("Publish the version under a definition that matches its source.")
                    .related(field, format!("{}.", field.stated()))
                    .related(stated, format!("The source is {}.", quoted(held)))
                    .fix(fix.set(field, held))
            },
        );
    }
}

/// The generation, the OS and its state, of a definition or a managed image.
fn traits(image: Resource<'_>) -> [Trait<'_>; 3] {
    let (generation, disk) = match image.kind {
        MANAGED => (managed_generation(image), image.get("properties.storageProfile.osDisk")),
        _ => (Definition(image).generation(), image.get("properties")),
    };
    let (os, state) = (disk.get("osType"), disk.get("osState"));
    let states = |text: &str| {
        ["Generalized", "Specialized"].into_iter().find(|it| it.eq_ignore_ascii_case(text))
    };
    [
        (image.get("properties.hyperVGeneration"), generation.map(Generation::as_str)),
        (os, Os::of(os).map(Os::name)),
        (
            state,
            state.text().look_up(states).or_else(|| {
                if image.kind == MANAGED { Known::certain("Generalized") } else { Known::UNKNOWN }
            }),
        ),
    ]
}
