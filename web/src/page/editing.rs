//! Connects the editor to the page. The editor owns a text while it is typed in.

use std::collections::BTreeSet;
use std::rc::Rc;

use js_sys::Function;
use vmsslint_api::Range;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::ShadowRoot;

use super::{Message, Page, Sender};
use crate::browser::editor::{Editor, Events};
use crate::browser::host::Host;
use crate::browser::js::{settled, to_js};
use crate::browser::window;
use crate::document::DocumentId;
use crate::history::Direction;
use crate::state::Action;
use crate::workspace::{Session, Workspace};

pub(super) struct Editing {
    pub(super) editor: Editor,
    root: ShadowRoot,
    /// These three wait for the next render, which puts the right tabs on screen.
    pub(super) reveals: Vec<(DocumentId, Range)>,
    pub(super) focus: Option<(DocumentId, Option<Range>)>,
    pub(super) reveals_card: bool,
    opened: BTreeSet<DocumentId>,
    /// The texts that are newer in the editor than in the state.
    edited: BTreeSet<DocumentId>,
    _on_edited: Closure<dyn Fn(DocumentId, bool)>,
    _on_hover: Closure<dyn Fn(DocumentId, JsValue, Function)>,
    _on_command: Closure<dyn Fn(String)>,
}

impl Editing {
    pub(super) fn new(host: &Host, root: &ShadowRoot, sender: &Sender) -> Self {
        let (edits, hovers, keys) = (sender.clone(), sender.clone(), sender.clone());
        let edited = Closure::new(move |id, is_new| edits.send(Message::Edited { id, is_new }));
        let hover = Closure::new(move |id, position, answer| {
            hovers.send(Message::Hover { id, position, answer });
        });
        let command = Closure::new(move |name: String| {
            keys.send(match name.as_str() {
                "undo" => Action::Undo,
                "redo" => Action::Redo,
                "next" => Action::StepToFinding(Direction::Forward),
                "previous" => Action::StepToFinding(Direction::Back),
                "fix" => Action::ApplyShownFix,
                _ => return,
            });
        });
        let events = Events {
            command: JsValue::clone(command.as_ref()),
            edited: JsValue::clone(edited.as_ref()),
            hover: JsValue::clone(hover.as_ref()),
        };
        Self {
            editor: host.create_editor(root, &to_js(&events)),
            root: root.clone(),
            reveals_card: false,
            reveals: Vec::new(),
            focus: None,
            opened: BTreeSet::new(),
            edited: BTreeSet::new(),
            _on_edited: edited,
            _on_hover: hover,
            _on_command: command,
        }
    }

    pub(super) fn note_edit(&mut self, id: DocumentId) {
        self.edited.insert(id);
    }

    pub(super) fn take_text(&mut self, id: DocumentId) -> Option<Rc<str>> {
        self.edited.remove(&id);
        Some(self.editor.text(id)?.into())
    }

    pub(super) fn take_edits(&mut self) -> Vec<(DocumentId, Rc<str>)> {
        let edited = std::mem::take(&mut self.edited);
        edited.into_iter().filter_map(|id| Some((id, self.editor.text(id)?.into()))).collect()
    }

    /// Gives the editor the documents that are new to it, and takes away those that are gone.
    pub(super) fn open_documents(&mut self, session: &Session) {
        let mut gone = std::mem::take(&mut self.opened);
        for document in session.workspaces().flat_map(Workspace::documents) {
            if !gone.remove(&document.id) {
                self.editor.open(document.id, &document.text);
            }
            self.opened.insert(document.id);
        }
        for id in gone {
            self.editor.close(id);
        }
    }

    pub(super) fn scroll_and_focus(&mut self) {
        // The card comes first, so that on a narrow screen the text stays in view.
        if std::mem::take(&mut self.reveals_card)
            && let Ok(Some(card)) = self.root.query_selector(".finding.open")
        {
            window::scroll_to(&card);
        }
        for (id, range) in self.reveals.drain(..) {
            self.editor.reveal(id, to_js(&range));
        }
        if let Some((id, range)) = self.focus.take() {
            self.editor.focus(id, to_js(&range));
        }
    }
}

impl Page {
    pub(super) fn hover(&self, id: DocumentId, position: JsValue, answer: Function) {
        let workspace = self.state.workspace();
        let is_after = workspace.after.active().id == id;
        let tabs = if is_after { &workspace.after } else { &workspace.before };
        let mut request = self.state.request();
        (request.files, request.before) = (tabs.files(), Vec::new());
        let arguments = vec![to_js(&request), tabs.active().name.as_str().into(), position];
        let hover = settled(self.host.call("hover", arguments));
        spawn_local(async move {
            // A hover that fails shows nothing. An engine that is broken shows in the next check.
            let _ = answer.call1(&JsValue::NULL, &hover.await.unwrap_or(JsValue::NULL));
        });
    }
}
