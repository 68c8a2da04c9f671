use vmsslint_web::state::{Action, Effect, Release};

use crate::driver::{Driver, Storage};

fn reloads(page: &Driver) -> usize {
    page.count(|effect| matches!(effect, Effect::ReloadIntoRelease))
}

#[test]
fn a_reload_keeps_the_last_key_and_leaves_nothing_on_the_device() {
    let mut page = Driver::with("# Mine");
    page.edit("# Mine.", false);
    let page = page.reloaded();
    assert_eq!(page.text(), "# Mine.");
    assert_eq!(page.storage.device, None);
}

#[test]
fn the_device_keeps_the_draft_only_while_the_user_wants_that() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::KeepOnDevice(true));
    let mut page = Driver::open("", Storage { tab: None, ..page.storage });
    assert_eq!(page.text(), "# Mine.");
    page.act(Action::KeepOnDevice(false));
    assert!(page.storage.device.is_none() && page.storage.tab.is_some());
}

#[test]
fn a_draft_that_another_tab_cleared_stays_off_the_device() {
    let mut page = Driver::with("# Mine");
    page.act(Action::KeepOnDevice(true));
    page.storage.device = None;
    page.edit("# Mine.", false);
    page.settle();
    assert!(page.storage.device.is_none() && !page.state.saving.is_on_device);
}

#[test]
fn clearing_leaves_no_draft_even_if_one_was_due() {
    let mut page = Driver::with("# Mine");
    page.act(Action::KeepOnDevice(true));
    page.edit("# Mine.", false);
    page.act(Action::Clear);
    let Storage { tab, device, .. } = page.reloaded().storage;
    assert_eq!((tab, device), (None, None));
}

#[test]
fn a_draft_that_cannot_be_read_is_reported_and_left_in_place() {
    for (draft, problem) in [("2.AAAA", "newer version"), ("1.AAAA", "damaged")] {
        let page = Driver::open("", Storage { tab: Some(draft.to_owned()), ..Storage::default() });
        assert!(page.state.problem.as_ref().unwrap().contains(problem));
        assert_eq!(page.reloaded().storage.tab.as_deref(), Some(draft));
    }
}

#[test]
fn a_full_storage_is_reported_once() {
    let mut page = Driver::with("# Mine");
    page.storage.is_full = true;
    for (text, is_reported) in [("# Mine.", true), ("# Mine..", false)] {
        page.edit(text, false);
        page.settle();
        assert_eq!(page.state.problem.is_some(), is_reported);
        page.act(Action::DismissProblem);
    }
}

#[test]
fn a_new_release_is_loaded_only_once_the_draft_is_saved() {
    let mut page = Driver::with("# Mine.");
    page.storage.is_full = true;
    page.act(Action::OfferRelease);
    page.act(Action::AcceptRelease);
    assert_eq!((reloads(&page), page.state.saving.release), (0, Some(Release::Offered)));
    page.storage.is_full = false;
    page.act(Action::AcceptRelease);
    assert_eq!(reloads(&page), 1);
}
