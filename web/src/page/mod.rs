//! Runs the page: feeds the reducer, carries out its effects, and has Yew draw each new state.

mod editing;
mod effects;
mod mailbox;

use std::collections::BTreeMap;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use js_sys::Function;
use vmsslint_api::Request;
use wasm_bindgen::JsValue;
use web_sys::{Element, ShadowRoot};
use yew::{AppHandle, Callback, Renderer};

use self::editing::Editing;
pub(crate) use self::mailbox::Mailbox;
use self::mailbox::Sender;
use crate::browser::host::Host;
use crate::browser::js::from_js;
use crate::browser::{drafts, window};
use crate::document::DocumentId;
use crate::engine::Answer;
use crate::state::{Action, Effect, LARGE, Settings, State, Timer};
use crate::view::{Root, RootProps, Snapshot};

struct Page {
    state: Rc<State>,
    sender: Sender,
    host: Host,
    editing: Editing,
    /// `None` once the page is destroyed.
    view: Option<(AppHandle<Root>, RootProps)>,
    timers: BTreeMap<Timer, Timeout>,
    /// Reloads into the release that is on offer.
    accept_release: Option<Function>,
    _listeners: Vec<EventListener>,
}

/// An action, or an event that the reducer never sees.
pub(crate) enum Message {
    Action(Action),
    /// The effects of the first action, which is reduced before anything is drawn.
    Started(Vec<Effect>),
    Analyzed {
        revision: u32,
        request: Rc<Request>,
        report: Answer<JsValue>,
    },
    /// `is_new` says that nothing of the old text is left.
    Edited {
        id: DocumentId,
        is_new: bool,
    },
    Hover {
        id: DocumentId,
        position: JsValue,
        answer: Function,
    },
    OfferRelease(Function),
    Rendered(Snapshot),
    Destroy,
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Action(action)
    }
}

/// Shows the page in `container`, which is inside `root`.
pub(crate) fn start(
    root: &ShadowRoot,
    container: Element,
    host: &Host,
    settings: Settings,
) -> Rc<Mailbox> {
    let is_embedded = host.view() == "embed";
    let mut state = State::new(settings);
    let effects = state.reduce(if is_embedded {
        Action::StartEmbed { files: from_js(host.files()).unwrap_or_default(), link: host.link() }
    } else {
        Action::StartPage {
            address: window::address(),
            fragment: window::fragment(),
            tab_draft: drafts::in_tab(),
            device_draft: drafts::on_device(),
        }
    });
    let mailbox = Mailbox::new(|sender| {
        let state = Rc::new(state);
        let editing = Editing::new(host, root, &sender);
        let (actions, renders) = (sender.clone(), sender.clone());
        let props = RootProps {
            state: state.clone().into(),
            editor: editing.editor.clone(),
            dispatch: Callback::from(move |action: Action| actions.send(action)),
            on_rendered: Callback::from(move |state| renders.send(Message::Rendered(state))),
        };
        Page {
            state,
            host: host.clone(),
            editing,
            view: Some((Renderer::with_root_and_props(container, props.clone()).render(), props)),
            timers: BTreeMap::new(),
            accept_release: None,
            _listeners: if is_embedded { Vec::new() } else { listen_to_window(&sender) },
            sender,
        }
    });
    mailbox.send(Message::Started(effects));
    mailbox
}

impl Page {
    fn update(&mut self, message: Message) {
        match message {
            Message::Edited { id, is_new: true } => {
                if let Some(text) = self.editing.take_text(id) {
                    self.act(Action::ReplaceAll(id, text));
                }
            }
            Message::Edited { id, .. } => {
                self.editing.note_edit(id);
                // Copying a large text out of the editor on each key would slow the typing down.
                if self.state.workspace().size() < LARGE {
                    self.sync_texts();
                }
                self.reduce(Action::Type);
            }
            Message::Action(action) => self.act(action),
            Message::Started(effects) => self.perform_all(effects),
            Message::Analyzed { revision, request, report } => {
                self.analyzed(revision, request, report);
            }
            Message::Hover { id, position, answer } => {
                self.sync_texts();
                self.hover(id, position, answer);
            }
            Message::OfferRelease(accept) => {
                self.accept_release = Some(accept);
                self.act(Action::OfferRelease);
            }
            Message::Rendered(state) => {
                if state == self.state.clone().into() {
                    self.editing.scroll_and_focus();
                }
            }
            Message::Destroy => self.destroy(),
        }
    }

    /// The reducer gets the editor's latest texts first.
    fn act(&mut self, action: Action) {
        self.sync_texts();
        self.reduce(action);
    }

    fn sync_texts(&mut self) {
        let texts = self.editing.take_edits();
        if !texts.is_empty() {
            self.reduce(Action::SyncTexts(texts));
        }
    }

    fn reduce(&mut self, action: Action) {
        let Some((view, props)) = &mut self.view else { return };
        let effects = Rc::make_mut(&mut self.state).reduce(action);
        props.state = self.state.clone().into();
        view.update(props.clone());
        self.perform_all(effects);
    }

    /// Converting a large report holds up the typing, so one that is outdated is not read.
    fn analyzed(&mut self, revision: u32, request: Rc<Request>, raw: Answer<JsValue>) {
        if revision != self.state.checking.revision {
            return self.act(Action::CheckOutdated);
        }
        let report = raw.clone().and_then(from_js).map(Rc::new);
        self.act(Action::Checked { request, report });
        if let Ok(raw) = raw {
            self.host.on_report(&raw);
        }
    }

    fn destroy(&mut self) {
        self.sync_texts();
        self.editing.editor.destroy();
        if let Some((view, _)) = self.view.take() {
            view.destroy();
        }
    }
}

fn listen_to_window(sender: &Sender) -> Vec<EventListener> {
    let listen = |event: &'static str, action: fn() -> Action| {
        let sender = sender.clone();
        EventListener::new(&gloo::utils::window(), event, move |_| sender.send(action()))
    };
    vec![
        listen("hashchange", || Action::FollowFragment(window::fragment())),
        listen("popstate", || Action::Navigated { shows_rules: window::entry_shows_rules() }),
        listen("storage", || Action::DeviceRead(drafts::on_device())),
        listen("beforeunload", || Action::Leave),
        listen("pagehide", || Action::Leave),
        listen("visibilitychange", || Action::Leave),
    ]
}
