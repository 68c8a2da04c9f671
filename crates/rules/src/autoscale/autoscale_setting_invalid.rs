use super::samples::{on_cpu, rule, scaling};
use super::scale_rule::ScaleRule;
use super::setting::{KIND, may_drive_scale_set, profiles};
use crate::duration;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-setting-invalid",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An autoscale setting exceeds a limit, or uses a retired option.",
    explanation: "Azure refuses to email the classic subscription administrators, whose roles were \
        retired on 2024-08-31. List the addresses instead.\n\nA scale set has one setting, with at \
        most 20 profiles of 10 rules each. The time grain and the time window are 1 minute to \
        12 hours. The cooldown is 1 minute to 1 week. Webhooks use HTTPS.",
    errors: &["SendEmailsToAdminCoAdminsNotSupported"],
    sources: &[
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-webhook-email",
        "https://learn.microsoft.com/azure/azure-monitor/autoscale/autoscale-understanding-settings",
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.74.0/website/docs/r/monitor_autoscale_setting.html.markdown",
    ],
    check: Check::Resource(check),
    examples: &[Example::fails(Base::Arm, "").beside(r#"
            {
              "type": "Microsoft.Insights/autoscaleSettings",
              "apiVersion": "2022-10-01",
              "name": "scaling",
              "location": "westeurope",
              "properties": {
                "profiles": [{ "name": "always", "capacity": { "minimum": "2", "maximum": "4", "default": "2" }, "rules": [] }],
                "notifications": [{ "operation": "Scale", "email": { "sendToSubscriptionAdministrator": true } }]
              }
            }"#), 
        Example::fails(Base::Linux, "").beside(scaling!(
            "",
            "\n  notification {\n    email {\n      send_to_subscription_administrator = true\n    }\n  }\n"
        )),
        Example::fails(Base::Linux, "")
            .beside(scaling!(rule!("Percentage CPU" GreaterThan 70, P1D, Increase))),
        Example::passes(Base::Linux, "").beside(scaling!(on_cpu!(70, 30))),
    ],
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    check_target_kind(setting, out);
    if !may_drive_scale_set(setting) {
        return;
    }
    for notification in setting.get("properties.notifications").items() {
        check_notification(notification, out);
    }
    check_target(setting, out);
    for rule in profiles(setting).into_iter().flat_map(ScaleRule::all_of) {
        let (grain, window) = (rule.trigger.get("timeGrain"), rule.trigger.get("timeWindow"));
        check_minutes(grain, 1.0, 720.0, out);
        check_minutes(window, 1.0, 720.0, out);
        check_minutes(rule.action.get("cooldown"), 1.0, 10080.0, out);
        let seconds = |field: Field<'a>| field.text().look_up(duration::seconds);
        let is_too_short = seconds(grain).zip(seconds(window)).is(|(a, b)| a > b);
        out.when(is_too_short & Truth::PROBABLY, || {
            Finding::at(grain, format!("{}, which is longer than {window}.", grain.stated()))
                .help("The window must hold at least one sample.")
                .fix(Fix::review("Sample every minute").set_here(grain, "PT1M"))
        });
    }
    // The provider's schema has these limits.
    if setting.azurerm.is_none() {
        check_minutes(
            setting.get("properties.predictiveAutoscalePolicy.scaleLookAheadTime"),
            1.0,
            60.0,
            out,
        );
        let rules = profiles(setting).into_iter().map(|profile| (profile.get("rules"), 10));
        for (list, most) in rules.chain([(setting.get("properties.profiles"), 20)]) {
            out.when(list.count().is(|count| count > most) & Truth::PROBABLY, || {
                Finding::at(list, format!("{list} has more than {most} items."))
                    .help("Remove some.")
            });
        }
    }
}

