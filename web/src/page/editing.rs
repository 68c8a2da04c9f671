//! Keeps the editor and the documents in step.
//!
//! The editor owns a text while it is typed in. The page fetches it before any other action.

use js_sys::Function;
use vmsslint_api::{File, Format, Position, Range, Side};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRoot};
use yew::NodeRef;
use yew::html::Scope;

use super::{Message, Page, Undo};
use crate::browser::editor::{Editor, Events, Look, Mark};
use crate::browser::extras;
use crate::browser::host::{Host, to_js};
use crate::diff::changed_lines;
use crate::document::{Document, DocumentId, normalize};
use crate::workspace::Pane;

/// Above this many bytes, work that can wait for a pause or a click does so.
pub(super) const LARGE: usize = 256 << 10;

/// The editor's cost for each key rises with the number of underlines.
const MARK_LIMIT: usize = 1000;

pub(crate) struct Editing {
    pub(super) editor: Editor,
    nodes: [NodeRef; 2],
    opened: Vec<DocumentId>,
    /// The texts that are newer in the editor.
    edited: Vec<DocumentId>,
    /// What to show once the right tabs are on screen.
    reveals: Vec<(DocumentId, Range)>,
    focus: Option<(DocumentId, Option<Range>)>,
    _on_edited: Closure<dyn Fn(DocumentId, bool)>,
    _on_hover: Closure<dyn Fn(DocumentId, JsValue, Function)>,
}

/// A place that the page can lead to.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) pane: Pane,
    pub(crate) file: String,
    pub(crate) range: Range,
}

impl Place {
    pub(crate) fn new(file: &str, range: Range, side: Option<Side>) -> Self {
        let pane = if side.is_some() { Pane::Before } else { Pane::After };
        Self { pane, file: file.to_owned(), range }
    }
}

impl Editing {
    pub(super) fn new(host: &Host, root: &ShadowRoot, scope: &Scope<Page>) -> Self {
        let (edits, hovers) = (scope.clone(), scope.clone());
        let edited =
            Closure::new(move |id, is_new| edits.send_message(Message::Edited { id, is_new }));
        let hover = Closure::new(move |id, position, answer| {
            hovers.send_message(Message::run(move |page| page.hover(id, position, answer)));
        });
        let events = Events {
            edited: JsValue::clone(edited.as_ref()),
            hover: JsValue::clone(hover.as_ref()),
        };
        Self {
            editor: host.create_editor(root, &to_js(&events)),
            nodes: Default::default(),
            opened: Vec::new(),
            edited: Vec::new(),
            reveals: Vec::new(),
            focus: None,
            _on_edited: edited,
            _on_hover: hover,
        }
    }

    /// The element that holds a pane's editor.
    pub(crate) fn node(&self, pane: Pane) -> &NodeRef {
        &self.nodes[pane as usize]
    }
}

impl Page {
    /// Selects a place's tab and scrolls to it.
    pub(crate) fn reveal(&mut self, place: &Place) {
        let tabs = self.session.current.tabs_mut(place.pane);
        tabs.select(&place.file);
        let shown = tabs.find(&place.file).map(|document| (document.id, place.range));
        self.editing.reveals.extend(shown);
    }

    /// Puts the cursor at a place.
    pub(crate) fn jump(&mut self, place: &Place) {
        let tabs = self.session.current.tabs_mut(place.pane);
        tabs.select(&place.file);
        self.editing.focus = tabs.find(&place.file).map(|it| (it.id, Some(place.range)));
    }

    /// For when the control that had the focus goes away.
    pub(crate) fn focus_editor(&mut self) {
        self.editing.focus = Some((self.workspace().after.active().id, None));
    }

    /// An empty page is ready for a paste.
    pub(super) fn focus_if_blank(&mut self) {
        if !self.is_embedded && self.workspace().after.is_blank() {
            self.focus_editor();
        }
    }

    /// Whether the page has to be drawn again, which for most keys it has not.
    pub(super) fn edited(&mut self, id: DocumentId, is_new: bool) -> bool {
        let needs_drawing = is_new || self.fresh_outcome().is_some() || self.toast.is_some();
        self.toast = None;
        self.session.current.take_over(is_new);
        if !self.editing.edited.contains(&id) {
            self.editing.edited.push(id);
        }
        if is_new || self.workspace().size() < LARGE {
            self.collect_edits();
        }
        if is_new && let Some(document) = self.document_mut(id) {
            // A text that is typed from nothing has no original in its first character.
            let is_typed = document.text.chars().nth(1).is_none();
            document.original = if is_typed { String::new() } else { document.text.clone() };
            self.list = Default::default();
        }
        self.list.is_settled = !is_new;
        self.check_after_pause();
        self.save_draft_soon();
        needs_drawing
    }

    pub(super) fn collect_edits(&mut self) {
        if self.editing.edited.is_empty() {
            return;
        }
        for id in std::mem::take(&mut self.editing.edited) {
            if let (Some(text), Some(document)) =
                (self.editing.editor.text(id), self.document_mut(id))
            {
                document.text = text;
            }
        }
        self.publish_files();
    }

    pub(super) fn publish_files(&self) {
        self.host.on_files(&to_js(&self.workspace().after.files()));
    }

