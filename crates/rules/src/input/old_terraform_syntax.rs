use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "old-terraform-syntax",
    severity: Severity::Error,
    stage: Stage::Parse,
    summary: "The file uses syntax that was removed after Terraform 0.11.",
    explanation: "Quoted attribute names, commas between attributes and hexadecimal numbers were \
                  accepted by the first version of HCL. Terraform 0.12 and later refuse them.",
    errors: &[
        "Argument names must not be quoted",
        "Argument definitions must be separated by newlines",
    ],
    sources: &[],
    check: Check::Reader(ProblemKind::OldSyntax),
    examples: &[
        Example::fails(Base::Linux, "instances = 2,"),
        Example::passes(Base::Linux, "instances = 2"),
    ],
};
