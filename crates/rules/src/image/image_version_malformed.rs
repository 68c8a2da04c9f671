use super::id_form::{Form, is_version_number};
use super::samples::booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-version-malformed",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The image version is neither `latest` nor in `major.minor.patch` format.",
    explanation: "Versions of marketplace and gallery images have the form `1.2.3`. Ranges and \
        partial versions are not supported.",
    errors: &[
        "The value of parameter imageReference.version is invalid",
        "'Version' must either be 'latest' or the semantic version",
    ],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/11829",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.version": "22.04""#),
        Example::fails(Base::Linux, booting!(r#""/communityGalleries/g/images/app/versions/v1""#)),
        Example::passes(
            Base::Arm,
            r#""vm.storageProfile.imageReference.version": "22.04.202601150""#,
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_wrong = |text: &str| !text.eq_ignore_ascii_case("latest") && !is_version_number(text);
    let latest = || {
        Fix::review("Use the latest version")
            .note("New instances then get the newest version at the time they are created.")
    };
    let help = "Use `latest`, or a version such as `1.2.3`.";

    let version = set.image.reference.get("version");
    out.when(set.image.is(ImageSource::Platform) & version.text().is(is_wrong), || {
        Finding::at(version, format!("{}, which is not a valid image version.", version.stated()))
            .help(help)
            .fix(latest().set(version, "latest"))
    });

    let id = set.image.field;
    let Known::Is(text, doubt) = id.text() else { return };
    let Some((definition, name)) = text.trim_end_matches('/').rsplit_once('/') else { return };
    let is_version =
        Form::of(text).is_some() && definition.to_ascii_lowercase().ends_with("/versions");
    out.when(Truth::doubting(is_version && is_wrong(name), doubt), || {
        let unpinned =
            definition.rsplit_once('/').map(|(image, _)| image).filter(|_| !id.is_sensitive());
        Finding::at(id, format!("The ID in {id} does not end in an image version."))
            .help(help)
            .fix(unpinned.map(|image| latest().set(id, image)))
    });
}
