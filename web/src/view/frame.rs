//! The frame around everything: header, banners, footer.

use yew::prelude::*;

use super::context::{StateProps, use_page};
use super::controls::{Checkbox, IconButton, Toggle};
use super::dialogs::Dialogs;
use super::pane::{EditorPane, on_drop};
use super::reference::RuleReference;
use super::results::Results;
use super::text::{Prose, Toasts};
use crate::browser::disk;
use crate::state::{Action, Saving};
use crate::workspace::{Pane, Workspace};

#[component]
pub(super) fn Frame(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    // An embed lives inside its host's landmarks.
    let (view, main, footer) =
        if page.is_embedded { ("embed", "div", "div") } else { ("page", "main", "footer") };
    let comparing = state.workspace().comparing.then_some("comparing");
    html! {
        <div
            class={classes!("app", view)}
            data-theme={state.settings.theme.clone()}
            ondragover={disk::allow_drop}
            ondrop={on_drop(&page, Pane::After)}
        >
            if !page.is_embedded {
                <Header {state} />
            }
            <@{main} class="main">
                <Banners {state} />
                // Hidden and not removed, which would remove the editors too.
                <div class="workbench" hidden={state.reference.is_shown}>
                    <div class={classes!("panes", comparing)}>
                        <EditorPane {state} pane={Pane::Before} />
                        <EditorPane {state} pane={Pane::After} />
                    </div>
                    <Results {state} />
                </div>
                if state.reference.is_shown {
                    <RuleReference reference={state.reference.clone()} />
                }
            </@>
            <@{footer} class="footer"><Footer {state} /></@>
            <Dialogs {state} />
        </div>
    }
}

#[component]
fn Header(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    let (in_rules, comparing) = (state.reference.is_shown, state.workspace().comparing);
    let show_examples = page.dispatch.reform(|_| Action::Visit(Workspace::default()));
    html! {
        <header class="header">
            <h1 class="brand">{ "vmsslint" }</h1>
            <nav class="segments">
                <Toggle
                    label="Check"
                    is_on={!in_rules && !comparing}
                    onclick={page.on(Action::SetComparing(false))}
                />
                <Toggle
                    label="Compare"
                    is_on={!in_rules && comparing}
                    onclick={page.on(Action::SetComparing(true))}
                />
                <Toggle label="Rules" is_on={in_rules} onclick={page.on(Action::ShowReference)} />
            </nav>
            if !state.workspace().after.is_blank() {
                <div class="actions">
                    <button class="quiet" onclick={show_examples}>{ "Examples" }</button>
                    <button class="with-icon link-icon" onclick={page.on(Action::Share)}>
                        { "Share" }
                    </button>
                </div>
            }
        </header>
    }
}

#[component]
fn Banners(StateProps { state }: &StateProps) -> Html {
    let page = use_page();
    html! {
        <>
            <div role="alert">
                if let Some(problem) = &state.problem {
                    <div class="banner error">
                        <p><Prose text={problem.clone()} /></p>
                        <IconButton
                            icon="close-icon"
                            label="Dismiss"
                            onclick={page.on(Action::DismissProblem)}
                        />
                    </div>
                }
            </div>
            <div aria-live="polite">
                if state.saving.release.is_some() {
                    <div class="banner">
                        <p>{ "A new version of vmsslint is ready. Your text will be kept." }</p>
                        <button class="small" onclick={page.on(Action::AcceptRelease)}>
                            { "Reload" }
                        </button>
                        <button class="small quiet" onclick={page.on(Action::PostponeRelease)}>
                            { "Later" }
                        </button>
                    </div>
                }
                if let Some(earlier) = state.session.shelf.last() {
                    <div class="banner">
                        <p>{ about_earlier(earlier, &state.saving) }</p>
                        <button class="small" onclick={page.on(Action::GoBack)}>
                            { if earlier.borrowed { "Back to the example" } else { "Back to your text" } }
                        </button>
                        <button class="small quiet" onclick={page.on(Action::DiscardEarlier)}>
                            { "Discard it" }
                        </button>
                    </div>
                }
            </div>
        </>
    }
}

fn about_earlier(earlier: &Workspace, saving: &Saving) -> String {
    let what = if earlier.borrowed { "An example that you edited" } else { "Your earlier text" };
    let how_long = match (saving.is_on_device, saving.keeps(earlier)) {
        (false, _) => "",
        (true, false) => ", until this tab closes",
        (true, true) => ", and kept on this device",
    };
    format!("{what} is still here{how_long}.")
}

#[component]
fn Footer(StateProps { state }: &StateProps) -> Html {
    const CLEAR: &str = "Clear all text and the draft";
    let page = use_page();
    html! {
        <>
            <p class="with-icon lock-icon">{ "Nothing you paste leaves this browser." }</p>
            <Toasts toast={state.toast.clone().filter(|_| state.dialog.is_none())} />
            if page.is_embedded {
                <p>{ "vmsslint" }</p>
            } else {
                <div class="actions">
                    <Checkbox
                        label="Keep the draft after this tab closes"
                        checked={state.saving.is_on_device}
                        onchange={page.dispatch.reform(Action::KeepOnDevice)}
                    />
                    <button
                        class="small quiet"
                        aria-label={CLEAR}
                        title={CLEAR}
                        onclick={page.on(Action::Clear)}
                    >
                        { "Clear" }
                    </button>
                </div>
            }
        </>
    }
}
