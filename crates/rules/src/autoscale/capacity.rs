//! The minimum, the default and the maximum of a profile.

use super::samples::SETTING;
use crate::rule::row::prelude::*;

const CAPACITY: Scope = resources(&SETTING).each("properties.profiles[].capacity");

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "autoscale-range-inverted",
        summary: "An autoscale profile's minimum is above its maximum.",
        explanation: "No number of instances satisfies such a profile.",
        sources: &[azurerm!("blob/v5.2.0/website/docs/r/monitor_autoscale_setting.html.markdown")],
        ..Rule::of(&[CAPACITY
            .always()
            .allows(at_most(".minimum", ".maximum"))
            .says("{it is}, but {.maximum is}.")
            .related(&[(".maximum", "The maximum is set here.")])
            .help("Lower the minimum, or raise the maximum.")
            .fixes(&[review("Swap the minimum and the maximum")
                .set("it", "{.maximum}")
                .set(".maximum", "{it}")])
            .sample(r#"".maximum": 2"#)])
    },
    Rule {
        name: "autoscale-default-out-of-range",
        summary: "An autoscale profile's default is outside its minimum and maximum.",
        explanation: "The default is the instance count that autoscale uses when it cannot read \
            metrics. The provider does not check it against the minimum and maximum.",
        sources: &["https://github.com/microsoft/onefuzz/issues/2249"],
        examples: &[Example::passes_on(&SETTING, r#""properties.profiles.0.capacity.maximum": 2"#)],
        ..Rule::of(&[
            OUTSIDE
                .allows(at_most(".minimum", ".default"))
                .azure(&["that you specified in the autoscale setting is greater than \
                          the default capacity"])
                .says("{.default is}, but {it is}.")
                .related(&[("it", "The default is outside this limit.")])
                .fixes(&[review("Set the default to {it bare}").set_here(".default", "{it}")])
                .sample(r#"".maximum": 30"#),
            OUTSIDE
                .allows(at_most(".default", ".maximum"))
                .says("{it is}, but {.maximum is}.")
                .related(&[(".maximum", "The default is outside this limit.")])
                .fixes(
                    &[review("Set the default to {.maximum bare}").set_here("it", "{.maximum}")],
                ),
        ])
    },
];

const INVERTED: Condition = fact(
    "",
    &Fact::of(|it| {
        let [least, most] = ["minimum", "maximum"].map(|key| it.item.get(key).number());
        least.zip(most).is(|(least, most)| least > most).or_no()
    }),
);
const OUTSIDE: Row = CAPACITY
    .when(&[not(INVERTED)])
    .at(".default")
    .help("Choose a default between the minimum and the maximum.");
