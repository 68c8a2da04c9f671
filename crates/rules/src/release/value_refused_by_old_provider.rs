use super::outdated;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "value-refused-by-old-provider",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "This release of the provider refuses a value that Azure accepts.",
    explanation: "The Linux resource refused gallery images before 2.1.0, and a period in its \
        name before 2.2.0. Before 2.8.0, the Windows resource applied the rules for computer \
        names to its name. From 2.8.0 until 2.11.0, both refused a name that ends in a capital \
        letter. The orchestrated resource refused a single placement group from 2.15.0 until \
        2.23.0. Before 2.36.0, the Linux resource refused a computer name prefix that ends in a \
        hyphen.",
    errors: &[
        "\"name\" may only contain alphanumeric characters, dashes and underscores",
        "\"name\" can be at most 15 characters",
        "\"name\" must end with an alphanumeric character or underscore",
        "\"single_placement_group\" can only be false",
        "cannot end with an period or dash",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/5901",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/5966",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/6639",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/7023",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/7821",
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/9182",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Linux, r#"name = "web.blue""#).provider("2.1.0"),
        Example::fails(Base::Windows, LONG_NAME).provider("2.7.0"),
        Example::fails(Base::Linux, r#"name = "webVMSS""#).provider("2.10.0"),
        Example::fails(Base::Linux, FROM_GALLERY).provider("2.0.0"),
        Example::fails(Base::Linux, r#"computer_name_prefix = "web-""#).provider("2.35.0"),
        Example::passes(Base::Linux, r#"name = "web.VMSS""#).provider("2.11.0"),
    ],
};

const LONG_NAME: &str = r#"
    name                 = "a-name-of-many-letters"
    computer_name_prefix = "web""#;

const FROM_GALLERY: &str = "
    source_image_reference = null
    source_image_id        = \"/subscriptions/${var.subscription}/resourceGroups/images/\
    providers/Microsoft.Compute/galleries/gallery/images/base\"";

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let (name, single) = (tf.get("name"), tf.get("single_placement_group"));
    let named = |test: fn(&str) -> bool| name.text().is(test);
    let (is_linux, is_windows) =
        (tf.flavor() == Some(Flavor::Linux), tf.flavor() == Some(Flavor::Windows));
    let ends_in_capital = named(|it| it.ends_with(|c: char| c.is_ascii_uppercase()));
    let prefix = tf.get("computer_name_prefix");
    let bugs = [
        (
            set.image.is_from_gallery() & is_linux,
            set.image.field,
            0..1,
            "refers to a gallery image",
        ),
        (
            named(|it| it.contains('.') || it.len() == 64) & is_linux,
            name,
            0..2,
            "has a period or 64 characters",
        ),
        (
            named(|it| it.contains('.') || it.len() > 15) & is_windows,
            name,
            0..8,
            "has a period or more than 15 characters",
        ),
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
