use super::wording::{RESOURCE_CODE, SIDE_BY_SIDE, raising, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-fails-in-provider",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "The provider refuses the change, or crashes on it.",
    explanation: "Some of the provider's checks and bugs affect only updates. The same \
        configuration would create a new scale set successfully, and the plan looks fine.",
    errors: &["cannot be changed for when `upgrade_mode`"],
    sources: &[RESOURCE_CODE, "https://github.com/hashicorp/terraform-provider-azurerm/pull/13335"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Windows,
            "upgrade_mode = \"Automatic\"\nenable_automatic_updates = false",
        )
        .changed_from(&Example::passes(Base::Windows, r#"upgrade_mode = "Automatic""#)),
        Example::passes(Base::Windows, "enable_automatic_updates = false")
            .changed_from(&Example::passes(Base::Windows, "")),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::ProviderFails, out, |update, changes, finding| {
        let help = match changes[0].mended {
            Some(release) => format!("Upgrade to azurerm {release} or later first."),
            None => SIDE_BY_SIDE.into(),
        };
        finding.help(help).fix(raising(update, changes[0])).fix(update.reverting(changes))
    });
}
