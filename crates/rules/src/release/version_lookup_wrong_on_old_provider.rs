use super::outdated;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "version-lookup-wrong-on-old-provider",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "This release of the provider returns the wrong ID for an image version data source.",
    explanation: "From 2.93.0 until 3.13.0, the `id` of an `azurerm_shared_image_version` data \
        source named `latest` or `recent` ends in that word instead of the version number.",
    errors: &[],
    sources: &["https://github.com/hashicorp/terraform-provider-azurerm/pull/17332"],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, FROM_LOOKUP).beside(RECENT).provider("3.12.0"),
        Example::passes(Base::Linux, FROM_LOOKUP).beside(RECENT).provider("3.13.0"),
    ],
};

const FROM_LOOKUP: &str = "
    source_image_reference = null
    source_image_id = data.azurerm_shared_image_version.this.id";

const RECENT: &str = r#"
    data "azurerm_shared_image_version" "this" {
      name                = "recent"
      image_name          = "base"
      gallery_name        = "gallery"
      resource_group_name = "images"
    }"#;

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let Some(lookup) = set.image.version.filter(|it| it.is_data).and_then(|it| it.azurerm) else {
        return;
    };
    let (name, mended) = (lookup.get("name"), v(3, 13, 0));
    out.when(name.is_one_of(&["latest", "recent"]) & tf.release_in(v(2, 93, 0)..mended), || {
        let lead =
            format!("The ID ends in {} instead of the version number in azurerm", name.shown());
        outdated(set, tf, set.image.field, mended, &lead).related(name, "The data source is here.")
    });
}
