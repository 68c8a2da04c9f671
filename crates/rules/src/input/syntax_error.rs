use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "syntax-error",
    severity: Severity::Error,
    stage: Stage::Parse,
    summary: "The input is not valid HCL or JSON.",
    explanation: "The rest of the input is still checked. The broken part is treated as unknown, \
                  so no setting is reported as missing from it.",
    errors: &[
        "Unterminated template string",
        "Unclosed configuration block",
        "Argument or block definition required",
    ],
    sources: &[],
    check: Check::Reader(ProblemKind::Syntax),
    examples: &[
        Example::fails(Base::Linux, r#"upgrade_mode = "Manual"#),
        Example::passes(Base::Linux, r#"upgrade_mode = "Manual""#),
    ],
};
