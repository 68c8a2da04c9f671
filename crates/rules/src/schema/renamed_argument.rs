use super::renames::Rename;
use super::walk::arguments;
use crate::provider::Releases;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "renamed-argument",
    stage: Stage::Plan,
    summary: "The argument has a different name in this release of the azurerm provider.",
    explanation: "Each major release renames some arguments. Most of the new names in 5.0 do not \
        exist in 4.x, so you must upgrade and rename together. One rename also inverts the value: \
        `disable_automatic_rollback = true` becomes `automatic_rollback_enabled = false`.\n\nTo \
        see what an upgrade would break, check with `--provider-version` set to the new release.",
    errors: &["An argument named … is not expected here", "Blocks of type … are not expected here"],
    sources: &[
        azurerm!("blob/v5.2.0/website/docs/guides/5.0-upgrade-guide.html.markdown"),
        super::DEFINITIONS,
    ],
    examples: &[
        Example::fails(Base::Windows, "enable_automatic_updates = false").provider("5.2.0"),
        Example::fails(Base::Windows, "automatic_updates_enabled = false"),
        Example::fails(
            Base::Linux,
            r#"
            upgrade_mode = "Automatic"
            automatic_os_upgrade_policy {
              enable_automatic_os_upgrade = false
              disable_automatic_rollback  = true
            }"#,
        )
        .provider("5.2.0"),
        Example::fails(Base::Linux, r#"scale_in_policy = "OldestVM""#),
        Example::fails(Base::Linux, "scale_in {\n  rule = \"OldestVM\"\n}").provider("3.20.0"),
        Example::fails(
            Base::Orchestrated,
            r#"
            sku_name = "Mix"
            sku_profile {
              allocation_strategy = "LowestPrice"
              vm_sizes            = ["Standard_D2s_v5", "Standard_D2as_v5"]
            }"#,
        )
        .provider("5.2.0"),
        Example::passes(Base::Windows, "enable_automatic_updates = false").provider(">= 4.0"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Some(rename) = Rename::of(argument) else { continue };
        let (body, written) = (argument.body, argument.definition);
        out.when(body.on(Releases::all() - written.releases), || {
            let message = format!(
                "azurerm {} has `{}` instead of `{}`, which exists in {}.",
                body.tf.release, rename.to.name, written.name, written.releases
            );
            Finding::at(argument.field, message).help(rename.help()).fix(rename.fix())
        });
    }
}
