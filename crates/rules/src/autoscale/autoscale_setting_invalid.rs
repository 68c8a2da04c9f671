use super::samples::{WITH_RULES, trigger};
use super::scale_rule::ScaleRule;
use super::setting::{AUTOSCALE, KIND, SCALE_RULE, may_drive_scale_set, profiles};
use crate::duration;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-setting-invalid",
    summary: "An autoscale setting exceeds a limit, or uses a retired option.",
    explanation: "Azure refuses to email the classic subscription administrators, whose roles were \
        retired on 2024-08-31. List the addresses instead.\n\nA scale set has one setting, with at \
        most 20 profiles of 10 rules each. The time grain and the time window are 1 minute to 12 \
        hours. The cooldown is 1 minute to 1 week. Webhooks use HTTPS.",
    sources: &[
        learn!("azure-monitor/autoscale/autoscale-webhook-email"),
        learn!("azure-monitor/autoscale/autoscale-understanding-settings"),
        azurerm!("blob/v4.74.0/website/docs/r/monitor_autoscale_setting.html.markdown"),
    ],
    examples: &[
        Example::fails_on(
            &WITH_RULES,
            r#""properties.notifications.0": { "operation": "Scale", "email":
            { "sendToSubscriptionAdministrator": true,
              "sendToSubscriptionCoAdministrators": true } }"#,
        ),
        Example::fails_on(&WITH_RULES, trigger!(0, r#""timeGrain": "PT10M""#)),
        Example::fails_on(
            &WITH_RULES,
            concat!(trigger!(0, r#""timeWindow": "5m""#), r#", "only": "arm""#),
        ),
        Example::fails_on(&WITH_RULES, r#""properties.targetResourceUri": null, "only": "arm""#),
        Example::passes_on(&WITH_RULES, trigger!(0, r#""timeWindow": "PT12H""#)),
    ],
    ..Rule::error(
        Check::Resource(check).and(&[
            NOTIFICATION
                .always()
                .forbids(any(&[on(ADMINISTRATOR), on(CO_ADMINISTRATORS)]))
                .azure(&["SendEmailsToAdminCoAdminsNotSupported"])
                .says("{it is}, but Azure no longer emails classic administrators.")
                .help("Turn it off, and list the addresses in {.email.customEmails}.")
                .fixes(&[coded(".email", without_administrators)]),
            NOTIFICATION
                .each("properties.notifications[].email.customEmails[]")
                .always()
                .allows(form(".", &ONE_ADDRESS))
                .quietly()
                .says("{it value} is not one email address.")
                .help("Give each address as an item of its own."),
            NOTIFICATION
                .each("properties.notifications[].webhooks[].serviceUri")
                .always()
                .forbids(like(".", "http://*"))
                .says("{it} must use HTTPS.")
                .help("Use an `https://` address.")
                .sample(r#"".": "http://example.com/scaled""#),
            TIMED
                .of(&SAMPLING)
                .allows(all(&[minutes(".", 1.0, 720.0), form(".", &DURATION)]))
                .says("{it is}, but it must be from `PT1M` to `PT12H`."),
            TIMED
                .allows(all(&[minutes(COOLDOWN, 1.0, 10080.0), form(COOLDOWN, &DURATION)]))
                .says("{it is}, but it must be from `PT1M` to `P7D`."),
            TIMED
                .of(&AUTOSCALE)
                .when(&[NOT_AZURERM])
                .allows(all(&[minutes(LOOK_AHEAD, 1.0, 60.0), form(LOOK_AHEAD, &DURATION)]))
                .says("{it is}, but it must be from `PT1M` to `PT1H`.")
                .sample(r#""properties.predictiveAutoscalePolicy.scaleMode": "Disabled""#),
        ]),
    )
};

const NOTIFICATION: Scope = AUTOSCALE
    .each("properties.notifications[]")
    .sample(r#""properties.notifications.0.operation": "Scale""#);
const ADMINISTRATOR: &str = ".email.sendToSubscriptionAdministrator";
const CO_ADMINISTRATORS: &str = ".email.sendToSubscriptionCoAdministrators";
const ONE_ADDRESS: Form = Form {
    name: "one email address",
    fits: |text| text.matches('@').count() == 1,
    good: "ops@example.com",
    bad: "ops@example.com, web@example.com",
};

const SAMPLING: Scope = SCALE_RULE.each(
    "properties.profiles[].rules[].metricTrigger.timeWindow|\
     properties.profiles[].rules[].metricTrigger.timeGrain",
);
const COOLDOWN: &str = ".scaleAction.cooldown";
const LOOK_AHEAD: &str = "properties.predictiveAutoscalePolicy.scaleLookAheadTime";
const TIMED: Row = SCALE_RULE
    .always()
    .help("Use an ISO 8601 duration in that range.")
    .yields_on("it", &["malformed-argument"]);

fn without_administrators<'a>(it: &Subject<'a>, _: Field<'a>) -> Option<Fix<'a>> {
    let flags = [ADMINISTRATOR, CO_ADMINISTRATORS].into_iter().filter_map(|path| it.field(path));
    let fix = Fix::review("Stop emailing the administrators")
        .note("Only the custom addresses are notified.");
    Some(flags.filter(|flag| flag.is_true().holds()).fold(fix, |fix, flag| fix.set(flag, false)))
}

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    check_target_kind(setting, out);
    if !may_drive_scale_set(setting) {
        return;
    }
    check_target(setting, out);
    for rule in profiles(setting).into_iter().flat_map(ScaleRule::all_of) {
        let (grain, window) = (rule.trigger.get("timeGrain"), rule.trigger.get("timeWindow"));
        let seconds = |field: Field<'a>| field.text().look_up(duration::seconds);
        let is_too_short = seconds(grain).zip(seconds(window)).is(|(a, b)| a > b);
        out.when(is_too_short & Truth::PROBABLY, || {
            Finding::stating(grain, format!("which is longer than {window}"))
                .help("The window must hold at least one sample.")
                .fix(Fix::review("Sample every minute").set_here(grain, "PT1M"))
        });
    }
    let rules = profiles(setting).into_iter().map(|profile| (profile.get("rules"), 10));
    // The provider's schema has these limits.
    let lists = rules.chain([(setting.get("properties.profiles"), 20)]);
    for (list, most) in lists.filter(|_| setting.azurerm.is_none()) {
        out.when(list.count().is(|count| count > most) & Truth::PROBABLY, || {
            Finding::at(list, format!("{list} has more than {most} items.")).help("Remove some.")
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
    let fails = (cannot_scale.holds() || lacks.is_sure())
        & setting.get("properties.profiles").is_set().holds();
    out.when(fails, || {
        Finding::at(target, format!("{target} must be the ID of the scale set to scale."))
            .severity(Severity::Warning)
            .help("Use the scale set's ID.")
            .yields_to("unknown-property")
            .yields_to("member-outside-properties")
    });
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
