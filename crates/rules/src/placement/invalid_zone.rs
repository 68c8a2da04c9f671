use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-zone",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "An availability zone is not a valid zone number.",
    explanation: "Zones are `\"1\"`, `\"2\"` and `\"3\"`, each as a separate list item. The \
        provider accepts any string.",
    errors: &[],
    sources: &[
        "https://learn.microsoft.com/azure/virtual-machine-scale-sets/virtual-machine-scale-sets-use-availability-zones",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Linux, r#"zones = ["westeurope-1"]"#),
        Example::passes(Base::Linux, r#"zones = ["1"]"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let is_zone = |text: &str| matches!(text.as_bytes(), [b'1'..=b'9']);
    for zone in set.get("zones").items() {
        out.when(zone.text().is(|text| !is_zone(text)), || {
            let digits: String = zone
                .text()
                .value()
                .unwrap_or_default()
                .chars()
                .filter(char::is_ascii_digit)
                .collect();
            Finding::at(
                zone,
                format!("{zone} contains {}, which is not an availability zone.", zone.shown()),
            )
            .help("Write each zone as just its number, such as `\"1\"`.")
            .fix(
                is_zone(&digits)
                    .then(|| Fix::review(format!("Use zone {digits}")).set(zone, digits)),
            )
        });
    }
}
