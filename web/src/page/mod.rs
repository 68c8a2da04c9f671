//! The state of the page, and its life cycle. Each file beside this one adds one area's actions.

mod checking;
mod editing;
mod files;
mod fixing;
mod list;
mod reference;
mod saving;
mod sharing;
mod tasks;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Function;
use vmsslint_api::File;
use web_sys::{HtmlDialogElement, ShadowRoot};
use yew::html::Scope;
use yew::prelude::*;

pub(crate) use self::editing::Place;
pub(crate) use self::fixing::{Diffs, Rewriting};
pub(crate) use self::sharing::Sharing;
use crate::browser::host::{Host, Settings, from_js};
use crate::browser::{drafts, window};
use crate::document::{Document, DocumentId};
use crate::store::LINK_PREFIX;
use crate::tabs::Tabs;
use crate::workspace::{Pane, Session, Workspace};

const TOAST_MILLISECONDS: u32 = 10_000;

#[derive(PartialEq, Properties)]
pub(crate) struct Props {
    pub(crate) host: Host,
    pub(crate) root: ShadowRoot,
}

pub(crate) struct Page {
    scope: Scope<Self>,
    host: Host,
    pub(crate) settings: Settings,
    pub(crate) is_embedded: bool,
    pub(crate) session: Session,
    pub(crate) editing: editing::Editing,
    pub(crate) checking: checking::Checking,
    pub(crate) list: list::List,
    pub(crate) reference: reference::Reference,
    pub(crate) saving: saving::Saving,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) dialog_node: NodeRef,
    pub(crate) toast: Option<Toast>,
    /// Something that went wrong. It stays until it is dismissed.
    pub(crate) problem: Option<String>,
    /// Takes the new release that is on offer.
    pub(crate) release: Option<Function>,
    listeners: Vec<EventListener>,
}

pub(crate) enum Message {
    /// The user typed. `is_new` says that nothing of the old text is left.
    Edited {
        id: DocumentId,
        is_new: bool,
    },
    Run(Box<dyn FnOnce(&mut Page)>),
}

pub(crate) enum Dialog {
    Share(Sharing),
    Changes(Option<Diffs>),
    Rewrite(Rewriting),
    /// Names a new file, or the active one.
    Name {
        pane: Pane,
        is_new: bool,
        name: String,
    },
    /// A text to copy by hand, because the browser refused the clipboard.
    Copy(String),
}

/// Says briefly what was just done.
pub(crate) struct Toast {
    pub(crate) text: String,
    pub(crate) undo: Option<Undo>,
    _timer: Timeout,
}

pub(crate) enum Undo {
    Edit(DocumentId),
    Close(Pane, Document),
}

impl Message {
    pub(crate) fn run(action: impl FnOnce(&mut Page) + 'static) -> Self {
        Self::Run(Box::new(action))
    }
}

impl Component for Page {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { host, root } = context.props();
        let mut page = Self {
            scope: context.link().clone(),
            host: host.clone(),
            settings: host.settings(),
            is_embedded: host.view() == "embed",
            session: Session::default(),
            editing: editing::Editing::new(host, root, context.link()),
            checking: Default::default(),
            list: Default::default(),
            reference: Default::default(),
            saving: Default::default(),
            dialog: None,
            dialog_node: NodeRef::default(),
            toast: None,
            problem: None,
            release: None,
            listeners: Vec::new(),
        };
        page.start();
        page.open_documents();
        page
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Edited { id, is_new } => return self.edited(id, is_new),
            Message::Run(action) => {
                self.collect_edits();
                action(self);
            }
        }
        self.open_documents();
        if self.checking.has_shown_result {
            self.prepare_explanation();
            self.prepare_open_finding();
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        crate::view::page(self)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        if let Some(node) = self.dialog_node.cast::<HtmlDialogElement>() {
            match (&self.dialog, node.open()) {
                // It fails only on an element that has left the document.
                (Some(_), false) => drop(node.show_modal()),
                (None, true) => node.close(),
                _ => {}
            }
        }
        self.show_documents();
        self.show_open_rule();
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.collect_edits();
        self.editing.editor.destroy();
    }
}

impl Page {
    pub(crate) fn workspace(&self) -> &Workspace {
        &self.session.current
    }

    pub(crate) fn set_files(&mut self, files: &[File]) {
        self.session.current.after = Tabs::of(files);
        self.start_over();
    }

    pub(crate) fn configure(&mut self, settings: Settings) {
        let needs_check = settings.options().differ_from(&self.settings.options());
        self.settings = settings;
        if needs_check {
            self.check_again();
        }
    }

    pub(crate) fn undo(&mut self) {
        match self.toast.take().and_then(|toast| toast.undo) {
            Some(Undo::Edit(id)) => {
                self.editing.editor.undo(id);
                self.focus_editor();
            }
            Some(Undo::Close(pane, document)) => self.reopen(pane, document),
            None => {}
        }
    }

    fn start(&mut self) {
        if self.is_embedded {
            let files: Vec<File> = from_js(self.host.files()).unwrap_or_default();
            self.session.current.after = Tabs::of(&files);
            self.open_link(&self.host.link());
        } else {
            let has_input = drafts::load().is_some() || window::fragment().starts_with(LINK_PREFIX);
            self.restore_draft();
            self.follow_fragment();
            if !has_input {
                self.focus_editor();
            }
            self.listen("hashchange", Self::follow_fragment);
            // A busy Yew defers messages to a timer, for which `pagehide` alone leaves no time.
            self.listen("beforeunload", Self::save_pending_draft);
            self.listen("pagehide", Self::save_pending_draft);
            self.listen("visibilitychange", Self::save_pending_draft);
        }
        // An empty page loads the engine now, to have it ready. An empty embed may never need it.
        if !self.is_embedded || !self.workspace().after.is_blank() {
            self.check();
        }
    }

    /// To be called after any change to the workspace that is not typing.
    fn changed(&mut self) {
        self.toast = None;
        self.publish_files();
        self.save_draft_soon();
        self.check_again();
    }

    fn say(&mut self, text: String, undo: Option<Undo>) {
        let _timer = self.later(TOAST_MILLISECONDS, |page| page.toast = None);
        self.toast = Some(Toast { text, undo, _timer });
    }

    fn fail(&mut self, reason: &str) {
        self.dialog = None;
        self.problem =
            Some(format!("That did not work, and your text is as you left it. {reason}"));
    }
}
