use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "preview-image",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "The marketplace image is a preview.",
    explanation: "A preview is not meant for production. If its publisher withdraws it, the \
        scale set can no longer add instances.",
    errors: &[],
    sources: &[super::TEMPLATE_TESTS],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::ArmWindows,
            r#"
            "vm.storageProfile.imageReference": {
              "offer": "microsoftserveroperatingsystems-previews", "sku": "windows-server-vnext"
            }"#,
        ),
        Example::passes(Base::ArmWindows, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_preview = |part: &Field<'a>| {
        part.text().is(|text| text.to_ascii_lowercase().contains("preview")).holds()
    };
    let parts = ["offer", "sku", "version"].map(|key| set.image.reference.get(key));
    let Some(part) = parts.into_iter().find(is_preview) else { return };
    out.when(true, || {
        Finding::at(part, format!("{}, which is a preview.", part.stated()))
            .help("Use a released image from `az vm image list`.")
    });
}
