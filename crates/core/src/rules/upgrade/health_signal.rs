//! The finding and the ways out that all features which need a health signal share.

use vmsslint_source::{Cause, Value};

use crate::rule::prelude::*;

/// Whether there is neither a probe nor an inline extension that `watches` the instances.
pub(super) fn is_missing<'a>(
    set: &ScaleSet<'a>,
    watches: impl Fn(Extension<'a>) -> Truth<'a>,
) -> Truth<'a> {
    let no_extension =
        if hides_extensions(set) { Truth::PROBABLY } else { !set.has_inline_extension(watches) };
    !set.health_probe().is_set() & no_extension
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
    let late = set.separate_extensions().find(|extension| extension.is_health().holds());
    let mut message = format!("{lead} needs a health signal, but there is {signals}.");
    if hides_extensions(set) {
        message += " A plan would not show an extension in a `dynamic` block whose `for_each` is \
                 unknown.";
    }
    let finding = Finding::at(needy, message);
    match late.and_then(|extension| extension.separate) {
        Some(late) => finding
            .related(
                late,
                "This health extension does not count, because it is added only after the scale \
                 set is created.",
            )
            .help("Move the health extension into the scale set itself.")
            .fix(moving_inline(set, late)),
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

pub(in crate::rules) fn adding_health_extension<'a>(set: &ScaleSet<'a>) -> Fix<'a> {
    let (os, port) = if set.runs(Os::Windows).holds() { ("Windows", 3389) } else { ("Linux", 22) };
    let properties = New::object([
        ("publisher", "Microsoft.ManagedServices".into()),
        ("type", format!("ApplicationHealth{os}").into()),
        ("typeHandlerVersion", "1.0".into()),
        ("settings", New::object([("protocol", "tcp".into()), ("port", port.into())])),
    ]);
    let is_taken = set.extensions().any(|other| other.field.get("name").is("health").holds());
    let name = if is_taken { "application-health" } else { "health" };
    let mut fix = Fix::review("Add the health extension")
        .note(format!(
            "It only checks that port {port} is open. Point it at your application's own port."
        ))
        .push(
            set.extension_list(),
            New::object([("name", name.into()), ("properties", properties)]),
        );
    if handler(set).is_none() {
        fix = fix.note(
            "The input does not show the operating system. On Windows, use \
             `ApplicationHealthWindows`.",
        );
    }
    sparing_others(fix, set, None)
}

fn moving_inline<'a>(set: &ScaleSet<'a>, late: Resource<'a>) -> Option<Fix<'a>> {
    let list = set.extension_list();
    let slot = list.item(list.value().and_then(Value::as_list).map_or(0, <[_]>::len));
    let mut fix = Fix::review("Move the health extension into the scale set").remove(late.model);
    if late.terraform.is_some() {
        // Its expressions must mean the same in the scale set, and nothing may refer to it.
        let address = late.local_address(set.resource).filter(|address| !address.contains('['))?;
        let sources = set.stack.context.sources;
        if vmsslint_source::mentions::after(sources, address).next().is_some() {
            return None;
        }
    }
    let copied = |field: Field<'a>| field.written()?.origin().cloned().map(New::Copy);
    let name = late.get("name");
    let short_name =
        || name.text().value().and_then(|name| name.rsplit('/').next()).unwrap_or("health").into();
    let name = late.azurerm.and(copied(name)).unwrap_or_else(short_name);
    fix = fix.set_here(slot.get("name"), name);
    for (key, property) in late.get("properties").members().filter(|(_, it)| it.is_written()) {
        let target = slot.get("properties").member(key).written()?;
        fix = fix.set_here(target, copied(property)?);
    }
    Some(sparing_others(fix, set, Some(late)))
}

/// With an inline extension, Terraform removes every extension that is not inline.
fn sparing_others<'a>(fix: Fix<'a>, set: &ScaleSet<'a>, moved: Option<Resource<'a>>) -> Fix<'a> {
    let has_others =
        set.separate_extensions().any(|other| other.separate != moved) || set.is_agent_pool();
    if set.azurerm.is_none() || !has_others {
        return fix;
    }
    fix.ignore_changes(set.resource, "extension").note(
        "`ignore_changes` keeps Terraform from removing the extensions that are managed elsewhere.",
    )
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
