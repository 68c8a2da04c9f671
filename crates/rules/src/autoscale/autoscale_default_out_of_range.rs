use super::setting::{autoscale, capacities};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-default-out-of-range",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An autoscale profile's default is outside its minimum and maximum.",
    explanation: "The default is the instance count that autoscale uses when it cannot read \
        metrics. The provider does not check it against the minimum and maximum.",
    errors: &["that you specified in the autoscale setting is greater than the default capacity"],
    sources: &["https://github.com/microsoft/onefuzz/issues/2249"],
    check: Check::Resource(check),
    examples: &[
        Example::fails(Base::Linux, "").beside(autoscale!(3, 10)),
        Example::fails(Base::Linux, "").beside(autoscale!(0, 1)),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Insights/autoscaleSettings", "apiVersion": "2022-10-01",
              "name": "example", "location": "westeurope", "properties": { "targetResourceUri":
                "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]",
                "profiles": [{ "name": "always", "rules": [],
                  "capacity": { "minimum": "3", "maximum": "10", "default": "2" } }] } }"#,
        ),
        Example::passes(Base::Linux, "").beside(autoscale!(2, 2)),
    ],
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    for capacity in capacities(setting) {
        let [minimum, default, maximum] =
            ["minimum", "default", "maximum"].map(|key| capacity.get(key));
        let exceeds = |a: Field<'a>, b: Field<'a>| a.number().zip(b.number()).is(|(a, b)| a > b);
        if exceeds(minimum, maximum).holds() {
            continue;
        }
        let bounds = [
            (minimum, exceeds(minimum, default)),
            (maximum, exceeds(default, maximum) & Truth::PROBABLY),
        ];
        for (bound, is_passed) in bounds {
            out.when(is_passed, || {
                let using = |count| {
                    Fix::review(format!("Set the default to {count}")).set_here(default, count)
                };
                Finding::at(default, format!("{}, but {}.", default.stated(), bound.stated()))
                    .related(bound, "The default is outside this limit.")
                    .help("Choose a default between the minimum and the maximum.")
                    .fix(bound.number().value().map(using))
            });
        }
    }
}
