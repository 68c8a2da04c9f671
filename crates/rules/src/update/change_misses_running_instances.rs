use super::wording::{ARM, UPGRADE_GUIDE, report};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "change-misses-running-instances",
    severity: Severity::Advice,
    stage: Stage::Update,
    summary: "The change reaches only new instances.",
    explanation: "In `Manual` mode, Azure changes the scale set's model and leaves the \
        instances as they are. Custom data and credentials are read only when an instance is \
        provisioned, so in any mode they need a reimage.",
    errors: &[],
    sources: &[
        UPGRADE_GUIDE,
        "https://learn.microsoft.com/azure/virtual-machines/custom-data",
        "https://github.com/hashicorp/terraform-provider-azurerm/issues/61",
    ],
    check: Check::Update(check),
    examples: &[
        Example::fails(Base::Arm, r#""vm.osProfile.customData": "[base64('workers=8')]""#)
            .changed_from(ARM),
        Example::fails(Base::Orchestrated, r#"sku_name = "Standard_D4s_v5""#)
            .changed_from(&Example::passes(Base::Orchestrated, "")),
        Example::passes(Base::Arm, r#""tags.team": "web""#).changed_from(ARM),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    report(update, Outcome::NewInstancesOnly, out, |update, _, finding| {
        finding.help(format!("To update the running instances, run {}.", update.command()))
    });
}