fn check_notification<'a>(notification: Field<'a>, out: &mut Findings<'a>) {
    let flags = ["sendToSubscriptionAdministrator", "sendToSubscriptionCoAdministrators"]
        .map(|key| notification.get("email").get(key));
    let first = flags.into_iter().find(|flag| flag.is_true().holds()).unwrap_or(flags[0]);
    out.when(Truth::any(flags.map(Field::is_true)), || {
        let written = flags.into_iter().filter(|flag| flag.is_true().holds());
        let fix = Fix::review("Stop emailing the administrators")
            .note("Only the custom addresses are notified.");
        Finding::at(
            first,
            format!("{}, but Azure no longer emails classic administrators.", first.stated()),
        )
        .help(format!(
            "Turn it off, and list the addresses in {}.",
            notification.get("email.customEmails")
        ))
        .fix(written.fold(fix, |fix, flag| fix.set(flag, false)))
    });
    for address in notification.get("email.customEmails").items() {
        let is_odd = address.text().is(|it| !it.is_empty() && it.matches('@').count() != 1);
        out.when(is_odd.or_no() & Truth::PROBABLY, || {
            Finding::at(address, format!("{} is not one email address.", address.shown()))
                .help("Give each address as an item of its own.")
        });
    }
    for uri in notification.get("webhooks").items().map(|hook| hook.get("serviceUri")) {
        out.when(uri.text().is(|it| it.starts_with("http://")) & Truth::PROBABLY, || {
            Finding::at(uri, format!("{uri} must use HTTPS.")).help("Use an `https://` address.")
        });
    }
}

fn check_target_kind<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    if setting.kind != KIND || setting.is_data {
        return;
    }
    let target = setting.get("properties.targetResourceUri");
    let cannot_scale = setting.stack.id(target).is(|id| {
        id.kind().starts_with("microsoft.network/")
            || id.kind() == "microsoft.compute/virtualmachines"
    });
    let lacks = !target.is_set() & setting.azurerm.is_none();
    out.when(
        (cannot_scale.holds() || lacks.is_sure())
            & setting.get("properties.profiles").is_set().holds(),
        || {
            Finding::at(target, format!("{target} must be the ID of the scale set to scale."))
                .severity(Severity::Warning)
                .help("Use the scale set's ID.")
                .yields_to("unknown-property")
                .yields_to("member-outside-properties")
        },
    );
}

fn check_target<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let target = |setting: Resource<'a>| setting.get("properties.targetResourceUri");
    let Some(set) = setting.stack.target(target(setting)) else { return };
    let mut earlier = setting.stack.of_kind(setting.kind).take_while(|other| *other != setting);
    let rival =
        earlier.find(|other| !other.is_data && setting.stack.target(target(*other)) == Some(set));
    let Some(rival) = rival else { return };
    let is_renamed = !rival.get("name").equals(setting.get("name"));
    out.when(rival.exists() & is_renamed & Truth::PROBABLY, || {
        Finding::at(target(setting), "A scale set can have only one autoscale setting.")
            .related(rival, "This one has the same target.")
            .help("Put all profiles into one setting.")
    });
}

fn check_minutes<'a>(field: Field<'a>, least: f64, most: f64, out: &mut Findings<'a>) {
    let (least, most) = (least * 60.0, most * 60.0);
    let seconds = field.text().map(duration::seconds);
    let is_valid = seconds.is(|seconds| seconds.is_some_and(|it| (least..=most).contains(&it)));
    out.when(field.is_set() & !is_valid & Truth::PROBABLY, || {
        let nearest = seconds.value().flatten().map(|it| duration::spelled(it.clamp(least, most)));
        let [least, most] = [least, most].map(duration::spelled);
        Finding::at(
            field,
            format!("{}, but it must be from `{least}` to `{most}`.", field.stated()),
        )
        .help("Use an ISO 8601 duration in that range.")
        .fix(nearest.map(|it| Fix::review(format!("Use `{it}`")).set(field, it)))
        .yields_on(field, "malformed-argument")
    });
}
