use vmsslint_api::File;
use vmsslint_web::state::{Action, Effect, Release};
use vmsslint_web::store::{decode_draft, encode_link};
use vmsslint_web::workspace::Workspace;

use crate::driver::{Driver, Storage};
use crate::{PASSWORD, ROLLING, with_password};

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

/// A tab that was open, with Keep off, before another kept its draft.
fn second_tab(text: &str) -> Driver {
    let (mut first, mut second) = (Driver::with("# Kept."), Driver::with(text));
    first.act(Action::KeepOnDevice(true));
    second.storage.device = first.storage.device;
    second
}

fn kept_text(page: &Driver) -> String {
    Driver::open("", Storage { tab: None, ..page.storage.clone() }).text().to_owned()
}

#[test]
fn a_tab_with_keep_off_leaves_the_device_alone_also_after_a_reload() {
    let mut page = second_tab("# Other");
    for _ in 0..2 {
        page.paste(&format!("{}.", page.text()));
        assert!(!page.state.saving.is_on_device && page.state.problem.is_none());
        assert_eq!(kept_text(&page), "# Kept.");
        page = page.reloaded();
    }
}

#[test]
fn keeping_a_second_draft_sets_the_first_aside() {
    let mut page = second_tab("# Other.");
    page.act(Action::KeepOnDevice(true));
    assert_eq!(kept_text(&page), "# Other.");
    let mut page = page.reloaded();
    assert!(page.state.saving.is_on_device);
    page.act(Action::GoBack);
    assert_eq!(page.text(), "# Kept.");
}

#[test]
fn a_tab_is_told_at_once_that_its_draft_is_gone() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::KeepOnDevice(true));
    page.send(Action::DeviceRead(None));
    assert!(!page.state.saving.is_on_device);
    assert!(page.state.problem.unwrap().contains("no longer kept"));
}

#[test]
fn a_deleted_secret_stays_off_the_device_and_the_changes_outlast_a_reload() {
    let mut page = Driver::with(&with_password());
    page.edit(ROLLING, false);
    page.act(Action::KeepOnDevice(true));
    let kept = decode_draft(page.storage.device.as_ref().unwrap()).unwrap();
    assert_eq!(&*kept.current.after.active().original, ROLLING);
    let page = page.reloaded();
    assert!(page.state.workspace().after.active().original.contains(PASSWORD));
    assert!(page.state.saving.is_on_device);
}

#[test]
fn a_draft_of_a_later_format_is_never_written_over() {
    let newer = Some("2.AAAA".to_owned());
    for tab in [None, newer.clone()] {
        let storage = Storage { tab: tab.clone(), device: newer.clone(), is_full: false };
        let mut page = Driver::open("", storage);
        page.paste("# Typed.");
        page.act(Action::KeepOnDevice(true));
        assert!(!page.state.saving.is_on_device && page.storage.device == newer);
        assert_eq!(page.storage.tab == newer, tab.is_some());
    }
}

#[test]
fn before_is_on_the_device_only_while_it_is_in_view() {
    let is_stored = |page: &Driver| {
        let kept = decode_draft(page.storage.device.as_ref().unwrap()).unwrap();
        kept.current.documents().any(|it| it.text.contains(PASSWORD))
    };
    let mut page = Driver::with(&with_password());
    for action in [Action::SetComparing(true), Action::CopyToBefore, Action::KeepOnDevice(true)] {
        page.act(action);
    }
    page.paste(ROLLING);
    assert!(is_stored(&page));
    page.act(Action::SetComparing(false));
    assert!(!is_stored(&page));
    let page = page.reloaded();
    assert!(page.state.saving.is_on_device && !page.state.workspace().before.is_blank());
}

fn device_has(page: &Driver, text: &str) -> bool {
    let kept = decode_draft(page.storage.device.as_ref().unwrap()).unwrap();
    let mut documents = kept.workspaces().flat_map(Workspace::documents);
    documents.any(|it| it.text.contains(text) || it.original.contains(text))
}

fn try_example(page: &mut Driver) {
    page.act(Action::Visit(Workspace::borrow(&[File::new("main.tf", "# Example.")], &[])));
}

#[test]
fn a_text_that_gave_way_to_another_is_not_on_the_device() {
    let ways: [fn(&mut Driver); 4] = [
        |page| page.open_files(&[("main.tf", ROLLING)]),
        |page| {
            try_example(page);
            page.open_files(&[("other.tf", ROLLING)]);
        },
        |page| {
            try_example(page);
            page.paste(ROLLING);
        },
        |page| {
            page.act(Action::Visit(Workspace::default()));
            page.paste(ROLLING);
        },
    ];
    for (replace, keeps_first) in ways.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut page = Driver::with("");
        page.open_files(&[("main.tf", &with_password())]);
        page.act(Action::KeepOnDevice(keeps_first));
        replace(&mut page);
        if !keeps_first {
            page.act(Action::KeepOnDevice(true));
        }
        assert!(device_has(&page, "upgrade_mode") && !device_has(&page, PASSWORD));

        let mut page = page.reloaded();
        page.act(Action::SetPractice(true));
        assert!(page.state.saving.is_on_device && !device_has(&page, PASSWORD));
        page.act(Action::GoBack);
        assert!(page.text().contains(PASSWORD) && device_has(&page, PASSWORD));
    }
}

#[test]
fn a_text_that_was_set_aside_before_keeping_began_is_not_on_the_device() {
    let mut page = Driver::with(&with_password());
    try_example(&mut page);
    page.act(Action::KeepOnDevice(true));
    assert!(!device_has(&page, PASSWORD));
}

#[test]
fn a_look_at_a_link_or_an_example_does_not_cost_the_kept_draft() {
    let mut page = Driver::with("# Mine.");
    page.act(Action::KeepOnDevice(true));
    let link = encode_link(Driver::with("# Theirs.").state.workspace()).unwrap();
    for fragment in [&*link, ""] {
        page = Driver::open(fragment, Storage { tab: None, ..page.storage });
        try_example(&mut page);
        assert!(device_has(&page, "# Mine."));
    }
    while !page.state.session.shelf.is_empty() {
        page.act(Action::DiscardEarlier);
    }
    assert!(!device_has(&page, "# Mine."));
}
