//! The top of the tree of components.

use yew::prelude::*;

use super::context::{PageContext, Snapshot};
use super::frame::Frame;
use crate::browser::editor::Editor;
use crate::state::Action;

#[derive(Clone, PartialEq, Properties)]
pub(crate) struct RootProps {
    pub(crate) state: Snapshot,
    pub(crate) editor: Editor,
    pub(crate) dispatch: Callback<Action>,
    /// Told of a state once all components have drawn it.
    pub(crate) on_rendered: Callback<Snapshot>,
}

#[component]
pub(crate) fn Root(RootProps { state, editor, dispatch, on_rendered }: &RootProps) -> Html {
    let on_rendered = on_rendered.clone();
    use_effect_with(state.clone(), move |state| on_rendered.emit(state.clone()));
    let context = PageContext {
        dispatch: dispatch.clone(),
        editor: editor.clone(),
        is_embedded: state.is_embedded,
        read_only: state.settings.read_only,
    };
    html! {
        <ContextProvider<PageContext> {context}>
            <Frame {state} />
        </ContextProvider<PageContext>>
    }
}
