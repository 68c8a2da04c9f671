use crate::advice::PSRULE;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "strict-zone-balance",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Strict zone balance prevents scaling out while a zone is down.",
    explanation: "With strict zone balance, Azure refuses to add instances unless the zones stay \
        balanced. Without it, Azure still balances zones on a best-effort basis.",
    errors: &[],
    sources: &[PSRULE],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            zones = ["1", "2"]
            zone_balance = true"#,
        ),
        Example::passes(Base::Linux, r#"zones = ["1", "2"]"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let strict = set.get("properties.zoneBalance");
    out.when(strict.is_true() & set.get("zones").count().is(|count| count > 1), || {
        let fix = Fix::review("Use best-effort zone balance")
            .note("The zones may then have different numbers of instances.")
            .set(strict, false);
        Finding::at(strict, format!("{strict} is on, so scaling out fails while a zone is down."))
            .help("Set it to `false`.")
            .fix(fix)
    });
}
