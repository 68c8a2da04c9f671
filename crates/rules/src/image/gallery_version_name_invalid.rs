use super::choice::{APPLICATION_VERSION, VERSION};
use super::id_form::{as_version_number, is_version_number};
use super::samples::{application_version, arm_version, version};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-version-name-invalid",
    severity: Severity::Error,
    stage: Stage::Create,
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
        "https://learn.microsoft.com/azure/virtual-machines/troubleshooting-shared-images",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/validate/compute.go",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(version!("latest" in "westeurope")),
        Example::fails(Base::Linux, "").beside(version!("1.0.202601151200" in "westeurope")),
        Example::fails(Base::Arm, "").beside(arm_version!("v1.2" in "westeurope", "")),
        Example::fails(Base::Arm, "").beside(application_version!("1.4", "")),
        Example::passes(Base::Arm, "").beside(arm_version!("2026.01.15" in "westeurope", "")),
    ],
};

fn check<'a>(version: Resource<'a>, out: &mut Findings<'a>) {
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
        let message = format!(
            "{}, but a gallery version name must be three numbers, each at most 2147483647.",
            field.stated()
        );
        Finding::at(field, message)
            .help("Use a name such as `1.2.3`.")
            .fix((!field.is_sensitive()).then(|| fix.set_here(field, format!("{parents}{meant}"))))
    });
}
