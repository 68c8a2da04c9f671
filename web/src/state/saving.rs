//! The draft, which keeps the texts over a reload.
//!
//! Each tab has a draft of its own. The device has one for all tabs, so it is read before each
//! write, and a tab writes there only while what it finds is its own.
//!
//! A text gets onto the device only while it is on screen. It stays there while the user looks at
//! an example or a link, which must not cost them their draft, until other text is pasted or opened.

use std::rc::Rc;

use super::{Effect, State, Timer};
use crate::document::DocumentId;
use crate::store::{StoreError, decode_draft, encode_draft};
use crate::workspace::{Session, Workspace};

const NOT_SAVED: &str = "This browser cannot keep a draft of your text, so a reload would \
    lose it. Copy or download it first.";

const NEWER: &str = "Your draft is from a newer version of vmsslint, and is left as it is. Reload \
    to get that version.";

const DAMAGED: &str = "Your draft is damaged, and could not be opened.";

const NO_LONGER_KEPT: &str = "Another tab changed or cleared the draft on this device, so this \
    text is no longer kept after this tab closes.";

#[derive(Clone, Default)]
pub struct Saving {
    /// The draft on the device is this tab's.
    pub is_on_device: bool,
    /// A new release of the page, which a reload would bring.
    pub release: Option<Release>,
    /// The workspaces that were on the device when they were set aside, and stay there.
    staying: Vec<DocumentId>,
    /// What the device held when it was last read.
    device: Option<Rc<str>>,
    /// The tab's draft is one that only a later release can read.
    has_newer_draft: bool,
    is_pending: bool,
    /// What to do once the device has been read.
    due: Option<Due>,
    /// The user was told of the failure, and is not told again on each key.
    has_failed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Due {
    Save,
    StartKeeping,
    StopKeeping,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Offered,
    /// The page reloads as soon as the draft is saved.
    Accepted,
}

impl Saving {
    pub fn keeps(&self, set_aside: &Workspace) -> bool {
        self.staying.contains(&set_aside.id())
    }

    /// To be called before `left` is set aside for an example or a link.
    pub(super) fn keep_aside(&mut self, left: &Workspace) {
        if self.is_on_device {
            self.staying.push(left.id());
        }
    }

    /// To be called when the user brings in new text, which may be the old without its secrets.
    pub(super) fn keep_nothing_aside(&mut self) {
        self.staying.clear();
    }
}

impl State {
    pub(super) fn restore_draft(&mut self, tab: Option<&str>, device: Option<&str>) {
        match tab.or(device).map(decode_draft) {
            None => {}
            Some(Ok(session)) => self.session = session,
            Some(Err(StoreError::Newer)) => {
                self.saving.has_newer_draft = tab.is_some();
                self.problem = Some(NEWER.to_owned());
            }
            Some(Err(_)) => self.problem = Some(DAMAGED.to_owned()),
        }
        self.saving.device = device.map(Rc::from);
        if let Some(kept) = self.own_draft(device) {
            self.start_keeping(&kept);
        }
    }

    pub(super) fn keep_on_device(&mut self, keep: bool) {
        self.saving.has_failed = false;
        self.read_device(if keep { Due::StartKeeping } else { Due::StopKeeping });
    }

    /// Removes every text from the page and from the browser's storage.
    pub(super) fn clear(&mut self) {
        self.session = Session::default();
        self.start_over();
        self.saving = Saving { release: self.saving.release, ..Saving::default() };
        self.effects.extend([Effect::RemoveDraftFromTab, Effect::RemoveDraftFromDevice]);
        self.say("Cleared the text and its draft. Undo brings the text back.".to_owned());
    }

    pub(super) fn accept_release(&mut self) {
        self.saving.release = Some(Release::Accepted);
        self.saving.has_failed = false;
        self.read_device(Due::Save);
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
            self.read_device(Due::Save);
        }
    }

    pub(super) fn device_read(&mut self, found: Option<&str>) {
        let has_changed = self.saving.is_on_device && found != self.saving.device.as_deref();
        if has_changed && self.own_draft(found).is_none() {
            self.saving.is_on_device = false;
            self.problem = Some(NO_LONGER_KEPT.to_owned());
        }
        self.saving.device = found.map(Rc::from);
        match self.saving.due.take() {
            None => return,
            Some(Due::StartKeeping) => self.take_over_device(found),
            Some(Due::StopKeeping) if std::mem::take(&mut self.saving.is_on_device) => {
                self.emit(Effect::RemoveDraftFromDevice);
            }
            Some(_) => {}
        }
        self.save_draft();
    }

    pub(super) fn draft_saved(&mut self, is_saved: bool, device: Option<&str>) {
        self.saving.is_on_device &= device.is_some();
        self.saving.device = device.map(Rc::from);
        self.note_outcome(is_saved && !self.saving.has_newer_draft);
    }

    fn note_outcome(&mut self, is_saved: bool) {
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

    fn read_device(&mut self, due: Due) {
        self.saving.due = Some(due);
        self.emit(Effect::ReadDevice);
    }

    /// The draft, if it has what this tab shows, and nothing that this tab lacks.
    fn own_draft(&self, draft: Option<&str>) -> Option<Session> {
        let draft = decode_draft(draft?).ok()?;
        let [kept, own] = [&draft, &self.session].map(|it| it.for_device(|_| true));
        let is_own = kept.current.is_like(&own.current)
            && kept.shelf.iter().all(|it| own.shelf.iter().any(|own| own.is_like(it)));
        is_own.then_some(draft)
    }

    /// The tab that kept the device's draft may be closed, so its texts are set aside in this one.
    fn take_over_device(&mut self, draft: Option<&str>) {
        let other = match draft.map(decode_draft) {
            Some(Err(StoreError::Newer)) => return self.problem = Some(NEWER.to_owned()),
            Some(Ok(other)) => other,
            _ => Session::default(),
        };
        for workspace in other.workspaces() {
            if !self.session.workspaces().any(|own| own.has_texts_of(workspace)) {
                self.session.set_aside(workspace.clone());
            }
        }
        self.problem.take_if(|problem| problem == NO_LONGER_KEPT);
        self.start_keeping(&other);
    }

    /// Of what is set aside, only what the device has already stays there.
    fn start_keeping(&mut self, kept: &Session) {
        let shelf = &self.session.shelf;
        let is_kept = |own: &&Workspace| kept.workspaces().any(|it| it.after.is_like(&own.after));
        self.saving.staying = shelf.iter().filter(is_kept).map(Workspace::id).collect();
        self.saving.is_on_device = true;
    }

    fn save_draft(&mut self) {
        self.saving.is_pending = false;
        let Saving { has_newer_draft, is_on_device, .. } = self.saving;
        let tab = (!has_newer_draft).then(|| encode_draft(&self.session));
        let stays = |it: &Workspace| self.saving.keeps(it);
        let device = is_on_device.then(|| encode_draft(&self.session.for_device(stays)));
        match (tab.transpose(), device.transpose()) {
            (Ok(tab), Ok(device)) => self.emit(Effect::SaveDraft { tab, device }),
            _ => self.note_outcome(false),
        }
    }
}
