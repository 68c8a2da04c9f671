//! Tabs, examples, and files on their way in and out.

use vmsslint_api::Format;

use super::{Dialog, Page, Undo};
use crate::browser::disk::{self, Picks};
use crate::browser::examples;
use crate::document::{Document, PASTE, title};
use crate::examples::Sample;
use crate::listing::count;
use crate::tabs::{TAB_LIMIT, Tabs};
use crate::workspace::{Choices, Pane, Workspace};

impl Page {
    pub(crate) fn visit(&mut self, workspace: Workspace) {
        self.session.visit(workspace);
        self.show_workspace();
    }

    pub(crate) fn show_example(&mut self, sample: &'static Sample) {
        self.ask(examples::text(sample.file), |page, text| page.visit(sample.workspace(&text)));
    }

    pub(crate) fn go_back(&mut self) {
        self.session.go_back();
        self.show_workspace();
    }

    pub(crate) fn discard_earlier(&mut self) {
        self.session.shelf.pop();
        self.save_draft_soon();
        self.focus_editor();
    }

    pub(crate) fn set_comparing(&mut self, comparing: bool) {
        self.reference.is_shown = false;
        if std::mem::replace(&mut self.session.current.comparing, comparing) != comparing {
            self.changed();
        }
    }

    pub(crate) fn copy_to_before(&mut self) {
        self.session.current.before = Tabs::of(&self.workspace().after.files());
        self.focus_editor();
        self.changed();
    }

    pub(crate) fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.session.current.choices);
        self.changed();
    }

    /// Answers a question, or with `None` takes the answer back.
    pub(crate) fn answer(&mut self, key: &str, answer: Option<&str>) {
        self.choose(|choices| choices.answer(key, answer));
        self.focus_editor();
    }

    pub(crate) fn select_tab(&mut self, pane: Pane, name: &str) {
        self.session.current.tabs_mut(pane).select(name);
        self.save_draft_soon();
    }

    pub(crate) fn close_tab(&mut self, pane: Pane) {
        let closed = self.session.current.tabs_mut(pane).close_active();
        self.focus_editor();
        self.changed();
        self.say(format!("Closed {}.", title(&closed.name)), Some(Undo::Close(pane, closed)));
    }

    /// Acts on the dialog that asks for a file's name.
    pub(crate) fn name_file(&mut self) {
        let Some(Dialog::Name { pane, is_new, name }) = self.dialog.take() else { return };
        let tabs = self.session.current.tabs_mut(pane);
        match name.trim() {
            name if name.is_empty() || tabs.find(name).is_some() => tabs.select(name),
            name if is_new => tabs.put(Document::new(name, "")),
            name => tabs.rename_active(name),
        }
        if pane == Pane::After {
            self.focus_editor();
        }
        self.changed();
    }

    pub(crate) fn open_files(&mut self, pane: Pane, picks: Picks) {
        if self.settings.read_only() {
            return;
        }
        self.spawn(disk::read(picks), move |page, documents| match documents {
            Ok(documents) if !documents.is_empty() => page.add_files(pane, documents),
            Ok(_) => page.fail("The folder holds no Terraform or ARM files."),
            Err(reason) => page.fail(&reason),
        });
    }

    pub(crate) fn download(&mut self, name: &str) {
        let Some(document) = self.workspace().after.find(name) else { return };
        let format = self.checking.outcome.as_ref().and_then(|outcome| outcome.format_of(name));
        let name = match (name, format) {
            (PASTE, Some(Format::Terraform)) => "main.tf",
            (PASTE, Some(Format::Arm)) => "azuredeploy.json",
            (PASTE, Some(Format::Plan)) => "plan.json",
            (PASTE, _) => "paste.txt",
            (path, _) => path.rsplit('/').next().unwrap_or(path),
        };
        disk::download(name, &document.bytes());
    }

    pub(super) fn reopen(&mut self, pane: Pane, document: Document) {
        let tabs = self.session.current.tabs_mut(pane);
        tabs.put(document);
        tabs.drop_blank_paste();
        self.focus_editor();
        self.changed();
    }

    fn show_workspace(&mut self) {
        self.reference.is_shown = false;
        self.focus_editor();
        self.start_over();
    }

    fn add_files(&mut self, pane: Pane, documents: Vec<Document>) {
        let tabs = self.workspace().tabs(pane);
        if tabs.documents().len() + documents.len() > TAB_LIMIT {
            return self.fail(&format!("There is room for {TAB_LIMIT} files."));
        }
        let is_edited =
            |new: &Document| tabs.find(&new.name).is_some_and(|old| old.text != old.original);
        if documents.iter().any(is_edited) {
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
        // A paste among the files still needs forgiving.
        let has_paste = workspace.documents().any(|it| it.name == PASTE && !it.is_blank());
        workspace.choices.whole_files = !has_paste;
        self.show_workspace();
        self.say(summary, None);
    }
}
