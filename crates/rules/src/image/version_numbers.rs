//! The numbers of image versions.

use super::choice::{APPLICATION_VERSION, VERSION};
use super::id_form::{self, as_version_number, is_version_number};
use super::samples::{application_version, arm_booting, arm_version, booting, version};
use crate::rule::row::prelude::*;

pub(super) const RULES: &[Rule] = &[MALFORMED, NAME_INVALID];

const MALFORMED: Rule = Rule {
    name: "image-version-malformed",
    summary: "The image version is neither `latest` nor in `major.minor.patch` format.",
    explanation: "Versions of marketplace and gallery images have the form `1.2.3`. Ranges and \
        partial versions are not supported.",
    errors: &[
        "The value of parameter imageReference.version is invalid",
        "'Version' must either be 'latest' or the semantic version",
    ],
    sources: &[ARM_SCHEMA, azurerm!("issues/11829")],
    examples: &[Example::passes(
        Base::Arm,
        r#""vm.storageProfile.imageReference.version": "22.04.202601150""#,
    )],
    ..Rule::of(&[
        VERSIONED
            .when(&[MARKETPLACE_IMAGE])
            .allows(form("vm.storageProfile.imageReference.version", &IMAGE_VERSION))
            .says("{it is}, which is not a valid image version.")
            .fixes(&[LATEST.set("it", "latest")]),
        VERSIONED
            .allows(form("image", &VERSIONED_ID).if_known())
            .says("The ID in {it} does not end in an image version.")
            .fixes(&[LATEST.correct("it", |id| Some(split_version(id)?.0.into()))])
            .examples(&[
                Example::fails(
                    Base::Linux,
                    booting!(r#""/sharedGalleries/g/images/a/versions/v1""#),
                ),
                Example::fails(
                    Base::Arm,
                    arm_booting!("sharedGalleryImageId": "/SharedGalleries/g/Images/a/Versions/1"),
                ),
            ]),
    ])
};

const VERSIONED: Row = always().azure(&[]).help("Use `latest`, or a version such as `1.2.3`.");
const LATEST: Remedy = review("Use the latest version")
    .note("New instances then get the newest version at the time they are created.");

const IMAGE_VERSION: Form = Form {
    name: "an image version",
    fits: |text| text.eq_ignore_ascii_case("latest") || is_version_number(text),
    good: "latest",
    bad: "22.04",
};

const VERSIONED_ID: Form = Form {
    fits: |id| split_version(id).is_none_or(|(_, it)| (IMAGE_VERSION.fits)(it)),
    ..IMAGE_VERSION
};

/// The ID of a gallery version, as that of its definition and the version's name.
fn split_version(id: &str) -> Option<(&str, &str)> {
    let (versions, name) = id.trim_end_matches('/').rsplit_once('/')?;
    let (definition, word) = versions.rsplit_once('/')?;
    (id_form::Form::of(id).is_some() && word.eq_ignore_ascii_case("versions"))
        .then_some((definition, name))
}

const NAME_INVALID: Rule = Rule {
    name: "gallery-version-name-invalid",
    summary: "A version of a gallery image or application is not named `major.minor.patch`.",
    explanation: "A version name looks like `1.2.3`. Each number must fit in 32 bits, so a \
        timestamp that includes minutes is too large. The provider also accepts `latest` and \
        `recent`, but they work only in its data source.",
    errors: &[
        "The image version name should follow Major(int).Minor(int).Patch(int) format",
        "The gallery application version name is invalid",
        "expected to be in the format `1.2.3`",
    ],
    sources: &[
        GALLERY_ERRORS,
        azurerm!("blob/v5.2.0/internal/services/compute/validate/compute.go"),
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(version!("latest" in "westeurope")),
        Example::fails(Base::Linux, "").beside(version!("1.0.202601151200" in "westeurope")),
        Example::fails(Base::Arm, "").beside(arm_version!("v1.2" in "westeurope", "")),
        Example::fails(Base::Arm, "").beside(application_version!("1.4", "")),
        Example::passes(Base::Arm, "").beside(arm_version!("2026.01.15" in "westeurope", "")),
    ],
    ..Rule::error(Check::Resource(check_name))
};

fn check_name<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
    let field = version.get("name");
    let (VERSION | APPLICATION_VERSION, Known::Is(whole, doubt)) = (version.kind, field.text())
    else {
        return;
    };
    // In a template, the name starts with those of the gallery and the definition.
    let (parents, name) = whole.split_at(whole.rfind('/').map_or(0, |slash| slash + 1));
    let is_valid = |name: &str| {
        is_version_number(name) && name.split('.').all(|number| number.parse::<i32>().is_ok())
    };
    out.when(Truth::doubting(!is_valid(name), doubt), || {
        let meant = as_version_number(name).filter(|it| is_valid(it)).unwrap_or("1.0.0".into());
        let fix = Fix::review(format!("Name it `{meant}`"))
            .note("Azure treats the highest version number as the latest.");
        let limit = "but a gallery version name must be three numbers, each at most 2147483647";
        Finding::stating(field, limit)
            .help("Use a name such as `1.2.3`.")
            .fix((!field.is_sensitive()).then(|| fix.set_here(field, format!("{parents}{meant}"))))
    });
}
