use std::rc::Rc;

use vmsslint_api::{File, Level};
use vmsslint_web::state::{Action, Effect, LARGE, Settings, Timer};
use vmsslint_web::workspace::Pane;

use crate::driver::{Driver, opening};
use crate::{ERROR, HEALTHY, ROLLING, RULE};

fn checks(page: &Driver) -> usize {
    page.count(|effect| matches!(effect, Effect::Check { .. }))
}

#[test]
fn a_paste_opens_its_most_severe_finding_with_the_diff_and_the_rule() {
    let page = Driver::with(ROLLING);
    let open = page.state.open_finding().unwrap();
    assert_eq!(page.state.checking.findings()[open].rule, RULE);
    assert!(page.state.list.diffs.as_ref().unwrap().as_ref().is_ok_and(|it| it.len() == 1));
    assert!(page.state.reference.rule(RULE).is_some());
    assert_eq!(page.count(|effect| matches!(effect, Effect::Reveal(..))), 1);
}

#[test]
fn a_large_text_asks_for_no_diff_until_a_finding_is_opened() {
    let mut page = Driver::with(&format!("{ROLLING}#{}", "x".repeat(LARGE)));
    assert!(page.has_finding(RULE) && page.state.list.diffs.is_none());
    page.act(Action::OpenFinding(0));
    assert!(page.state.list.diffs.is_some());
}

#[test]
fn typing_is_checked_once_after_the_pause_and_scrolls_nowhere() {
    let mut page = Driver::with(ROLLING);
    page.effects.clear();
    for end in ["#", "#a", "#ab"] {
        page.edit(&format!("{ROLLING}{end}"), false);
    }
    assert!(!page.state.checking.is_fresh());
    assert_eq!(checks(&page), 0);
    page.settle();
    assert!(page.state.checking.is_fresh());
    assert_eq!(checks(&page), 1);
    assert_eq!(page.count(|effect| matches!(effect, Effect::Reveal(..) | Effect::Focus(..))), 0);
}

#[test]
fn slow_checks_do_not_queue_up_and_the_last_text_is_checked() {
    let mut page = Driver::with("");
    page.effects.clear();
    for text in ["# One.", "# Two.", ROLLING] {
        page.edit(text, true);
        page.fire(Timer::Check);
    }
    assert_eq!(checks(&page), 1);
    page.answer();
    assert_eq!(checks(&page), 2);
    assert!(page.state.checking.is_fresh() && page.has_finding(RULE));
}

#[test]
fn a_failed_check_drops_the_old_report_and_can_be_tried_again() {
    let mut page = Driver::with(ROLLING);
    let request = Rc::new(page.state.request());
    page.send(Action::Checked { request, report: Err("trapped".to_owned()) });
    assert!(page.state.checking.report.is_none() && !page.state.checking.is_fresh());
    assert_eq!(page.state.checking.failure.as_deref(), Some("trapped"));
    page.act(Action::CheckAgain);
    assert!(page.has_finding(RULE) && page.state.checking.failure.is_none());
}

#[test]
fn an_embed_checks_only_text_and_new_options_and_saves_no_draft() {
    let mut embed = Driver::default();
    embed.act(Action::StartEmbed { files: Vec::new(), link: String::new() });
    assert_eq!(checks(&embed), 0);
    embed.act(Action::SetFiles(vec![File::new("main.tf", ROLLING)]));
    assert!(embed.has_finding(RULE));

    let mut settings = Settings { theme: "dark".to_owned(), ..Settings::default() };
    embed.act(Action::Configure(settings.clone()));
    assert_eq!(checks(&embed), 1);
    settings.options.rules.insert(RULE.to_owned(), Level::Off);
    embed.act(Action::Configure(settings));
    assert!(!embed.has_finding(RULE));
    assert_eq!(embed.storage.tab, None);
}

