use super::samples::upgrading_os;
use crate::extension::samples::with_health;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "os-upgrade-with-pinned-image",
    summary: "Automatic OS upgrades need an image that follows `latest`.",
    explanation: "Use a marketplace image with version `latest`, or the ID of a gallery image \
        definition. A pinned version, a managed image and a VHD have nothing to upgrade to.\n\nThe \
        data source `azurerm_shared_image_version` returns the ID of one fixed version, even if \
        you ask it for `latest`.",
    errors: &["must use Platform or Gallery Image with version set to 'latest'"],
    sources: &[
        azurerm!("issues/11398"),
        learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-upgrade"),
    ],
    examples: &[
        Example::fails(
            Base::Arm,
            upgrading_os!(
                "Linux",
                r#", "vm.storageProfile.imageReference.version": "22.04.202404090""#
            ),
        ),
        Example::fails(
            Base::Linux,
            with_health!(
                r#"
            upgrade_mode = "Automatic"
            source_image_reference = null
            source_image_id = data.azurerm_shared_image_version.this.id
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = true
              disable_automatic_rollback  = false
            }"#
            ),
        )
        .beside(
            r#"
            data "azurerm_shared_image_version" "this" {
              name                = "latest"
              image_name          = "base"
              gallery_name        = "gallery"
              resource_group_name = "images"
            }"#,
        ),
        Example::passes(Base::Arm, upgrading_os!("Linux", "")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (upgrade, image) = (set.os_upgrade(), set.image);
    let version = image.reference.get("version");
    let is_platform = image.is(ImageSource::Platform).holds();
    let at = if is_platform { version } else { image.field };
    let pinned = image.source.is(|source| match source {
        ImageSource::Platform => {
            version.text().is(|version| !version.eq_ignore_ascii_case("latest"))
        }
        ImageSource::Managed | ImageSource::Vhd => Truth::YES,
        ImageSource::GalleryLatest => Truth::NO,
        ImageSource::GalleryVersion if image.version.is_some() => Truth::YES,
        ImageSource::GalleryVersion => {
            set.stack.id(at).look_up(|id| id.name()).is(|name| name != "latest")
        }
        _ => {
            at.text().is(|path| {
                path.ends_with(|c: char| c.is_ascii_digit()) && path.contains("ersions/")
            }) & Truth::PROBABLY
        }
    });
    out.when(upgrade.is_true() & pinned, || {
        let latest = match is_platform {
            true => Some(Fix::review("Follow the latest version").set(version, "latest")),
            false => following_definition(set),
        };
        Finding::at(at, format!("{upgrade} is on, but {at} is pinned to one image."))
            .related(upgrade, "This needs an image that follows `latest`.")
            .help(
                "Use version `latest` of a marketplace image, or the ID of a gallery image's \
                 definition.",
            )
            .fix(latest)
            .fix(Fix::no_os_upgrades(set))
    });
}

fn following_definition<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    let (fix, id) = (Fix::review("Use the image's definition"), set.image.field);
    set.image.is(ImageSource::GalleryVersion).holds().then_some(())?;
    if let Some(text) = id.text().value() {
        return Some(fix.set(id, text.rsplitn(3, '/').last()?));
    }
    if set.terraform.is_none() {
        return Some(fix.set_here(id, set.image.definition?.id_for(set.resource)?));
    }
    let (fix, definition) = fix.reading_definition(set)?;
    Some(fix.set_here(id, New::Expression(format!("{definition}.id"))))
}
