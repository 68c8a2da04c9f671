use vmsslint_source::{HOLE_END, HOLE_START};

use super::samples::definition;
use crate::model::Definition;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-name-invalid",
    stage: Stage::Plan,
    summary: "The name of a gallery, image definition or application, or an image identifier, is \
        invalid.",
    explanation: "A gallery name may contain letters, digits, `_` and `.`, but not hyphens. A \
        definition name may also contain hyphens. Both are limited to 80 characters, and must \
        start and end with a letter or a digit. The publisher is limited to 128 characters, and \
        the offer and SKU to 64. These three must not end with `.`, nor may an application's name, \
        which is limited to 117.",
    errors: &[
        "can only contain alphanumeric, full stops and underscores",
        "can only contain alphanumeric, full stops, dashes and underscores",
        "Gallery name is invalid. Allowed characters are English alphanumeric characters",
        "Asset name galleryImage.properties.identifier. … is not valid",
    ],
    sources: &[
        GALLERY_ERRORS,
        azurerm!("blob/v5.2.0/internal/services/compute/validate/compute.go"),
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_shared_image_gallery" "this" {
              name                = "prod-images"
              resource_group_name = "example"
              location            = "westeurope"
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{
            "type": "Microsoft.Compute/galleries/images", "apiVersion": "2024-03-03",
            "name": "images/web app", "location": "westeurope",
            "properties": {
              "osType": "Linux", "osState": "Generalized",
              "identifier": { "publisher": "Example Ltd.", "offer": "app", "sku": "stable" }
            } }"#,
        ),
        Example::fails(Base::Arm, "").beside(
            r#"{
            "type": "Microsoft.Compute/galleries/applications", "apiVersion": "2024-03-03",
            "name": "apps/web app", "location": "westeurope",
            "properties": { "supportedOSType": "Linux" } }"#,
        ),
        Example::passes(Base::Linux, "").beside(definition!()),
    ],
    ..Rule::error(Check::Resource(check))
};

const GALLERY: &str = "microsoft.compute/galleries";

/// What one kind of name may look like.
#[derive(Clone, Copy)]
struct Form {
    noun: &'static str,
    /// The characters that it takes besides letters and digits.
    signs: &'static str,
    longest: usize,
    not_first: &'static [char],
    not_last: &'static [char],
    /// Whether a refusal is on record, and not only in the documentation.
    is_proven: bool,
}

const GALLERY_NAME: Form = Form {
    noun: "A gallery's name",
    signs: "._",
    longest: 80,
    not_first: &['.', '_'],
    not_last: &['.', '_'],
    is_proven: true,
};
const DEFINITION_NAME: Form = Form {
    noun: "An image definition's name",
    signs: "._-",
    longest: 80,
    not_first: &['.', '_', '-'],
    not_last: &['.', '-'],
    is_proven: true,
};
const OFFER: Form = Form {
    noun: "This part of the identifier",
    signs: "._-",
    longest: 64,
    not_first: &[],
    not_last: &['.'],
    is_proven: true,
};
const PUBLISHER: Form = Form { longest: 128, ..OFFER };
const APPLICATION_NAME: Form =
    Form { noun: "An application's name", longest: 117, is_proven: false, ..OFFER };

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    match resource.kind {
        GALLERY => check_name(resource, resource.get("name"), GALLERY_NAME, out),
        Definition::KIND => {
            check_name(resource, resource.get("name"), DEFINITION_NAME, out);
            for (key, form) in [("publisher", PUBLISHER), ("offer", OFFER), ("sku", OFFER)] {
                check_name(resource, resource.get("properties.identifier").get(key), form, out);
            }
            // A gallery that the input declares is reported for its own name.
            if let (Some(tf), None) = (resource.azurerm, resource.parent().filter(|it| !it.is_data))
            {
                check_name(resource, tf.get("gallery_name"), GALLERY_NAME, out);
            }
        }
        "microsoft.compute/galleries/applications" => {
            check_name(resource, resource.get("name"), APPLICATION_NAME, out);
        }
        _ => {}
    }
}

fn check_name<'a>(resource: Resource<'a>, field: Field<'a>, form: Form, out: &mut Findings<'a>) {
    let Some(whole) = field.value().and_then(|value| value.symbolic()) else { return };
    // In a template, a definition's name starts with that of its gallery.
    let is_path = resource.terraform.is_none() && field == resource.get("name");
    let start = whole.rfind('/').filter(|_| is_path).map_or(0, |slash| slash + 1);
    let name = with_letters_for_unknowns(&whole[start..]);
    let Some(fault) = form.fault(&name).filter(|_| !field.stands_in(&name)) else { return };
    out.when(field.certainty() & (Truth::PROBABLY | form.is_proven), || {
        let rename = |name: String| {
            Fix::review(format!("Rename it to {}", quoted(&name)))
                .note("Also update any place that hard-codes the old name.")
                .set_here(field, format!("{}{name}", &whole[..start]))
        };
        let is_plain = field.needs().is_none() && !field.is_sensitive();
        let shown = if is_plain { field.shown() } else { "The value".into() };
        Finding::at(field, format!("{shown} is not valid for {field}. {} {fault}.", form.noun))
            .help(format!(
                "Use at most {} characters: letters, digits and any of `{}`.",
                form.longest, form.signs
            ))
            .fix(form.repaired(&name).filter(|_| is_plain).map(rename))
    });
}

/// Each unknown part becomes one letter, so that only the known parts can be at fault.
fn with_letters_for_unknowns(symbolic: &str) -> String {
    let known = symbolic
        .split(HOLE_START)
        .map(|part| part.split_once(HOLE_END).map_or(part, |(_, rest)| rest));
    known.collect::<Vec<_>>().join("x")
}

impl Form {
    fn takes(self, c: char) -> bool {
        c.is_ascii_alphanumeric() || self.signs.contains(c)
    }

    fn fault(self, name: &str) -> Option<String> {
        if let Some(wrong) = name.chars().find(|c| !self.takes(*c)) {
            return Some(format!("cannot contain {}", quoted(&wrong.to_string())));
        }
        if name.starts_with(self.not_first) || name.ends_with(self.not_last) {
            return Some("must start and end with a letter or a digit".into());
        }
        (name.len() > self.longest).then(|| format!("can have at most {} characters", self.longest))
    }

    fn repaired(self, name: &str) -> Option<String> {
        let tame = name.chars().map(|c| if self.takes(c) { c } else { '_' }).take(self.longest);
        let tame: String = tame.collect();
        Some(tame.trim_matches(['.', '_', '-']).to_owned()).filter(|name| !name.is_empty())
    }
}