#[test]
fn the_verdict_is_green_only_when_nothing_is_left_open() {
    assert_eq!(Driver::with(HEALTHY).verdict().headline, "No problems found");
    let unknown = HEALTHY.replace("\"Manual\"", "var.mode") + "variable \"mode\" {}\n";
    for text in [unknown, format!("{ERROR}{HEALTHY}")] {
        let verdict = Driver::with(&text).verdict();
        assert!(verdict.tone == "advice" && verdict.headline != "No problems found", "{text}");
    }
}

#[test]
fn one_pasted_state_is_compared_with_the_root_that_has_its_name() {
    let compared = |before: &str| {
        let mut page = Driver::with("");
        let prod = HEALTHY.replace("vmss-shop", "vmss-prod");
        page.open_folder(&[("dev/main.tf", HEALTHY), ("prod/main.tf", &prod)]);
        page.act(Action::SetComparing(true));
        page.act(opening(
            Pane::Before,
            &[("state.tf", &HEALTHY.replace("vmss-shop", before))],
            false,
        ));
        page.report().clone()
    };
    let updates = compared("vmss-prod").updates.unwrap();
    let unchanged = updates.iter().filter(|it| it.changes.is_empty());
    assert!(unchanged.map(|it| it.root.as_deref()).eq([Some("prod/")]));
    assert!(compared("vmss-other").notices.concat().contains("all count as new"));
}

#[test]
fn a_subnet_password_or_region_that_is_passed_in_leaves_nothing_open() {
    let (resource, _) = HEALTHY.split_once("variable").unwrap();
    let undecided = |text: &str| {
        let page = Driver::with(text);
        page.report().undecided.iter().map(|it| it.rule.clone()).collect::<Vec<_>>()
    };
    let with_subnet =
        |value| resource.replace("var.subnet_id", value) + "variable \"subnet_id\" {}\n";
    for value in ["var.subnet_id", "var.other", "var.subnets[0]", "local.id", "module.net.id"] {
        let verdict = Driver::with(&with_subnet(value)).verdict();
        assert_eq!(verdict.headline, "No problems found", "{value}");
    }
    assert_eq!(undecided(&with_subnet("var.on ? var.subnet_id : null")), ["subnet-missing"]);
    assert!(Driver::with(&with_subnet("null")).has_finding("subnet-missing"));

    let mut template: serde_json::Value =
        serde_json::from_str(include_str!("../../examples/rolling.json")).unwrap();
    template["parameters"]["network"] = serde_json::json!({ "type": "object" });
    let template = template.to_string().replace("('subnetId')", "('network').subnetId");
    assert!(template.contains("('network')") && template.contains("resourceGroup().location"));
    assert_eq!(undecided(&template), [""; 0]);

    let (start, rest) = resource.split_once("admin_ssh_key {").unwrap();
    let password = "admin_password = var.password\n  disable_password_authentication = false";
    assert!(undecided(&[start, password, rest.split_once('}').unwrap().1].concat()).is_empty());

    // A probe is often optional, so its input may well be null.
    let probed =
        ROLLING.replacen("  upgrade_mode", "  health_probe_id = var.id\n  upgrade_mode", 1);
    assert_eq!(undecided(&probed), [RULE]);
}

#[test]
fn the_verdict_is_not_green_with_nothing_switched_on_or_nothing_compared() {
    let off = Driver::with(&HEALTHY.replacen("  sku ", "  count = 0\n  sku ", 1));
    assert_eq!(off.verdict().headline, "No scale set is switched on");
    let mut page = Driver::with(HEALTHY);
    page.act(Action::SetComparing(true));
    assert_eq!(page.verdict().headline, "Nothing to compare with yet");
    page.act(Action::CopyToBefore);
    assert_eq!(page.verdict().tone, "good");
}

#[test]
fn the_summary_does_not_show_a_sensitive_limit_of_autoscale() {
    let text = include_str!("../../examples/flexible.tf").replace("= 30", "= var.most")
        + "variable \"most\" {\n  default = 777\n  sensitive = true\n}\n";
    let page = Driver::with(&text);
    let summary = &page.report().scale_sets[0].overviews[0].summary;
    let capacity = summary.iter().find(|it| it.name == "Capacity").unwrap();
    assert_eq!(capacity.value.as_deref(), Some("a sensitive value"));
}
