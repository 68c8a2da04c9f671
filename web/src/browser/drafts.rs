//! Where the draft is kept: with the tab, and on the device if the user asks for that.
//!
//! Any of this can be refused, as in a sandboxed frame or when the quota is spent.

use gloo::utils::window;
use web_sys::Storage;

const KEY: &str = "vmsslint.draft";

pub(crate) fn in_tab() -> Option<String> {
    read(tab())
}

pub(crate) fn on_device() -> Option<String> {
    read(device())
}

/// Whether each draft that is given was saved.
pub(crate) fn save(for_tab: Option<&str>, for_device: Option<&str>) -> bool {
    let write = |storage: Option<Storage>, draft: Option<&str>| {
        draft.is_none_or(|draft| storage.is_some_and(|it| it.set_item(KEY, draft).is_ok()))
    };
    write(tab(), for_tab) & write(device(), for_device)
}

pub(crate) fn remove_from_tab() {
    remove(tab());
}

pub(crate) fn remove_from_device() {
    remove(device());
}

fn remove(storage: Option<Storage>) {
    if let Some(storage) = storage {
        // A storage that refuses this has never held a draft.
        let _ = storage.remove_item(KEY);
    }
}

fn read(storage: Option<Storage>) -> Option<String> {
    storage?.get_item(KEY).ok()?
}

fn tab() -> Option<Storage> {
    window().session_storage().ok()?
}

fn device() -> Option<Storage> {
    window().local_storage().ok()?
}
