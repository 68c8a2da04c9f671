use vmsslint_api::Target;
use vmsslint_web::state::{Action, Dialog, Effect, Settings, Timer};

use crate::driver::Driver;
use crate::{PASSWORD, ROLLING, RULE, with_password};

fn replacements(page: &Driver) -> usize {
    page.count(|effect| matches!(effect, Effect::ReplaceTexts(_)))
}

#[test]
fn a_fix_changes_the_text_and_offers_to_undo_that_for_a_while() {
    let mut page = Driver::with(ROLLING);
    page.act(Action::Apply(page.fix_for(RULE)));
    assert!(page.text() != ROLLING && !page.has_finding(RULE));
    assert!(page.state.toast.as_ref().unwrap().undo.is_some());
    page.fire(Timer::Toast);
    assert!(page.state.toast.is_none());
}

#[test]
fn a_fix_from_an_outdated_report_is_not_applied() {
    let mut page = Driver::with(ROLLING);
    let typed = format!("# A new line.\n{ROLLING}");
    let fix = page.fix_for(RULE);
    page.edit(&typed, false);
    // Once before the new text is checked, and once after.
    for _ in 0..2 {
        page.act(Action::Apply(fix.clone()));
        assert_eq!(page.text(), typed);
    }
}

#[test]
fn what_is_typed_while_the_engine_works_is_not_overwritten() {
    let mut page = Driver::with(ROLLING);
    page.send(Action::Apply(page.fix_for(RULE)));
    let typed = format!("{ROLLING}# Typed.");
    page.edit(&typed, false);
    page.settle();
    assert_eq!((page.text(), replacements(&page)), (&*typed, 0));
    assert!(page.state.toast.unwrap().text.contains("nothing was done"));
}

#[test]
fn a_double_click_applies_a_fix_once_and_keeps_its_undo() {
    let mut page = Driver::with(ROLLING);
    page.send(Action::Apply(page.fix_for(RULE)));
    page.act(Action::Apply(page.fix_for(RULE)));
    assert_eq!(replacements(&page), 1);
    assert!(page.state.toast.unwrap().undo.is_some());
}

#[test]
fn the_diff_of_the_users_changes_masks_secrets() {
    let mut page = Driver::with(&with_password());
    page.edit(&with_password().replace("Horse", "Mule"), false);
    page.act(Action::ShowChanges);
    let Some(Dialog::Changes(Some(diffs))) = &page.state.dialog else { panic!("no diff") };
    let lines: Vec<_> = diffs[0].rows.iter().map(|row| row.text.as_str()).collect();
    assert_eq!(lines.iter().filter(|line| line.contains("<redacted>")).count(), 2);
    assert!(!lines.concat().contains(&PASSWORD[..7]));
}

#[test]
fn the_rewrite_dialog_shows_the_target_that_was_chosen_last() {
    let mut page = Driver::with(ROLLING);
    let scale_set = page.state.checking.report.as_ref().unwrap().scale_sets[0].name.clone();
    for target in [Target::Flexible, Target::Azapi] {
        page.send(Action::ShowRewrite { scale_set: scale_set.clone(), target });
    }
    page.settle();
    let Some(Dialog::Rewrite(shown)) = &page.state.dialog else { panic!("no dialog") };
    let expected = vmsslint_core::migrate(&page.state.request(), Target::Azapi).rewrites;
    assert_eq!(shown.result.as_ref().unwrap().0, expected[0]);
}

#[test]
fn an_answer_is_saved_as_a_comment_even_if_the_host_gave_another() {
    let text = include_str!("../../examples/old-provider.tf")
        .replace("azurerm_image", "azurerm_shared_image");
    let mut page = Driver::with(&text);
    let question = page.state.checking.findings().iter().find_map(|it| it.question.clone());
    let (key, answer) = (question.unwrap().key, "specialized".to_owned());
    let mut settings = Settings::default();
    settings.options.assume.insert(key.clone(), "generalized".to_owned());
    page.act(Action::Configure(settings));

    page.act(Action::Answer { key: key.clone(), answer: Some(answer.clone()) });
    page.act(Action::RecordAnswer { key, answer });
    let comment = page.text().lines().find(|line| line.contains("vmsslint-assume:")).unwrap();
    assert!(comment.ends_with("specialized"), "{comment}");
    assert_eq!(page.state.workspace().choices.answers, []);
}