    /// Gives files new texts, in one undo step, and shows the first change.
    pub(super) fn replace_texts(&mut self, files: &[File], summary: String) {
        let mut texts = Vec::new();
        for file in files {
            let text = normalize(&file.text);
            let Some(old) = self.workspace().after.find(&file.name) else { continue };
            let Some(line) = first_difference(&old.text, &text) else { continue };
            let id = old.id;
            if texts.is_empty() {
                self.jump(&Place::new(&file.name, line, None));
            }
            if let Some(document) = self.document_mut(id) {
                document.text.clone_from(&text);
            }
            texts.push((id, text));
        }
        self.editing.editor.replace(to_js(&texts));
        self.changed();
        self.say(summary, texts.first().map(|(id, _)| Undo::Edit(*id)));
    }

    /// Gives the editor the documents that are new to it, and takes those that are gone.
    pub(super) fn open_documents(&mut self) {
        let Editing { editor, opened, .. } = &mut self.editing;
        let mut present = Vec::new();
        for document in self.session.workspaces().flat_map(|workspace| workspace.documents()) {
            if !opened.contains(&document.id) {
                editor.open(document.id, &document.text);
            }
            present.push(document.id);
        }
        opened.iter().filter(|id| !present.contains(id)).for_each(|id| editor.close(*id));
        *opened = present;
    }

    pub(super) fn show_documents(&mut self) {
        for &pane in self.panes() {
            let document = self.workspace().tabs(pane).active();
            if let Some(node) = self.editing.node(pane).cast::<Element>() {
                self.editing.editor.show(&node, document.id, to_js(&self.look(pane, document)));
            }
        }
        for (id, range) in self.editing.reveals.drain(..) {
            self.editing.editor.reveal(id, to_js(&range));
        }
        if let Some((id, range)) = self.editing.focus.take() {
            self.editing.editor.focus(id, to_js(&range));
        }
    }

    pub(super) fn mark_documents(&self) {
        let findings = self.checking.outcome.as_ref().map_or(&[][..], |it| &it.report.findings);
        for &pane in self.panes() {
            for document in self.workspace().tabs(pane).documents() {
                let marks: Vec<_> = findings
                    .iter()
                    .filter(|it| it.file == document.name)
                    .filter(|it| it.side.is_some() == (pane == Pane::Before))
                    .take(MARK_LIMIT)
                    .map(|it| Mark {
                        range: it.range,
                        severity: it.severity.name(),
                        message: &it.message,
                        rule: &it.rule,
                    })
                    .collect();
                let changed = self.changed_lines(pane, document);
                self.editing.editor.mark(document.id, to_js(&marks), to_js(&changed));
            }
        }
    }

    /// Scrolls to the changed line of a comparison, or else to the first finding.
    pub(super) fn reveal_what_matters(&mut self) {
        let workspace = self.workspace();
        let (before, after) = (workspace.before.active(), workspace.after.active());
        if workspace.comparing
            && !before.is_blank()
            && let Some(line) = first_difference(&before.text, &after.text)
        {
            self.editing.reveals = vec![(before.id, line), (after.id, line)];
        } else if let Some(place) = self.place_of_open_finding() {
            let document = workspace.tabs(place.pane).find(&place.file);
            self.editing.reveals = document.map(|it| (it.id, place.range)).into_iter().collect();
        }
    }

    fn panes(&self) -> &'static [Pane] {
        if self.workspace().comparing { &[Pane::Before, Pane::After] } else { &[Pane::After] }
    }

    fn document_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.session.current.documents_mut().find(|document| document.id == id)
    }

    fn changed_lines(&self, pane: Pane, document: &Document) -> Vec<u32> {
        let workspace = self.workspace();
        let can_compare = workspace.comparing && extras::are_loaded();
        let pair = (workspace.before.find(&document.name), workspace.after.find(&document.name));
        match pair {
            (Some(before), Some(after)) if can_compare && !before.is_blank() => {
                let (removed, added) = changed_lines(&before.text, &after.text);
                if pane == Pane::Before { removed } else { added }
            }
            _ => Vec::new(),
        }
    }

    fn look(&self, pane: Pane, document: &Document) -> Look {
        let outcome = self.checking.outcome.as_ref().filter(|_| pane == Pane::After);
        let language = match outcome.and_then(|outcome| outcome.format_of(&document.name)) {
            _ if document.text.trim_start().starts_with(['{', '[']) => "json",
            Some(Format::Arm | Format::Plan) => "json",
            Some(Format::Terraform) | None => "hcl",
            Some(_) => "text",
        };
        let (label, placeholder) = match pane {
            Pane::Before => (
                "Before the change",
                "Paste what is deployed now: the earlier text, or the output of az vmss show.",
            ),
            Pane::After => (
                "Configuration",
                "Paste Terraform, an ARM template, a plan or an error message, or drop files here.",
            ),
        };
        Look { label, placeholder, language, read_only: self.settings.read_only() }
    }
}

/// The start of the first line in which two texts differ.
fn first_difference(old: &str, new: &str) -> Option<Range> {
    let same = old.lines().zip(new.lines()).take_while(|(old, new)| old == new).count();
    let start = Position::new(same as u32 + 1, 1);
    (old != new).then_some(Range::new(start, start))
}
