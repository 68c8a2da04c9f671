//! The finding and the ways out that all features which need a health signal share.

use vmsslint_source::{Cause, Value};

use crate::remedies::adding_health_extension;
use crate::rule::prelude::*;

/// Whether there is no probe, no external health and no inline extension that `watches` them.
pub(super) fn is_missing<'a>(
    set: &ScaleSet<'a>,
    watches: impl Fn(Extension<'a>) -> Truth<'a>,
) -> Truth<'a> {
    let no_extension =
        if hides_extensions(set) { Truth::PROBABLY } else { !set.has_inline_extension(watches) };
    let is_external = set.get("properties.externalHealthPolicy.enabled").is_true();
    !set.health_probe().is_set() & no_extension & !is_external
}

/// Whether a plan leaves open if there are extensions. Most often there are none.
fn hides_extensions(set: &ScaleSet<'_>) -> bool {
    let unknown = set.extension_list().value().and_then(Value::as_unknown);
    set.is_planned() && unknown.is_some_and(|unknown| unknown.cause == Cause::Unread)
}

/// The finding for a feature at `needy` that lacks a health signal. `lead` opens its message.
pub(super) fn lacking<'a>(set: &ScaleSet<'a>, needy: Field<'a>, lead: String) -> Finding<'a> {
    let (probe, extensions) = (set.health_probe(), set.extension_list());
    let signals = match set.is_flexible().holds() {
        true => format!("no Application Health extension in {extensions}"),
        false => format!("neither {probe} nor an Application Health extension in {extensions}"),
    };
    let late = set.late_health();
    let mut message = format!("{lead} needs a health signal, but there is {signals}.");
    if hides_extensions(set) {
        message += " A plan would not show an extension in a `dynamic` block whose `for_each` is \
                 unknown.";
    }
    let finding = Finding::at(needy, message);
    match late.first() {
        Some(&first) => {
            let finding = finding.related(
                first,
                "This health extension does not count, because it is added only after the scale \
                 set is created.",
            );
            let fix = Fix::review("Move the health extension into the scale set");
            match set.stack.context.rewriter.moving_inline(&fix, set, &late) {
                Ok(fix) => {
                    finding.help("Move the health extension into the scale set itself.").fix(fix)
                }
                Err(reason) => finding.help(format!(
                    "Declare the extension in {extensions} yourself, and delete the separate \
                     resource. No fix does that here, because {reason}."
                )),
            }
        }
        None => finding
            .help(format!(
                "Add the `{}` extension to the scale set itself.",
                handler(set).unwrap_or("ApplicationHealthLinux")
            ))
            .fixes(using_probe(set))
            .fix(adding_health_extension(set)),
    }
}

fn handler(set: &ScaleSet<'_>) -> Option<&'static str> {
    set.os().value().map(|os| match os {
        Os::Linux => "ApplicationHealthLinux",
        Os::Windows => "ApplicationHealthWindows",
    })
}

/// A probe that a rule already ties to one of the scale set's backend pools.
fn using_probe<'a>(set: &ScaleSet<'a>) -> Option<Fix<'a>> {
    set.is_flexible().is_no().then_some(())?;
    set.balancers().into_iter().find_map(|(balancer, pool)| {
        let pool = set.stack.id(pool).value()?;
        let mut rules = balancer.parts("loadBalancingRules").into_iter();
        let rule = rules.find(|rule| {
            rule.probe().is_written() && rule.pools().any(|id| set.stack.holds_id(id, pool).holds())
        })?;
        let mut probes = balancer.parts("probes").into_iter();
        let probe = probes.find(|probe| set.stack.holds_id(rule.probe(), probe.id).holds())?;
        let fix = Fix::review("Use the load balancer's probe")
            .note("An instance then counts as healthy when it responds to the probe.")
            .set_here(set.health_probe(), probe.id_for(set.resource)?);
        Some(fix.depending_on(set.resource, rule.owner))
    })
}

/// The way out that needs no signal.
pub(super) fn going_manual<'a>(set: &ScaleSet<'a>) -> Fix<'a> {
    let fix = Fix::review("Switch to Manual upgrades")
        .note("Instances are then no longer upgraded in batches with health checks.")
        .set(set.upgrade_mode(), "Manual");
    // The provider refuses both policies in Manual mode; Azure does not mind them.
    match set.azurerm {
        Some(tf) => fix
            .remove(tf.get("rolling_upgrade_policy"))
            .remove(tf.get("automatic_os_upgrade_policy")),
        None => fix,
    }
}
