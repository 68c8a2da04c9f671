use vmsslint_api::Target;
use vmsslint_web::job::Listed;
use vmsslint_web::state::{Action, Dialog, Effect, Settings, Timer};

use crate::driver::Driver;
use crate::{HEALTHY, PASSWORD, ROLLING, RULE, with_password};

fn replacements(page: &Driver) -> usize {
    page.count(|effect| matches!(effect, Effect::ReplaceTexts(_)))
}

#[test]
fn a_fix_can_be_undone_after_its_toast_is_gone() {
    let mut page = Driver::with(ROLLING);
    page.act(Action::Apply(page.fix_for(RULE)));
    assert!(page.text() != ROLLING && !page.has_finding(RULE));
    page.fire(Timer::Toast);
    page.act(Action::Undo);
    assert!(page.text() == ROLLING && page.has_finding(RULE));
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
    assert!(page.state.toast.unwrap().contains("nothing was done"));
}

#[test]
fn a_second_click_does_nothing_even_if_the_next_fix_is_ready() {
    let mut page = Driver::with("");
    page.open_folder(&[("a/main.tf", ROLLING), ("b/main.tf", ROLLING)]);
    for _ in 0..2 {
        page.send(Action::Apply(page.fix_for(RULE)));
        page.answer();
    }
    assert!(replacements(&page) == 1 && !page.state.takes_fixes());
    page.settle();
    page.act(Action::Apply(page.fix_for(RULE)));
    assert!(!page.has_finding(RULE));
}

fn listed(page: &Driver, index: usize) -> Listed {
    let scale_set = &page.report().scale_sets[index];
    Listed { name: scale_set.name.clone(), file: scale_set.file.clone() }
}

#[test]
fn the_chosen_scale_set_is_rewritten_whatever_shares_its_address_or_its_block() {
    let call = |name| format!("module \"{name}\" {{\n  source = \"./m\"\n}}\n");
    let calls = call("a") + &call("b");
    for files in [
        [("dev/main.tf", HEALTHY), ("prod/main.tf", HEALTHY)],
        [("main.tf", &calls), ("m/main.tf", HEALTHY)],
    ] {
        let mut page = Driver::with("");
        page.open_folder(&files);
        page.act(Action::ShowRewrite { scale_set: listed(&page, 1), target: Target::Flexible });
        let Some(Dialog::Rewrite(shown)) = &page.state.dialog else { panic!("no dialog") };
        let fix = shown.result.clone().unwrap().0.fix.unwrap();
        assert!(fix.edits.iter().all(|edit| edit.file == files[1].0));
    }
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
    let scale_set = listed(&page, 0);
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
