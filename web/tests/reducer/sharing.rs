use vmsslint_web::state::{Action, Dialog, Effect};

use crate::driver::{ADDRESS, Driver, Storage};
use crate::{PASSWORD, RULE, with_password};

/// The fragment of the link that the dialog shows.
fn fragment(page: &Driver) -> Option<String> {
    let Some(Dialog::Share(sharing)) = &page.state.dialog else { return None };
    Some(sharing.link.clone()?.unwrap().strip_prefix(ADDRESS).unwrap().to_owned())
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

/// The toast's Undo button can change the text while the dialog is open.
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
