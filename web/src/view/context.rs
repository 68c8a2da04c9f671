//! How the state reaches the components, and how their actions get back.

use std::ops::Deref;
use std::rc::Rc;

use vmsslint_api::Report;
use wasm_bindgen_futures::spawn_local;
use yew::html::ImplicitClone;
use yew::prelude::*;

use crate::browser::disk::{self, Picks};
use crate::browser::editor::Editor;
use crate::state::{Action, State};
use crate::workspace::Pane;

/// What any component may need. It changes only when the host script changes its settings.
#[derive(Clone, PartialEq)]
pub(super) struct PageContext {
    pub(super) dispatch: Callback<Action>,
    pub(super) editor: Editor,
    pub(super) is_embedded: bool,
    pub(super) read_only: bool,
}

impl PageContext {
    /// A listener that sends an action, whatever its event holds.
    pub(super) fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        self.dispatch.reform(move |_| action.clone())
    }

    /// Reads files from the disk, and opens them in a pane.
    pub(super) fn open_in(&self, pane: Pane) -> Callback<Option<Picks>> {
        let dispatch = self.dispatch.clone();
        Callback::from(move |picks| {
            let Some(picks) = picks else { return };
            let dispatch = dispatch.clone();
            spawn_local(
                async move { dispatch.emit(Action::OpenFiles(pane, disk::read(picks).await)) },
            );
        })
    }
}

#[hook]
pub(super) fn use_page() -> PageContext {
    use_context().expect("`Root` provides the context")
}

/// The state at one render. Snapshots are compared by identity, so that no text is compared.
#[derive(Clone)]
pub(crate) struct Snapshot(Rc<State>);

/// The props of a component that lays out a part of the page. It is drawn after every action, so
/// whatever is costly to draw takes narrower props, which Yew finds unchanged while the user types.
#[derive(PartialEq, Properties)]
pub(super) struct StateProps {
    pub(super) state: Snapshot,
}

#[derive(PartialEq, Properties)]
pub(super) struct PaneProps {
    pub(super) state: Snapshot,
    pub(super) pane: Pane,
}

#[derive(PartialEq, Properties)]
pub(super) struct ReportProps {
    pub(super) report: Rc<Report>,
}

impl From<Rc<State>> for Snapshot {
    fn from(state: Rc<State>) -> Self {
        Self(state)
    }
}

impl Deref for Snapshot {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl ImplicitClone for Snapshot {}
