use super::samples::booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-latest-version-unsorted",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "The data source for the `latest` gallery version does not sort by version number.",
    explanation: "With `name = \"latest\"`, `azurerm_shared_image_version` takes the last version \
        in Azure's list, which may not be the newest: 1.0.9 can come after 1.0.10.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/shared_image_version_data_source.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("data.azurerm_shared_image_version.app.id")).beside(
            r#"
            data "azurerm_shared_image_version" "app" {
              name                = "latest"
              image_name          = "app"
              gallery_name        = "images"
              resource_group_name = "example"
            }"#,
        ),
        Example::passes(Base::Linux, booting!("data.azurerm_shared_image.app.id")),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let lookup = set.image.version.filter(|version| version.is_data && !version.is_planned());
    let Some(tf) = lookup.and_then(|version| version.azurerm) else { return };
    let (name, sorting) = (tf.get("name"), tf.get("sort_versions_by_semver"));
    out.when(name.is("latest") & !sorting.is_set() & tf.release_in(v(2, 91, 0)..), || {
        Finding::at(
            name,
            "This data source takes the last version in Azure's list, which may not be the newest.",
        )
        .help(format!("Set {sorting} to `true`."))
        .fix(
            Fix::review("Sort the versions by number")
                .note("If that picks another version, the instances are reimaged.")
                .set(sorting, true),
        )
    });
}
