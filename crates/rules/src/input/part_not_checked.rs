use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "part-not-checked",
    severity: Severity::Advice,
    stage: Stage::Parse,
    summary: "A module or a linked template is not in the input.",
    explanation: "vmsslint does not download anything, so it cannot check a scale set in a remote \
                  module or linked template. For a module, run `terraform init` so that it can be \
                  read from `.terraform/modules`, or check a plan. For a linked template, check \
                  that template directly.",
    errors: &[],
    sources: &[],
    check: Check::Reader(ProblemKind::NotChecked),
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            module "network" {
              source = "Azure/vnet/azurerm"
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
};
