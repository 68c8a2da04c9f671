use vmsslint_api::File;
use vmsslint_web::document::PASTE;
use vmsslint_web::examples::PROBLEMS;
use vmsslint_web::stand_in::Style;
use vmsslint_web::state::{Action, Dialog, Effect};
use vmsslint_web::workspace::Workspace;

use crate::driver::{ADDRESS, Driver, Storage};
use crate::{HEALTHY, PASSWORD, RULE, with_password};

/// The fragment of the link that the dialog shows.
fn fragment(page: &Driver) -> Option<String> {
    let Some(Dialog::Share(Some(sharing))) = &page.state.dialog else { return None };
    Some(sharing.link().as_ref().unwrap().strip_prefix(ADDRESS).unwrap().to_owned())
}

fn shared_text(page: &Driver) -> String {
    Driver::open(&fragment(page).unwrap(), Storage::default()).text().to_owned()
}

#[test]
fn a_link_has_the_secrets_only_on_request() {
    let mut page = Driver::with(&with_password());
    page.act(Action::Share);
    assert_eq!(shared_text(&page), with_password().replace(PASSWORD, "<redacted>"));
    page.act(Action::IncludeSecrets(true));
    assert_eq!(shared_text(&page), with_password());
}

#[test]
fn there_is_no_link_until_the_secrets_are_known() {
    let mut page = Driver::with(&with_password());
    page.send(Action::Share);
    page.send(Action::IncludeSecrets(false));
    assert_eq!(fragment(&page), None);
    let revision = page.state.checking.revision;
    page.send(Action::JobDone { revision, result: Err("trapped".to_owned()) });
    assert!(page.state.dialog.is_none() && page.state.problem.is_some());
}

/// Undo can change the text while the dialog is open.
#[test]
fn no_link_is_made_with_the_places_of_an_earlier_texts_secrets() {
    let mut page = Driver::with(&with_password());
    page.act(Action::Share);
    page.edit(&format!("# A new line.\n{}", with_password()), false);
    page.act(Action::IncludeSecrets(false));
    assert_eq!(fragment(&page), None);
}

#[test]
fn a_link_keeps_the_draft_and_leaves_the_address() {
    let mut sender = Driver::with("# Theirs.");
    sender.act(Action::Share);
    let page = Driver::open(&fragment(&sender).unwrap(), Driver::with("# Mine.").storage);
    assert_eq!(page.count(|effect| matches!(effect, Effect::DropFragment)), 1);
    let mut page = page.reloaded();
    assert_eq!(page.text(), "# Theirs.");
    page.act(Action::GoBack);
    assert_eq!(page.text(), "# Mine.");
}

#[test]
fn a_damaged_link_changes_nothing() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::FollowFragment("#share=1.AAAA".to_owned()));
    assert_eq!(page.text(), "# Mine.");
    assert!(page.state.problem.unwrap().contains("is damaged"));
}

#[test]
fn a_link_to_a_rule_opens_its_entry_and_leaves_the_focus_to_it() {
    let page = Driver::open(&format!("#rule={RULE}"), Storage::default());
    let reference = &page.state.reference;
    assert!(reference.is_shown && reference.is_linked && reference.rule(RULE).is_some());
    assert_eq!(reference.open.as_deref(), Some(RULE));
    assert_eq!(page.count(|effect| matches!(effect, Effect::Focus(..))), 0);
}

/// The page of whoever opens the link, and the style of its stand-ins.
fn received(page: &mut Driver) -> (Driver, Style) {
    page.act(Action::Share);
    let Some(Dialog::Share(Some(sharing))) = &page.state.dialog else { panic!("no link") };
    (Driver::open(&fragment(page).unwrap(), Storage::default()), sharing.style)
}

fn said(page: &Driver) -> (Vec<&str>, Vec<&str>) {
    let updates = page.report().updates.iter().flatten();
    let rules = page.report().findings.iter().map(|it| it.rule.as_str());
    (rules.collect(), updates.flat_map(|it| &it.changes).map(|it| it.effect.label()).collect())
}

#[test]
fn each_example_gives_its_reader_the_same_results() {
    for sample in PROBLEMS.iter().flat_map(|problem| problem.samples) {
        let text = std::fs::read_to_string(format!("examples/{}", sample.file)).unwrap();
        let mut page = Driver::with("");
        page.act(Action::ExampleLoaded(sample, Ok(text)));
        let (reader, style) = received(&mut page);
        assert_eq!(said(&reader), said(&page), "{}", sample.file);
        assert!(style != Style::Withheld && !reader.text().contains("[nginx"), "{}", sample.file);
    }
}

#[test]
fn a_changed_password_and_a_weak_one_stay_so() {
    let with = |password: &str| {
        let lines = format!(
            "  admin_password = \"{password}\"\n  disable_password_authentication = false\n  sku "
        );
        [File::new(PASTE, HEALTHY.replacen("  sku ", &lines, 1))]
    };
    for new in ["An0ther-Horse-Battery!", "hunterhunter"] {
        let mut page = Driver::with("");
        page.act(Action::Visit(Workspace::borrow(&with(new), &with(PASSWORD))));
        let (reader, style) = received(&mut page);
        assert!(!said(&page).1.is_empty() && style == Style::Alike);
        assert_eq!(said(&reader), said(&page));
        let request = reader.state.request();
        assert!(!request.files[0].text.contains(new) && !request.before[0].text.contains(PASSWORD));
    }
}

#[test]
fn both_are_told_when_no_stand_in_keeps_the_findings() {
    let mut page = Driver::with(&HEALTHY.replace("nginx", &"nginx, ".repeat(12_000)));
    let (reader, style) = received(&mut page);
    assert_ne!(said(&reader), said(&page));
    assert!(style == Style::Withheld && reader.verdict().lacks_secrets);
    assert_ne!(reader.verdict().tone, "good");
}
