use super::setting::{autoscale, capacities};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-range-inverted",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "An autoscale profile's minimum is above its maximum.",
    explanation: "No number of instances satisfies such a profile.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/r/monitor_autoscale_setting.html.markdown",
    ],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(autoscale!(10, 2)),
        Example::passes(Base::Linux, "").beside(autoscale!(2, 10)),
    ],
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    for capacity in capacities(setting) {
        let (minimum, maximum) = (capacity.get("minimum"), capacity.get("maximum"));
        let range = minimum.number().zip(maximum.number());
        out.when(range.is(|(least, most)| least > most), || {
            let swapping = |(least, most)| {
                Fix::review("Swap the minimum and the maximum")
                    .set(minimum, most)
                    .set(maximum, least)
            };
            Finding::at(minimum, format!("{}, but {}.", minimum.stated(), maximum.stated()))
                .related(maximum, "The maximum is set here.")
                .help("Lower the minimum, or raise the maximum.")
                .fix(range.value().map(swapping))
        });
    }
}
