//! Values that are not the ID of an image.

use vmsslint_source::Change;

use super::choice::{MANAGED, VERSION, declared_images, naming_marketplace};
use super::id_form::Form;
use super::samples::{arm_booting, booting, definition, managed};
use crate::model::{Definition, ResourceId};
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[MALFORMED, WRONG_KIND];

const MALFORMED: Rule = Rule {
    name: "image-id-malformed",
    stage: Stage::Plan,
    summary: "The value given as an image ID is not an image ID.",
    explanation: "Refer to a custom image by its full resource ID, or by its path in a community \
        or directly shared gallery. A bare name or a VHD's URL does not work. For a marketplace \
        image, set publisher, offer, SKU and version instead.",
    errors: &["the number of segments didn't match"],
    sources: &[LINUX_CODE, "https://github.com/Azure/azure-quickstart-templates/issues/12079"],
    examples: &[
        Example::fails(Base::Linux, booting!("azurerm_image.app.name"))
            .beside(managed!(in "westeurope")),
        Example::fails(
            Base::Orchestrated,
            booting!(r#""Canonical:ubuntu-24_04-lts:server:latest""#),
        ),
        Example::fails(
            Base::Arm,
            arm_booting!("id": "https://example.blob.core.windows.net/vhds/app.vhd"),
        ),
        Example::fails(Base::Arm, arm_booting!("id": "app")),
        Example::passes(Base::Linux, booting!(r#""/communityGalleries/g/images/app""#)),
    ],
    ..Rule::error(Check::ScaleSet(check_form))
};

fn check_form<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for field in Form::ALL.map(|form| set.image.reference.get(form.key())) {
        // An unknown is nearly always a sound ID, so it is not listed as undecided.
        let Known::Is(text, doubt) = field.text() else { continue };
        let is_sound =
            Form::of(text).is_some_and(|form| form != Form::Resource || text.starts_with('/'));
        let is_other_kind = wrong_kind(set, field).is_some();
        out.when(Truth::doubting(!is_sound && !is_other_kind, doubt), || finding(set, field, text));
    }
}

fn finding<'a>(set: &ScaleSet<'a>, field: Field<'a>, text: &str) -> Finding<'a> {
    let stated = field.stated();
    if let Some(urn) = marketplace_parts(text) {
        let fix = Fix::safe("Use a marketplace image reference");
        let is_id = field == set.image.reference.get("id") && !field.is_sensitive();
        let message = format!("{stated}, which is a marketplace image, not a custom image ID.");
        return Finding::at(field, message)
            .help("Set its publisher, offer, SKU and version instead.")
            .fix(is_id.then(|| naming_marketplace(set, fix, urn)));
    }
    if text.contains("://") {
        let message = format!("{stated}, which is a URL, not an image ID.");
        return Finding::at(field, message)
            .help("Create a managed image or a gallery version from the VHD, and use its ID.")
            .fixes(declared_images(set, field));
    }
    let finding = Finding::at(field, format!("{stated}, which is not the ID of an image."));
    let finding =
        finding.help("Use the full resource ID, from `/subscriptions/` to `/images/NAME`.");
    if field.is_sensitive() {
        return finding;
    }
    let repaired = format!("/{}", text.trim().trim_start_matches('/'));
    if Form::of(&repaired).is_some() {
        return finding.fix(Fix::safe("Start the ID with a slash").set(field, repaired));
    }
    let declared = declared_images(set, field);
    let by_name =
        (declared.is_empty() && !text.contains(['/', ' '])).then(|| by_name(set, field, text));
    finding.fixes(declared).fix(by_name.flatten())
}

/// The parts of `publisher:offer:sku:version`, or of the ID that Azure gives a marketplace image.
fn marketplace_parts(text: &str) -> Option<[&str; 4]> {
    let after =
        |key: &str| text.split('/').skip_while(|part| !part.eq_ignore_ascii_case(key)).nth(1);
    let from_id = || {
        Some([
            after("Publishers")?,
            after("Offers")?,
            after("Skus")?,
            after("Versions").unwrap_or("latest"),
        ])
    };
    let from_urn = || <[&str; 4]>::try_from(text.split(':').collect::<Vec<_>>()).ok();
    if text.contains('/') { from_id() } else { from_urn() }
}

/// Takes the text for the name of a managed image in the scale set's resource group.
fn by_name<'a>(set: &ScaleSet<'a>, field: Field<'a>, name: &str) -> Option<Fix<'a>> {
    let fix = Fix::review("Look up the managed image by this name")
        .note("The image must be in the scale set's resource group.");
    let Some(body) = set.terraform_body else {
        let id = New::Call("resourceId", vec!["Microsoft.Compute/images".into(), name.into()]);
        return Some(fix.set_here(field, id));
    };
    let label = set.terraform.filter(|_| !set.address.ends_with(']'))?.identifier()?;
    let group = New::Copy(body.get("resource_group_name").origin()?.clone());
    let lookup = Change::AddResource {
        before: body.origin()?.clone(),
        header: format!("data \"azurerm_image\" \"{label}\""),
        body: New::block([("name", name.into()), ("resource_group_name", group)]),
    };
    let id = New::Expression(format!("data.azurerm_image.{label}.id"));
    Some(fix.change(lookup).set_here(field, id))
}

const WRONG_KIND: Rule = Rule {
    name: "image-id-wrong-kind",
    summary: "The image ID refers to a resource that is not an image.",
    explanation: "A scale set can boot from a managed image, a gallery definition or a gallery \
        version. Create one of these from the disk, snapshot or VM first. For a marketplace image, \
        set publisher, offer, SKU and version instead.",
    sources: &[LINUX_CODE, azurerm!("blob/v5.2.0/internal/services/compute/shared_schema.go")],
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
    ..Rule::error(Check::ScaleSet(check_kind))
};

const PLATFORM_IMAGE: &str = "azurerm_platform_image";

fn check_kind<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let field = set.image.reference.get("id");
    let Some(kind) = wrong_kind(set, field) else { return };
    // An unknown after `galleries/` may hold the rest of a longer path.
    let is_open_ended = kind == "microsoft.compute/galleries"
        && field.needs().is_some()
        && set.stack.id(field).is(|id| id.name().is_none()).holds();
    out.when(field.certainty() & (Truth::PROBABLY | !is_open_ended), || {
        let help = match &*kind {
            PLATFORM_IMAGE => "Set its publisher, offer, SKU and version instead.",
            _ => "Use the ID of a managed image, or of a gallery's image definition or version.",
        };
        let kind = match field.is_sensitive() {
            true => "another type".into(),
            false => format!("type {}", quoted(&kind)),
        };
        let message =
            format!("{field} must be the ID of an image, but it refers to a resource of {kind}.");
        Finding::at(field, message).help(help).fixes(declared_images(set, field))
    });
}

/// The type of the resource whose ID a field holds, if that is no image.
fn wrong_kind<'a>(set: &ScaleSet<'a>, field: Field<'a>) -> Option<String> {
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
