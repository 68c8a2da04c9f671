//! Keeps the documents and the editor in step.

use std::rc::Rc;

use vmsslint_api::{File, Finding, Position, Range};

use super::{Effect, List, Mark, State};
use crate::diff::changed_lines;
use crate::document::{Document, DocumentId, normalize};
use crate::workspace::{Pane, Place};

/// The editor's cost for each key rises with the number of underlines.
const MARK_LIMIT: usize = 1000;

impl State {
    pub(super) fn sync_texts(&mut self, texts: Vec<(DocumentId, Rc<str>)>) {
        for (id, text) in texts {
            if let Some(document) = self.document_mut(id) {
                document.text = text;
            }
        }
        self.emit(Effect::PublishFiles);
    }

    pub(super) fn typed(&mut self) {
        self.toast = None;
        self.list.has_scrolled = true;
        self.check_after_pause();
        self.save_draft_soon();
    }

    pub(super) fn replace_all(&mut self, id: DocumentId, text: Rc<str>) {
        let Some(document) = self.document_mut(id) else { return };
        // The first character of a text that is typed from nothing is not its original.
        let is_pasted = text.chars().nth(1).is_some();
        let had_text = !document.is_blank();
        document.original = if is_pasted { text.clone() } else { Rc::default() };
        document.text = text;
        let workspace = &mut self.session.current;
        workspace.take_over();
        // An answer is about the text that it was asked of.
        if had_text && workspace.after.documents().iter().any(|it| it.id == id) {
            workspace.choices.answers.clear();
        }
        self.history.end_typing();
        self.list = List::default();
        if is_pasted {
            self.saving.keep_nothing_aside();
            self.changed();
        } else {
            self.emit(Effect::PublishFiles);
            self.typed();
        }
    }

    /// Gives files new texts, and puts the cursor on the first change.
    pub(super) fn replace_texts(&mut self, files: &[File], summary: String) {
        let mut texts = Vec::new();
        for file in files {
            let text = Rc::<str>::from(normalize(&file.text));
            let Some(old) = self.workspace().after.find(&file.name) else { continue };
            let Some(line) = first_difference(&old.text, &text) else { continue };
            let id = old.id;
            if texts.is_empty() {
                self.jump(&Place::new(&file.name, line, None));
            }
            if let Some(document) = self.document_mut(id) {
                document.text = text.clone();
            }
            texts.push((id, text));
        }
        self.emit(Effect::ReplaceTexts(texts));
        self.list.fix = 0;
        self.changed();
        self.pause_repeats();
        self.say(summary);
    }

    /// Selects a place's tab and scrolls to it.
    pub(super) fn reveal(&mut self, place: &Place) {
        if let Some(id) = self.select(place) {
            self.emit(Effect::Reveal(id, place.range));
        }
    }

    /// Selects a place's tab and puts the cursor there.
    pub(super) fn jump(&mut self, place: &Place) {
        if let Some(id) = self.select(place) {
            self.emit(Effect::Focus(id, Some(place.range)));
        }
    }

    /// For when the control that had the focus goes away.
    pub(super) fn focus_editor(&mut self) {
        self.emit(Effect::Focus(self.workspace().after.active().id, None));
    }

    pub(super) fn mark_documents(&mut self) {
        let workspace = &self.session.current;
        let panes = [Pane::Before, Pane::After];
        for pane in panes.into_iter().filter(|&pane| workspace.comparing || pane == Pane::After) {
            for document in workspace.tabs(pane).documents() {
                let is_here = |it: &&Finding| it.file == document.name && Pane::of(it.side) == pane;
                let findings = self.checking.findings().iter().filter(is_here);
                let marks = findings.take(MARK_LIMIT).map(mark).collect();
                let changed_lines = self.changed_lines(pane, &document.name);
                self.effects.push(Effect::Mark { id: document.id, marks, changed_lines });
            }
        }
    }

    /// Scrolls to the first changed line of a comparison, or else to the open finding.
    pub(super) fn scroll_to_first_result(&mut self) {
        let workspace = &self.session.current;
        let (before, after) = (workspace.before.active(), workspace.after.active());
        if workspace.comparing
            && !before.is_blank()
            && let Some(line) = first_difference(&before.text, &after.text)
        {
            self.effects.extend([before.id, after.id].map(|id| Effect::Reveal(id, line)));
        } else if let Some(place) = self.open_finding().and_then(|index| self.place_of(index))
            && let Some(document) = workspace.tabs(place.pane).find(&place.file)
        {
            self.effects.push(Effect::Reveal(document.id, place.range));
        }
    }

    fn select(&mut self, place: &Place) -> Option<DocumentId> {
        let tabs = self.session.current.tabs_mut(place.pane);
        tabs.select(&place.file);
        tabs.find(&place.file).map(|document| document.id)
    }

    fn document_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.session.current.documents_mut().find(|document| document.id == id)
    }

    fn changed_lines(&self, pane: Pane, file: &str) -> Vec<usize> {
        let workspace = self.workspace();
        match (workspace.before.find(file), workspace.after.find(file)) {
            (Some(before), Some(after)) if workspace.comparing && !before.is_blank() => {
                let (removed, added) = changed_lines(&before.text, &after.text);
                if pane == Pane::Before { removed } else { added }
            }
            _ => Vec::new(),
        }
    }
}

fn mark(finding: &Finding) -> Mark {
    let Finding { range, severity, message, rule, .. } = finding;
    Mark { range: *range, severity: *severity, message: message.clone(), rule: rule.clone() }
}

/// The start of the first line in which two texts differ.
pub(super) fn first_difference(old: &str, new: &str) -> Option<Range> {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let start = Position::new(same as u32 + 1, 1);
    (old != new).then_some(Range::new(start, start))
}
