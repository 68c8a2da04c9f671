//! Advice on the repair of unhealthy instances.

use crate::extension::samples::with_health;
use crate::remedies::adding_health_extension;
use crate::rule::row::prelude::*;

const REPAIRS: &str = "properties.automaticRepairsPolicy.enabled";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "unhealthy-instances-not-repaired",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "The scale set monitors instance health, but does not repair unhealthy instances.",
        explanation: "With automatic repairs, Azure replaces an instance that stays unhealthy \
                      past a grace period. If you do not want that, set it to `false` explicitly.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs"
        )],
        examples: &[
            Example::passes(
                Base::Linux,
                with_health!(
                    "
                automatic_instance_repair {
                  enabled = false
                }"
                ),
            ),
            Example::passes(Base::Linux, ""),
        ],
        ..Rule::of(&[when(&[HEALTH_SIGNAL, OFFERS_REPAIRS, not(RUN_BY_A_SERVICE)])
            .requires(has(REPAIRS))
            .at("resource")
            .says("Instance health is monitored, but automatic repairs are not enabled.")
            .help("Set {it} to `true`.")
            .fixes(&[review("Turn automatic repairs on").set("it", "true").note(
                "An instance that stays unhealthy is deleted with its disks, and recreated.",
            )])])
    },
    Rule {
        name: "no-health-signal",
        severity: Severity::Advice,
        stage: Stage::Runtime,
        summary: "Azure cannot tell whether the application on an instance is healthy.",
        explanation: "Automatic repairs, rolling upgrades and automatic OS upgrades all need a \
                      health extension or a probe. Without one, any running instance counts as \
                      healthy.",
        sources: &[learn!(
            "virtual-machine-scale-sets/virtual-machine-scale-sets-automatic-instance-repairs"
        )],
        examples: &[Example::passes(Base::Linux, with_health!(""))],
        ..Rule::of(&[when(&[has("vm").unrelated(), not(RUN_BY_A_SERVICE)])
            .requires(any(&[HEALTH_SIGNAL, LATE_SIGNAL]))
            .at("resource")
            .says(
                "The scale set has no health extension or probe, so it cannot repair its \
                 instances.",
            )
            .help("Add the Application Health extension.")
            .fixes(&[coded("1", |it, _| it.set.as_ref().map(adding_health_extension))])
            .yields_to(&[
                "rolling-without-health-signal",
                "os-upgrade-without-health-signal",
                "repairs-without-health-signal",
            ])])
    },
];

pub(super) const RUN_BY_A_SERVICE: Condition =
    fact("", &Fact::of(|it| it.of_set(|set| set.is_run_by_a_service().into())));
const LATE_SIGNAL: Condition = fact(
    "",
    &Fact::of(|it| {
        it.of_set(|set| Truth::any(set.separate_extensions().map(Extension::is_health)))
    }),
);
const OFFERS_REPAIRS: Condition = fact(
    "",
    &Fact::of(|it| it.of_set(|set| set.offers(set.get(REPAIRS), "2018-10-01", v(2, 7, 0)).into())),
);
