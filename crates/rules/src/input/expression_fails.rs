use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "expression-fails",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "An expression cannot be evaluated with any input values.",
    explanation: "A deployment fails before it starts if values refer to each other in a cycle, \
                  or if a template reads a parameter or variable that it does not declare. \
        It also fails if `resourceId` lacks the name of a parent.",
    errors: &[
        "Cycle: local.",
        "The template parameter … is not found",
        "The template variable … is not found",
        "the type … requires … resource name argument(s)",
    ],
    sources: &[],
    check: Check::Reader(ProblemKind::Evaluation),
    examples: &[
        Example::fails(Base::Linux, "instances = local.size").beside(
            "
            locals {
              size    = local.minimum
              minimum = local.size
            }",
        ),
        Example::fails(Base::Arm, r#""sku.capacity": "[variables('size')]""#),
        Example::fails(
            Base::Arm,
            r#""tags.subnet": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'app')]""#,
        ),
        Example::passes(Base::Arm, r#""sku.capacity": "[add(1, 2)]""#),
    ],
};
