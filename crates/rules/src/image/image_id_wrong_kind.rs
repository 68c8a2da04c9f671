use super::choice::{MANAGED, VERSION, declared_images};
use super::samples::{arm_booting, booting, definition};
use crate::model::{Definition, ResourceId};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-id-wrong-kind",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The image ID refers to a resource that is not an image.",
    explanation: "A scale set can boot from a managed image, a gallery definition or a gallery \
        version. Create one of these from the disk, snapshot or VM first. For a marketplace \
        image, set publisher, offer, SKU and version instead.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_schema.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_shared_image_gallery.images.id"))
            .beside(definition!()),
        Example::fails(Base::Linux, booting!("data.azurerm_platform_image.ubuntu.id")),
        Example::fails(
            Base::Arm,
            arm_booting!("id": "[resourceId('Microsoft.Compute/snapshots', 'app')]"),
        ),
        Example::passes(Base::Linux, booting!("data.azurerm_shared_image_version.app.id")),
    ],
};

const PLATFORM_IMAGE: &str = "azurerm_platform_image";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let field = set.image.reference.get("id");
    let Some(kind) = wrong_kind(set, field) else { return };
    // An unknown after `galleries/` may hold the rest of a longer path.
    let is_open_ended = kind == "microsoft.compute/galleries"
        && field.needs().is_some()
        && set.stack.id(field).is(|id| id.name().is_none()).holds();
    out.when(Truth::doubting(true, field.doubt()) & (Truth::PROBABLY | !is_open_ended), || {
        let help = match &*kind {
            PLATFORM_IMAGE => "Set its publisher, offer, SKU and version instead.",
            _ => "Use the ID of a managed image, or of a gallery's image definition or version.",
        };
        let kind = if field.is_sensitive() {
            "another type".into()
        } else {
            format!("type {}", quoted(&kind))
        };
        Finding::at(
            field,
            format!("{field} must be the ID of an image, but it refers to a resource of {kind}."),
        )
        .help(help)
        .fixes(declared_images(set, field))
    });
}

/// The type of the resource whose ID a field holds, if that is no image.
pub(super) fn wrong_kind<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<String> {
    let referred = field.reference().filter(|to| &*to.attribute == "id");
    let referred = referred.map(|to| to.kind.to_string()).filter(|it| it.starts_with("azurerm_"));
    match set.stack.id(field).value().map(ResourceId::kind) {
        Some(kind) if [MANAGED, Definition::KIND, VERSION].contains(&&*kind) => None,
        // A marketplace image's own ID has a better fix under `image-id-malformed`.
        Some(kind) if kind.contains("/publishers/") && field.needs().is_none() => None,
        Some(kind) => referred.or(Some(kind)),
        None => referred.filter(|kind| kind == PLATFORM_IMAGE || !kind.contains("image")),
    }
}
