use super::id_form::Form;
use super::samples::arm_booting;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-reference-incomplete",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A marketplace image reference is missing its publisher, offer, SKU or version.",
    explanation: "Azure needs all four to find a marketplace image. The version is `latest` or a \
        number such as `1.2.3`.",
    errors: &[],
    sources: &[
        "https://github.com/Azure/azure-resource-manager-schemas/blob/667755e2507bf9e15e0607d8debc188f7a63bad9/schemas/2026-03-01/Microsoft.Compute.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.storageProfile.imageReference.version": null"#),
        Example::fails(
            Base::Legacy,
            r#"
            storage_profile_image_reference {
              offer   = "ubuntu-24_04-lts"
              sku     = "server"
              version = "latest"
            }"#,
        ),
        Example::passes(Base::Arm, arm_booting!(definition)),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // The schemas of the other resources require all four.
    if set.azurerm.is_some_and(|tf| !tf.is_legacy()) {
        return;
    }
    let reference = set.image.reference;
    let names = ["publisher", "offer", "sku"].map(|key| reference.get(key));
    let version = reference.get("version");
    let ids = Form::ALL.map(|form| reference.get(form.key()).is_set());
    let is_marketplace = Truth::any(names.map(Field::is_set))
        & !Truth::any(ids)
        & !set.vm.get("storageProfile.osDisk.image.uri").is_set();
    let lacks_name = !Truth::all(names.map(Field::is_set));
    // No refusal of a missing version is on record.
    out.when(is_marketplace & (lacks_name | (!version.is_set() & Truth::PROBABLY)), || {
        let missing = names.into_iter().chain([version]).filter(|part| part.is_set().is_no());
        let missing: Vec<_> = missing.map(|part| part.to_string()).collect();
        let latest = || Fix::review("Use the latest version").set_here(version, "latest");
        Finding::at(
            reference,
            format!("The marketplace image reference is missing {}.", missing.join(" and ")),
        )
        .help("`az vm image list --all --publisher NAME` shows all four parts.")
        .fix((!lacks_name.holds()).then(latest))
    });
}
