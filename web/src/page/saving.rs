//! The draft, which carries the texts over a reload.

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsValue;

use super::Page;
use crate::browser::{drafts, extras};
use crate::store::{StoreError, decode_draft, encode_draft};
use crate::workspace::Session;

const NOT_SAVED: &str = "This browser cannot keep a draft of your text, so a reload would \
    lose it. Copy or download it first.";

#[derive(Default)]
pub(crate) struct Saving {
    pub(crate) is_on_device: bool,
    /// The stored draft is being read, and must not be written over.
    is_restoring: bool,
    has_failed: bool,
    pending: Option<Timeout>,
}

impl Page {
    pub(crate) fn keep_on_device(&mut self, keep: bool) {
        self.saving.is_on_device = keep;
        if !keep {
            drafts::remove_from_device();
        }
        self.saving.has_failed = false;
        self.save_draft();
    }

    /// Removes every text from the page and from the browser's storage.
    pub(crate) fn clear(&mut self) {
        self.session = Session::default();
        self.start_over();
        self.saving = Saving::default();
        drafts::remove_from_tab();
        drafts::remove_from_device();
        self.say("Cleared the text and its draft.".to_owned(), None);
    }

    /// Reloads into the new release, unless that would lose text.
    pub(crate) fn accept_release(&mut self) {
        self.saving.has_failed = false;
        self.save_draft();
        if let Some(accept) = self.release.take_if(|_| !self.saving.has_failed) {
            let _ = accept.call0(&JsValue::NULL);
        }
    }

    pub(super) fn restore_draft(&mut self) {
        self.saving.is_on_device = drafts::is_on_device();
        let Some(draft) = drafts::load() else { return };
        self.saving.is_restoring = true;
        self.spawn(async move { decode_draft(&draft).await }, Self::restored);
    }

    fn restored(&mut self, draft: Result<Session, StoreError>) {
        // The user may have cleared the draft in the meantime.
        if !std::mem::take(&mut self.saving.is_restoring) {
            return;
        }
        let problem = match draft {
            Ok(session) => {
                self.session.resume(session);
                self.forget_report();
                self.focus_if_blank();
                return self.check_again();
            }
            Err(StoreError::Newer) => {
                "Your draft is from a newer release. Reload to get that release."
            }
            Err(_) => "Your draft is damaged, and was not opened.",
        };
        self.problem = Some(problem.to_owned());
        self.focus_if_blank();
    }

    /// Compressing takes time, so a large text waits for a long pause or for the page to be left.
    pub(super) fn save_draft_soon(&mut self) {
        if !self.is_embedded {
            let milliseconds = 400 + (self.workspace().size() / 1000) as u32;
            self.saving.pending = Some(self.later(milliseconds, Self::save_pending_draft));
        }
    }

    pub(super) fn save_pending_draft(&mut self) {
        if self.saving.pending.is_some() {
            // Another tab may have cleared the device's draft, which this must not bring back.
            self.saving.is_on_device = drafts::is_on_device();
            self.save_draft();
        }
    }

    fn save_draft(&mut self) {
        let had_failed = self.saving.has_failed;
        self.write_draft();
        if self.saving.has_failed && !had_failed {
            // A draft that is too large may fit once it can be compressed.
            self.spawn(extras::load(), |page, _| page.save_draft_or_say_so());
        }
    }

    fn save_draft_or_say_so(&mut self) {
        if self.saving.has_failed {
            self.write_draft();
        }
        if self.saving.has_failed {
            self.problem = Some(NOT_SAVED.to_owned());
        }
    }

    fn write_draft(&mut self) {
        if self.saving.is_restoring {
            return self.save_draft_soon();
        }
        self.saving.pending = None;
        let is_saved = encode_draft(&self.session)
            .is_ok_and(|draft| drafts::save(&draft, self.saving.is_on_device));
        let has_text = self.session.workspaces().any(|workspace| workspace.size() > 0);
        self.saving.has_failed = !is_saved && has_text;
    }
}
