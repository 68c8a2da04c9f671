use vmsslint_web::history::Direction;
use vmsslint_web::listing::Filter;
use vmsslint_web::state::{Action, Effect};

use crate::driver::Driver;
use crate::{ERROR, ROLLING, RULE};

#[test]
fn rules_are_found_by_a_setting_in_any_spelling_and_by_a_whole_error() {
    let mut page = Driver::with("");
    page.act(Action::ShowReference);
    for (query, rule) in [
        ("custom_data", "custom-data-not-base64"),
        ("customData", "custom-data-not-base64"),
        ("diskSizeGB", "disk-change-drops-image-reference"),
        (ERROR, "specialized-image-with-os-profile"),
    ] {
        page.act(Action::SearchRules(query.to_owned()));
        let found: Vec<_> = page.state.reference.found().iter().map(|it| &*it.name).collect();
        assert!(found.contains(&rule) && !found.contains(&RULE), "{query}: {found:?}");
    }
}

#[test]
fn the_rules_have_an_entry_in_the_browsers_history() {
    let mut page = Driver::with(ROLLING);
    page.act(Action::ShowRule(RULE.to_owned()));
    page.act(Action::Navigated { shows_rules: false });
    assert!(!page.state.reference.is_shown);
    assert_eq!(page.count(|effect| matches!(effect, Effect::PushView)), 1);
}

#[test]
fn keys_lead_to_a_finding_behind_a_filter_and_apply_its_fix() {
    let mut page = Driver::with("");
    page.open_folder(&[("a/main.tf", ROLLING), ("b/main.tf", ROLLING)]);
    page.act(Action::SetFilter(Filter { query: "a/main".to_owned(), ..Filter::default() }));
    let is_there = |page: &Driver| {
        let open = &page.report().findings[page.state.open_finding().unwrap()];
        open.rule == RULE && open.file == "b/main.tf"
    };
    assert!((0..page.report().findings.len()).any(|_| {
        page.act(Action::StepToFinding(Direction::Forward));
        is_there(&page)
    }));
    assert!(page.state.list.filter == Filter::default());
    page.act(Action::ApplyShownFix);
    let left = page.report().findings.iter().filter(|it| it.rule == RULE);
    assert!(left.map(|it| &it.file).eq(["a/main.tf"]));
}
