use vmsslint_source::ProblemKind;

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "evaluation-limit-reached",
    severity: Severity::Warning,
    stage: Stage::Parse,
    summary: "Evaluation hit a limit, so some values are treated as unknown.",
    explanation: "A huge loop, a very long chain of references or a value that keeps doubling \
                  would take too long to evaluate. Checks that depend on such a value are listed \
                  as undecided.",
    errors: &[],
    sources: &[],
    check: Check::Reader(ProblemKind::Budget),
    examples: &[
        Example::fails(Base::Linux, "count = 100000000"),
        Example::passes(Base::Linux, "count = 2"),
    ],
};
