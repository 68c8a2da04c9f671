use super::wording::{CUSTOM_IMAGE, raising, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

const HELP: &str = "Upgrade to azurerm 2.26.0 or later before you change a disk.";

pub(super) const RULE: Rule = Rule {
    name: "disk-change-drops-image-reference",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "Before azurerm 2.26.0, a disk change fails on a scale set with a custom image.",
    explanation: "These releases send the changed disks without the image reference, and Azure \
        refuses the update. Creating the scale set works, so the failure appears only when a disk \
        is first added, removed or changed. Until then, this is a warning.",
    errors: &["Required parameter 'imageReference' is missing (null)"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/7957",
        "https://github.com/Azure/azure-rest-api-specs/issues/10322",
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Linux, CUSTOM_IMAGE).provider("~> 2.20.0"),
        Example::fails(
            Base::Linux,
            r#"
            source_image_id        = data.azurerm_image.app.id
            source_image_reference = null
            data_disk {
              lun                  = 0
              caching              = "ReadOnly"
              disk_size_gb         = 64
              storage_account_type = "Standard_LRS"
            }"#,
        )
        .provider("~> 2.20.0")
        .changed_from(&Example::passes(Base::Linux, CUSTOM_IMAGE).provider("~> 2.20.0")),
        Example::passes(Base::Linux, CUSTOM_IMAGE).provider("2.26.0"),
        Example::passes(Base::Linux, "").provider("~> 2.20.0"),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let (set, mended) = (&update.set, v(2, 26, 0));
    let is_affected = |tf: &Azurerm<'a>| tf.is_linux_or_windows() && tf.release < mended;
    let Some(tf) = set.azurerm.filter(is_affected) else { return };
    report(update, Outcome::ImageReferenceMissing, out, |update, changes, finding| {
        finding.help(HELP).fix(raising(update, changes[0]))
    });
    let is_told = [Outcome::ImageReferenceMissing, Outcome::Destroys]
        .into_iter()
        .any(|outcome| update.with(outcome).next().is_some());
    let image = tf.get("source_image_id");
    out.when(image.is_set() & !is_told, || {
        let message = format!(
            "Any change to `os_disk` or `data_disk` will fail: before {mended}, azurerm leaves \
             `imageReference` out of the update, and Azure needs it for {image}."
        );
        Finding::at(image, message)
            .severity(Severity::Warning)
            .help(HELP)
            .fix(Fix::raising_provider(set.resource, tf, mended))
    });
}
