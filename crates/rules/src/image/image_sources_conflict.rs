use super::id_form::Form;
use super::samples::arm_booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-sources-conflict",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The image is specified in two ways at once.",
    explanation: "Specify an image in one way only: by ID, by publisher, offer, SKU and version, \
                  or by VHD. A gallery image's version is part of its ID. To get the latest \
                  version, use the ID of the definition.",
    errors: &[
        "The property 'imageReference.id' cannot be used together with property",
        "Conflict between `id` and `publisher`",
        "Cannot specify user image overrides for a disk already defined in the specified image \
         reference",
    ],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/68214",
        "https://learn.microsoft.com/azure/virtual-machines/error-messages",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.imageReference.id":
              "[resourceId('Microsoft.Compute/images', 'app')]""#,
        ),
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_image_reference {
              id      = data.azurerm_shared_image.app.id
              version = "latest"
            }"#,
        ),
        Example::fails(
            Base::Arm,
            arm_booting!(
                definition,
                r#""vm.storageProfile.imageReference.communityGalleryImageId":
                  "/CommunityGalleries/g/Images/app""#
            ),
        ),
        Example::fails(
            Base::Arm,
            r#"
            "vm.storageProfile.osDisk": {
              "managedDisk": null, "name": "os", "osType": "Linux",
              "image.uri": "https://example.blob.core.windows.net/vhds/app.vhd"
            }"#,
        ),
        Example::passes(Base::Arm, arm_booting!(definition)),
    ],
};

const MARKETPLACE: [&str; 4] = ["publisher", "offer", "sku", "version"];

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The schemas of the other resources report it.
    if set.azurerm.is_some_and(|tf| !tf.is_legacy()) {
        return;
    }
    let reference = set.image.reference;
    let marketplace = MARKETPLACE.map(|key| reference.get(key));
    let ids = Form::ALL.map(|form| reference.get(form.key()));
    let vhd = set.vm.get("storageProfile.osDisk.image.uri");
    let is_set = |field: &Field<'a>| field.is_set().holds();
    let Some(own) = [vhd].into_iter().chain(ids).find(is_set) else { return };
    let others: Vec<_> =
        ids.into_iter().chain(marketplace).filter(|it| *it != own && is_set(it)).collect();
    let Some(&other) = others.first() else { return };

    // The refusals on record: of a VHD, of `id` with `version`, and the provider's of `publisher`.
    let [publisher, .., version] = marketplace;
    let with_id = version.is_set() | (publisher.is_set() & set.azurerm.is_some());
    let is_refused = Truth::PROBABLY | (own == vhd);
    out.when(own.is_set() & other.is_set() & (is_refused | (with_id & (own == ids[0]))), || {
        let keeping = Fix::review(format!("Keep only {own}"));
        let keeping = match own == vhd {
            true => keeping.remove(reference),
            false => others.iter().fold(keeping, |fix, other| fix.remove(*other)),
        };
        let is_complete =
            own != vhd && marketplace.iter().all(is_set) && others.len() == marketplace.len();
        let message = format!(
            "{other} cannot be used together with {own}, which already specifies the image."
        );
        Finding::at(other, message)
            .help("Specify the image in one way only.")
            .related(own, "This also specifies the image.")
            .fix(keeping)
            .fix(is_complete.then(|| Fix::review("Keep only the marketplace image").remove(own)))
    });
}
