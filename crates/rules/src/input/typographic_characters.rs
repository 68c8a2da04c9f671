use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "typographic-characters",
    severity: Severity::Error,
    stage: Stage::Parse,
    summary: "The input contains smart quotes or no-break spaces.",
    explanation: "Word processors, wikis and chat tools substitute these for plain quotes and \
                  spaces. They look alike, but Terraform and JSON do not allow them. No-break \
                  spaces in a template are only a warning, because PowerShell accepts them.",
    errors: &["\"Curly quotes\" are not valid here"],
    sources: &[],
    check: Check::Reader(ProblemKind::Typography),
    examples: &[
        Example::fails(Base::Linux, "upgrade_mode = “Manual”"),
        Example::passes(Base::Linux, r#"tags = { team = "“core”" }"#),
    ],
};
