use crate::image::samples::{booting, lookup};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "image-state-unknown",
    severity: Severity::Question,
    stage: Stage::Create,
    summary: "The input does not show whether a gallery image is specialized.",
    explanation: "A specialized image must not have an OS profile, and a generalized image \
        requires one. The image's ID does not show which kind it is, but `az sig image-definition \
        show --query osState` does.\n\nAnswer the question once, and vmsslint checks the OS \
        profile accordingly. If a comment or name contains \"specialized\", the question becomes a \
        warning. With a data source, you can add a `precondition` so that Terraform checks the \
        image on every plan.",
    errors: &[],
    sources: &[azurerm!("issues/9637")],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, booting!("data.azurerm_shared_image_version.app.id"))
            .beside(lookup!("1.0.0")),
        Example::passes(
            Base::Linux,
            booting!(
                "data.azurerm_shared_image.app.id",
                "lifecycle {\n  precondition {\n    condition     = local.is_generalized\n    \
                 error_message = \"Specialized.\"\n  }\n}"
            ),
        )
        .beside("locals {\n  is_generalized = !data.azurerm_shared_image.app.specialized\n}"),
        Example::passes(
            Base::Linux,
            "
            source_image_reference = null
            # vmsslint-assume: os-state:var.image_id=generalized
            source_image_id = var.image_id",
        ),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (image, state) = (set.image.field, set.image_is_specialized());
    let may_be_gallery =
        set.image.is_from_gallery().holds() || image.needs().is_some() && image.is_written();
    let has_profile = set.sends_os_profile();
    if !may_be_gallery || state.holds() || state.is_no() || set.is_live() || is_guarded(set) {
        return;
    }
    let name = quoted(set.image_name());
    let hint = set.specialized_hint();
    let message = match (hint, has_profile) {
        (Some(_), false) => return,
        (Some(_), true) => format!(
            "The image {name} seems to be specialized. If it is, Azure will refuse the OS profile \
             that this scale set sends."
        ),
        (None, true) => format!(
            "Is the image {name} generalized? This scale set sends an OS profile, which Azure \
             refuses for a specialized image."
        ),
        (None, false) => format!(
            "Is the image {name} specialized? This scale set sends no OS profile, which a \
             generalized image needs."
        ),
    };
    out.when(true, || {
        let finding = Finding::at(image, message)
            .help(
                "Run `az sig image-definition show --query osState` to find out, then answer to \
                 complete the check.",
            )
            .asking(set.os_state_key(), ScaleSet::OS_STATES)
            .fix(precondition(set, has_profile));
        let Some(hint) = hint else { return finding };
        finding.related(hint, "This suggests that it is specialized.").severity(Severity::Warning)
    });
}

/// Whether a precondition already has Terraform check the state.
fn is_guarded(set: &ScaleSet<'_>) -> bool {
    let checks =
        set.terraform_body.into_iter().flat_map(|body| body.get("lifecycle.precondition").items());
    checks.map(|check| check.get("condition")).any(|condition| {
        condition.reads().is_some_and(|it| &*it.attribute == "specialized")
            || set.links_in(condition).any(|link| link.member.as_deref() == Some("specialized"))
    })
}

fn precondition<'a>(set: &ScaleSet<'a>, has_profile: bool) -> Option<Fix<'a>> {
    let fix = Fix::review("Have Terraform check the image's state")
        .note("It needs Terraform 1.2 or later.");
    let (fix, definition) = fix.reading_definition(set)?;
    let (negation, state) = if has_profile { ("!", "generalized") } else { ("", "specialized") };
    let block = New::block([
        ("condition", New::Expression(format!("{negation}{definition}.specialized"))),
        ("error_message", format!("This scale set needs a {state} image.").into()),
    ]);
    Some(fix.push(set.terraform_body?.get("lifecycle.precondition"), block))
}
