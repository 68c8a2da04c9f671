//! Undo and Redo, for typing and for everything else that changes a text.

use super::editing::first_difference;
use super::{Action, Effect, State, Timer};
use crate::history::{Direction, History};
use crate::workspace::{Session, Workspace};

/// A pause this long ends a run of typing.
const PAUSE_MILLISECONDS: u32 = 500;

/// How an action enters the history, if it changes anything.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Step,
    Typing,
    /// It moves within the history.
    Nothing,
    /// The text is not the user's doing, so there is nothing before it to go back to.
    Start,
}

impl Entry {
    pub(super) fn of(action: &Action) -> Self {
        match action {
            Action::StartPage { .. } | Action::StartEmbed { .. } | Action::SetFiles(_) => {
                Self::Start
            }
            Action::Undo | Action::Redo => Self::Nothing,
            Action::SyncTexts(_) => Self::Typing,
            // The first key in an empty editor.
            Action::ReplaceAll(_, text) if text.chars().take(2).count() == 1 => Self::Typing,
            _ => Self::Step,
        }
    }
}

impl State {
    pub(super) fn record(&mut self, entry: Entry, before: Session) {
        match entry {
            _ if before.is_like(&self.session) => {}
            Entry::Step => self.history.record(before, false),
            Entry::Typing => {
                self.history.record(before, true);
                let milliseconds = PAUSE_MILLISECONDS;
                self.emit(Effect::StartTimer { timer: Timer::Typing, milliseconds });
            }
            Entry::Nothing => {}
            Entry::Start => self.history = History::default(),
        }
    }

    pub(super) fn travel(&mut self, direction: Direction) {
        if self.settings.read_only || self.reference.is_shown {
            return;
        }
        let Some(session) = self.history.go(direction, &self.session) else { return };
        let left = std::mem::replace(&mut self.session, session);
        let (mut texts, mut reveals) = (Vec::new(), Vec::new());
        for new in self.session.workspaces().flat_map(Workspace::documents) {
            let old = left.workspaces().flat_map(Workspace::documents).find(|it| it.id == new.id);
            if let Some(line) = old.and_then(|old| first_difference(&old.text, &new.text)) {
                texts.push((new.id, new.text.clone()));
                reveals.push(Effect::Reveal(new.id, line));
            }
        }
        // The user sees what changed, and stays in the same file if that is among it.
        let tabs = &mut self.session.current.after;
        let changed = tabs.documents().iter().filter(|it| texts.iter().any(|(id, _)| *id == it.id));
        if let Some(shown) = changed.min_by_key(|it| it.id != left.current.after.active().id) {
            tabs.select(&shown.name.clone());
        }
        let id = tabs.active().id;
        let is_same_project = left.current.documents().any(|it| it.id == id);
        self.emit(Effect::ReplaceTexts(texts));
        self.effects.extend(reveals);
        if is_same_project { self.changed() } else { self.start_over() }
    }
}
