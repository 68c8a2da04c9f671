//! Tabs, workspaces, and files on their way in and out.

use vmsslint_api::Format;

use super::{Dialog, State};
use crate::document::{Document, PASTE, title};
use crate::engine::Answer;
use crate::folder::Opened;
use crate::listing::count;
use crate::tabs::{TAB_LIMIT, Tabs};
use crate::workspace::{Choices, Pane, Workspace};

impl State {
    pub(super) fn visit(&mut self, workspace: Workspace) {
        self.saving.keep_aside(&self.session.current);
        self.session.visit(workspace);
        self.show_workspace();
    }

    pub(super) fn go_back(&mut self) {
        self.session.go_back();
        self.show_workspace();
    }

    pub(super) fn discard_earlier(&mut self) {
        self.session.shelf.pop();
        self.say("Discarded it. Undo brings it back.".to_owned());
        self.save_draft_soon();
        self.focus_editor();
    }

    pub(super) fn set_comparing(&mut self, comparing: bool) {
        self.reference.is_shown = false;
        if std::mem::replace(&mut self.session.current.comparing, comparing) != comparing {
            self.changed();
        }
    }

    pub(super) fn copy_to_before(&mut self) {
        self.session.current.before = Tabs::of(&self.workspace().after.files());
        self.focus_editor();
        self.changed();
    }

    pub(super) fn select_tab(&mut self, pane: Pane, name: &str) {
        self.session.current.tabs_mut(pane).select(name);
        self.save_draft_soon();
    }

    pub(super) fn close_tab(&mut self, pane: Pane) {
        let closed = self.session.current.tabs_mut(pane).close_active();
        self.focus_editor();
        self.changed();
        self.say(format!("Closed {}.", title(&closed.name)));
    }

    /// A name that is taken selects the file that has it.
    pub(super) fn name_file(&mut self, name: &str) {
        let Some(Dialog::Name { pane, is_new }) = self.dialog.take() else { return };
        let tabs = self.session.current.tabs_mut(pane);
        if name.is_empty() || tabs.find(name).is_some() {
            tabs.select(name);
        } else if is_new {
            tabs.put(Document::new(name, ""));
        } else {
            tabs.rename_active(name);
        }
        if pane == Pane::After {
            self.focus_editor();
        }
        self.changed();
    }

    pub(super) fn open_files(&mut self, pane: Pane, opened: Answer<Opened>) {
        let room = TAB_LIMIT.saturating_sub(self.workspace().tabs(pane).documents().len());
        match opened {
            _ if self.settings.read_only => {}
            Err(reason) => self.fail(&reason),
            Ok(opened) if opened.documents.is_empty() => {
                self.fail("The folder has no file that can be checked.");
            }
            Ok(opened) if !opened.is_folder && opened.documents.len() > room => {
                self.fail(&format!("At most {TAB_LIMIT} files can be open."));
            }
            Ok(opened) => self.add_files(pane, opened),
        }
    }

    fn show_workspace(&mut self) {
        self.reference.is_shown = false;
        self.focus_editor();
        self.start_over();
    }

    fn add_files(&mut self, pane: Pane, Opened { documents, is_folder }: Opened) {
        self.saving.keep_nothing_aside();
        if self.workspace().borrowed {
            let comparing = self.workspace().comparing;
            self.session.visit(Workspace { comparing, ..Workspace::default() });
        }
        // A pasted error message is about the files that come after it.
        let has_message =
            pane == Pane::After && self.checking.format_of(PASTE) == Some(Format::ErrorMessage);
        let is_message = |document: &Document| has_message && document.name == PASTE;
        let is_lost = |old: &Document| match documents.iter().find(|new| new.name == old.name) {
            _ if old.is_blank() || is_message(old) => false,
            Some(new) => !new.is_like(old),
            None => is_folder,
        };
        if self.workspace().tabs(pane).documents().iter().any(is_lost) {
            self.session.set_aside(self.workspace().duplicate());
            match (pane, &mut self.session.current.choices) {
                (Pane::Before, _) => {}
                (_, choices) if is_folder => {
                    *choices = Choices { practice: choices.practice, ..Choices::default() };
                }
                (_, choices) => choices.answers.clear(),
            }
        }
        let summary = format!("Opened {}.", count(documents.len(), "file"));
        let first = documents.first().map(|document| document.name.clone()).unwrap_or_default();
        let workspace = &mut self.session.current;
        let tabs = workspace.tabs_mut(pane);
        let kept = tabs.documents().iter().filter(|old| !is_folder || is_message(old));
        *tabs = Tabs::new(kept.cloned().chain(documents).take(TAB_LIMIT).collect());
        tabs.select(&first);
        tabs.drop_blank_paste();
        // A paste among the files may be a fragment, so it cannot be read as a whole file.
        let is_paste = |it: &Document| it.name == PASTE && !it.is_blank() && !is_message(it);
        let has_paste = workspace.documents().any(is_paste);
        workspace.choices.whole_files = !has_paste;
        self.show_workspace();
        self.say(summary);
    }
}
