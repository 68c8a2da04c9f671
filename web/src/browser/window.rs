//! The address bar, the clipboard and the screen.

use gloo::timers::future::TimeoutFuture;
use gloo::utils::{history, window};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};

#[wasm_bindgen]
extern "C" {
    /// Throws where there is no clipboard, as on a page that is served without TLS.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
}

/// Whether the browser allowed it.
pub(crate) async fn copy(text: &str) -> bool {
    let Ok(writing) = write_text(text) else { return false };
    JsFuture::from(writing).await.is_ok()
}

/// Waits until what has been drawn so far is on screen.
pub(crate) async fn painted() {
    let frame = Promise::new(&mut |done, _| drop(window().request_animation_frame(&done)));
    let _ = JsFuture::from(frame).await;
    // A frame's callbacks run just before it is painted.
    TimeoutFuture::new(0).await;
}

/// The page's address without its fragment.
pub(crate) fn address() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

/// With its `#`, or empty.
pub(crate) fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// An entry of the history holds whether it shows the rules.
pub(crate) fn drop_fragment(shows_rules: bool) {
    // Where the history is off limits the fragment stays, which is harmless.
    let _ = history().replace_state_with_url(&shows_rules.into(), "", Some(&address()));
}

pub(crate) fn push_view(shows_rules: bool) {
    let _ = history().push_state(&shows_rules.into(), "");
}

pub(crate) fn entry_shows_rules() -> bool {
    history().state().is_ok_and(|state| state.is_truthy())
}

/// Scrolls no further than it takes to show an element.
pub(crate) fn scroll_to(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
