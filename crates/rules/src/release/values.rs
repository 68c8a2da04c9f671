//! Values that the provider refuses, or gets wrong.

use crate::extension::samples::script;
use crate::image::samples::{booting, lookup};
use crate::provider::Version;
use crate::rule::prelude::*;

pub(super) const RULES: &[Rule] = &[VALUE_REFUSED, EXTENSIONS_NEVER_SETTLE, VERSION_LOOKUP_WRONG];

const VALUE_REFUSED: Rule = Rule {
    name: "value-refused-by-old-provider",
    stage: Stage::Plan,
    summary: "This release of the provider refuses a value that Azure accepts.",
    explanation: "The Linux resource refused gallery images before 2.1.0, and a period in its name \
        before 2.2.0. Before 2.8.0, the Windows resource applied the rules for computer names to \
        its name. From 2.8.0 until 2.11.0, both refused a name that ends in a capital letter. The \
        orchestrated resource refused a single placement group from 2.15.0 until 2.23.0. Before \
        2.36.0, the Linux resource refused a computer name prefix that ends in a hyphen.",
    errors: &[
        "\"name\" may only contain alphanumeric characters, dashes and underscores",
        "\"name\" can be at most 15 characters",
        "\"name\" must end with an alphanumeric character or underscore",
        "\"single_placement_group\" can only be false",
        "cannot end with an period or dash",
    ],
    sources: &[
        azurerm!("pull/5901"),
        azurerm!("pull/5966"),
        azurerm!("pull/6639"),
        azurerm!("pull/7023"),
        azurerm!("pull/7821"),
        azurerm!("pull/9182"),
    ],
    examples: &[
        Example::fails(Base::Linux, r#"name = "web.blue""#).provider("2.1.0"),
        Example::fails(Base::Windows, LONG_NAME).provider("2.7.0"),
        Example::fails(Base::Linux, r#"name = "webVMSS""#).provider("2.10.0"),
        Example::fails(Base::Linux, FROM_GALLERY).provider("2.0.0"),
        Example::fails(Base::Linux, r#"computer_name_prefix = "web-""#).provider("2.35.0"),
        Example::passes(Base::Linux, r#"name = "web.VMSS""#).provider("2.11.0"),
    ],
    ..Rule::error(Check::Provider(check_values))
};

const LONG_NAME: &str = r#"
    name                 = "a-name-of-many-letters"
    computer_name_prefix = "web""#;

const FROM_GALLERY: &str = "
    source_image_reference = null
    source_image_id        = \"/subscriptions/${var.subscription}/resourceGroups/images/\
    providers/Microsoft.Compute/galleries/gallery/images/base\"";

fn check_values<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (name, single) = (tf.get("name"), tf.get("single_placement_group"));
    let named = |test: fn(&str) -> bool| name.text().is(test);
    let (is_linux, is_windows) =
        (tf.flavor() == Some(Flavor::Linux), tf.flavor() == Some(Flavor::Windows));
    let ends_in_capital = named(|it| it.ends_with(|c: char| c.is_ascii_uppercase()));
    let prefix = tf.get("computer_name_prefix");
    let linux_name = named(|it| it.contains('.') || it.len() == 64) & is_linux;
    let windows_name = named(|it| it.contains('.') || it.len() > 15) & is_windows;
    let from_gallery = set.image.is_from_gallery() & is_linux;
    let bugs = [
        (from_gallery, set.image.field, 0..1, "refers to a gallery image"),
        (linux_name, name, 0..2, "has a period or 64 characters"),
        (windows_name, name, 0..8, "has a period or more than 15 characters"),
        (ends_in_capital & tf.is_linux_or_windows(), name, 8..11, "ends in a capital letter"),
        (single.is_true() & tf.is_orchestrated(), single, 15..23, "is on"),
        (prefix.text().is(|it| it.ends_with('-')) & is_linux, prefix, 0..36, "ends in a hyphen"),
    ];
    for (is_met, field, minors, what) in bugs {
        let mended = v(2, minors.end, 0);
        out.when(is_met & tf.release_in(v(2, minors.start, 0)..mended), || {
            outdated(set, tf, field, mended, &format!("{field} {what}, which azurerm refuses"))
        });
    }
}

const EXTENSIONS_NEVER_SETTLE: Rule = Rule {
    name: "extensions-never-settle-on-old-provider",
    stage: Stage::Update,
    summary: "This release of the provider plans changes to extensions that have not changed.",
    explanation: "Before 2.60.0, the provider compares `extension` blocks in whatever order Azure \
        lists them. From 2.60.0 until 2.79.0, it plans a change for every extension that has \
        `protected_settings`.",
    sources: &[azurerm!("pull/11425"), azurerm!("pull/13440")],
    examples: &[
        Example::fails(Base::Linux, PROTECTED).provider("2.78.0"),
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Example"
              type                 = "Agent"
              type_handler_version = "1.0"
            }
            extension {
              name                 = "other"
              publisher            = "Example"
              type                 = "Other"
              type_handler_version = "1.0"
            }"#,
        )
        .provider("2.59.0"),
        Example::passes(Base::Linux, PROTECTED).provider("2.79.0"),
    ],
    ..Rule::warning(Check::Provider(check_extensions))
};

const PROTECTED: &str =
    script!("setup", r#"protected_settings = jsonencode({ commandToExecute = "true" })"#);

fn check_extensions<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let blocks = tf.get("extension");
    let is_compared = !set.ignores_changes_to("extension") & tf.is_linux_or_windows();
    let has_secrets = blocks.any(|block| block.get("protected_settings").is_set());
    let is_unsettled = (blocks.count().is(|count| count > 1)
        & tf.release_in(v(2, 47, 0)..v(2, 60, 0)))
        | (has_secrets & tf.release_in(v(2, 60, 0)..v(2, 79, 0)));
    out.when(is_compared & is_unsettled, || {
        // The release that fixes the first fault brings the second.
        let mended = if has_secrets.is_no() { v(2, 60, 0) } else { v(2, 79, 0) };
        outdated(set, tf, blocks, mended, "Plans may show false changes to `extension` in azurerm")
    });
}

const VERSION_LOOKUP_WRONG: Rule = Rule {
    name: "version-lookup-wrong-on-old-provider",
    summary: "This release of the provider returns the wrong ID for an image version data source.",
    explanation: "From 2.93.0 until 3.13.0, the `id` of an `azurerm_shared_image_version` data \
        source named `latest` or `recent` ends in that word instead of the version number.",
    sources: &[azurerm!("pull/17332")],
    examples: &[
        Example::fails(Base::Linux, FROM_LOOKUP).beside(RECENT).provider("3.12.0"),
        Example::passes(Base::Linux, FROM_LOOKUP).beside(RECENT).provider("3.13.0"),
    ],
    ..Rule::warning(Check::Provider(check_lookup))
};

const FROM_LOOKUP: &str = booting!("data.azurerm_shared_image_version.app.id");
const RECENT: &str = lookup!("recent");

fn check_lookup<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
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

/// The finding for a bug that a later release fixes. `lead` is followed by "before" and that one.
fn outdated<'a>(
    set: &ScaleSet<'a>,
    tf: Azurerm<'a>,
    at: Field<'a>,
    mended: Version,
    lead: &str,
) -> Finding<'a> {
    Finding::at(at, format!("{lead} before {mended}.")).mended_in(mended, set, tf)
}
