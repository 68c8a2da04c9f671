//! Tabs, workspaces, and files on their way in and out.

use vmsslint_api::Format;

use super::{Dialog, Effect, State, Undo};
use crate::document::{Document, PASTE, title};
use crate::engine::Answer;
use crate::listing::count;
use crate::tabs::{TAB_LIMIT, Tabs};
use crate::workspace::{Pane, Workspace};

impl State {
    pub(super) fn visit(&mut self, workspace: Workspace) {
        self.session.visit(workspace);
        self.show_workspace();
    }

    pub(super) fn go_back(&mut self) {
        self.session.go_back();
        self.show_workspace();
    }

    pub(super) fn discard_earlier(&mut self) {
        self.session.shelf.pop();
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
        self.say(format!("Closed {}.", title(&closed.name)), Some(Undo::Close(pane, closed)));
    }

    pub(super) fn reopen(&mut self, pane: Pane, document: Document) {
        let tabs = self.session.current.tabs_mut(pane);
        tabs.put(document);
        tabs.drop_blank_paste();
        self.focus_editor();
        self.changed();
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

    pub(super) fn open_files(&mut self, pane: Pane, documents: Answer<Vec<Document>>) {
        let room = TAB_LIMIT.saturating_sub(self.workspace().tabs(pane).documents().len());
        match documents {
            _ if self.settings.read_only => {}
            Err(reason) => self.fail(&reason),
            Ok(documents) if documents.is_empty() => {
                self.fail("The folder has no Terraform or ARM files.");
            }
            Ok(documents) if documents.len() > room => {
                self.fail(&format!("At most {TAB_LIMIT} files can be open."));
            }
            Ok(documents) => self.add_files(pane, documents),
        }
    }

    pub(super) fn download(&mut self, name: &str) {
        let Some(document) = self.workspace().after.find(name) else { return };
        let name = match (name, self.checking.format_of(name)) {
            (PASTE, Some(Format::Terraform)) => "main.tf",
            (PASTE, Some(Format::Arm)) => "azuredeploy.json",
            (PASTE, Some(Format::Plan)) => "plan.json",
            (PASTE, _) => "paste.txt",
            (path, _) => path.rsplit('/').next().unwrap_or(path),
        };
        self.emit(Effect::Download { name: name.to_owned(), bytes: document.bytes() });
    }

    fn show_workspace(&mut self) {
        self.reference.is_shown = false;
        self.focus_editor();
        self.start_over();
    }

    fn add_files(&mut self, pane: Pane, documents: Vec<Document>) {
        let tabs = self.workspace().tabs(pane);
        if documents.iter().any(|new| tabs.find(&new.name).is_some_and(Document::is_edited)) {
            // Opening a file over its edited copy would lose the edits.
            self.session.shelf.push(self.workspace().duplicate());
        } else if self.workspace().borrowed {
            let comparing = self.workspace().comparing;
            self.session.visit(Workspace { comparing, ..Workspace::default() });
        }
        let summary = format!("Opened {}.", count(documents.len(), "file"));
        let first = documents.first().map(|document| document.name.clone()).unwrap_or_default();
        let workspace = &mut self.session.current;
        let tabs = workspace.tabs_mut(pane);
        for document in documents {
            tabs.put(document);
        }
        tabs.select(&first);
        tabs.drop_blank_paste();
        // A paste among the files may be a fragment, so it cannot be read as a whole file.
        let has_paste = workspace.documents().any(|it| it.name == PASTE && !it.is_blank());
        workspace.choices.whole_files = !has_paste;
        self.show_workspace();
        self.say(summary, None);
    }
}
