use super::samples::SEPARATE_MONITOR;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extension-not-on-instances",
    stage: Stage::Runtime,
    summary: "A separate extension does not run on the instances that the scale set starts with.",
    explanation: "The extension is added after the scale set and its first instances are created. \
        In `Manual` upgrade mode that changes only the model, so those instances do not get it \
        until someone upgrades them. The deployment reports success.",
    sources: &[learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-upgrade-policy")],
    examples: &[
        Example::fails(Base::Linux, "").beside(SEPARATE_MONITOR),
        Example::passes(Base::Linux, "instances = 0").beside(SEPARATE_MONITOR),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(first) = set.separate_extensions().find(|it| it.exists().holds()) else { return };
    // A plan that updates the scale set, and a template that only patches it, create no instances.
    if set.is_agent_pool() || set.is_planned() || set.is_live() {
        return;
    }
    let (mode, kind) = (set.upgrade_mode(), first.get("type"));
    let has_instances = set.get("sku.capacity").number().is(|count| count > 0.0);
    let fails = mode.is("Manual") & has_instances & !set.is_flexible();
    out.when(fails, || {
        let message = format!(
            "The first instances will not get the {} extension, because {}.",
            kind.shown(),
            mode.stated()
        );
        Finding::at(kind, message)
            .related(mode, "Only new and manually upgraded instances follow the model.")
            .help(
                "Declare it inside the scale set, use `Automatic` mode, or run `az vmss \
             update-instances` afterwards.",
            )
            .fix(
                Fix::review("Use Automatic upgrades")
                    .note("Azure may then restart all instances at once when the model changes.")
                    .set(mode, "Automatic"),
            )
            .yields_to("inline-extensions-remove-others")
            .yields_to("separate-extension-on-legacy")
    });
}
