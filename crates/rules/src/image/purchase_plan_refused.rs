use crate::data::images::MarketplaceImage;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "purchase-plan-refused",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The scale set has a `plan`, but its image has no purchase plan.",
    explanation: "Windows Server and the plain images of Ubuntu and Red Hat have no purchase \
                  plan. If `plan` is set, Azure tries to purchase an offer that does not exist, \
                  and returns a misleading error about the subscription's market.",
    errors: &["cannot be purchased by subscription … as it is not to be sold in market"],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/pull/16635",
        "https://github.com/Azure/azure-powershell/issues/11911",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Windows,
            r#"
            plan {
              name      = "2022-datacenter-g2"
              product   = "WindowsServer"
              publisher = "MicrosoftWindowsServer"
            }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""plan": { "name": "server", "product": "ubuntu", "publisher": "Canonical" }"#,
        ),
        Example::passes(Base::Windows, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let plan = set.get("plan");
    // Only the refusal for Windows Server is on record.
    let refuses = |image: MarketplaceImage| {
        (Truth::PROBABLY | (image.is_windows() == Some(true))) & (image.needs_plan() == Some(false))
    };
    out.when(plan.get("name").is_set() & set.image.marketplace().is(refuses), || {
        let message =
            format!("The scale set has a `plan`, but {} has no purchase plan.", set.image);
        Finding::at(plan, message)
            .help("Remove `plan`.")
            .related(set.image.field, "This image has no purchase plan.")
            .fix(Fix::safe("Remove the plan").remove(plan))
    });
}
