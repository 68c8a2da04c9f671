//! The draft, which keeps the texts over a reload.

use super::{Effect, State, Timer};
use crate::store::{StoreError, decode_draft, encode_draft};
use crate::workspace::Session;

const NOT_SAVED: &str = "This browser cannot keep a draft of your text, so a reload would \
    lose it. Copy or download it first.";

const NEWER: &str = "Your draft is from a newer version of vmsslint. Reload to get that version.";

const DAMAGED: &str = "Your draft is damaged, and could not be opened.";

#[derive(Clone, Default)]
pub struct Saving {
    pub is_on_device: bool,
    /// A new release of the page, which a reload would bring.
    pub release: Option<Release>,
    is_pending: bool,
    /// The user was told of the failure, and is not told again on each key.
    has_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Offered,
    /// The page reloads as soon as the draft is saved.
    Accepted,
}

impl State {
    pub(super) fn restore_draft(&mut self, draft: &str) {
        match decode_draft(draft) {
            Ok(session) => self.session = session,
            Err(StoreError::Newer) => self.problem = Some(NEWER.to_owned()),
            Err(_) => self.problem = Some(DAMAGED.to_owned()),
        }
    }

    pub(super) fn keep_on_device(&mut self, keep: bool) {
        self.saving.is_on_device = keep;
        self.saving.has_failed = false;
        if !keep {
            self.emit(Effect::RemoveDraftFromDevice);
        }
        self.save_draft(keep);
    }

    /// Removes every text from the page and from the browser's storage.
    pub(super) fn clear(&mut self) {
        self.session = Session::default();
        self.start_over();
        self.saving = Saving { release: self.saving.release, ..Saving::default() };
        self.effects.extend([Effect::RemoveDraftFromTab, Effect::RemoveDraftFromDevice]);
        self.say("Cleared the text and its draft.".to_owned(), None);
    }

    pub(super) fn accept_release(&mut self) {
        self.saving.release = Some(Release::Accepted);
        self.saving.has_failed = false;
        self.save_draft(false);
    }

    /// Compressing takes time, so a large text waits for a long pause or for the page to be left.
    pub(super) fn save_draft_soon(&mut self) {
        if !self.is_embedded {
            self.saving.is_pending = true;
            let milliseconds = 400 + (self.workspace().size() / 1000) as u32;
            self.emit(Effect::StartTimer { timer: Timer::Draft, milliseconds });
        }
    }

    pub(super) fn save_pending_draft(&mut self) {
        if self.saving.is_pending {
            self.save_draft(false);
        }
    }

    pub(super) fn draft_saved(&mut self, is_saved: bool) {
        let has_failed = !is_saved && self.session.workspaces().any(|it| it.size() > 0);
        let had_failed = std::mem::replace(&mut self.saving.has_failed, has_failed);
        if has_failed && !had_failed {
            self.problem = Some(NOT_SAVED.to_owned());
        }
        if self.saving.release == Some(Release::Accepted) {
            self.saving.release = has_failed.then_some(Release::Offered);
            if !has_failed {
                self.emit(Effect::ReloadIntoRelease);
            }
        }
    }

    fn save_draft(&mut self, to_device: bool) {
        self.saving.is_pending = false;
        match encode_draft(&self.session) {
            Ok(draft) => self.emit(Effect::SaveDraft { draft, to_device }),
            Err(_) => self.draft_saved(false),
        }
    }
}
