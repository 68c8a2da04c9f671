//! What the scripts call. `web/ts/host.ts` describes it.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRoot};
use yew::{AppHandle, Renderer};

use crate::browser::host::{Host, Settings, from_js};
use crate::folder;
use crate::page::{Message, Page, Props};

/// A mounted page.
#[wasm_bindgen]
pub struct App {
    handle: AppHandle<Page>,
    container: Element,
}

/// Shows the page in a shadow root.
#[wasm_bindgen]
pub fn mount(root: ShadowRoot, host: Host) -> Result<App, JsValue> {
    let container = gloo::utils::document().create_element("div")?;
    root.append_child(&container)?;
    let props = Props { root, host };
    let handle = Renderer::with_root_and_props(container.clone(), props).render();
    Ok(App { handle, container })
}

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, files: JsValue) -> Result<(), JsValue> {
        let files: Vec<_> = from_js(files)?;
        self.handle.send_message(Message::run(move |page| page.set_files(&files)));
        Ok(())
    }

    pub fn configure(&self, settings: Settings) {
        self.handle.send_message(Message::run(|page| page.configure(settings)));
    }

    #[wasm_bindgen(js_name = offerUpdate)]
    pub fn offer_update(&self, accept: Function) {
        self.handle.send_message(Message::run(|page| page.release = Some(accept)));
    }

    pub fn destroy(self) {
        self.handle.destroy();
        self.container.remove();
    }
}

#[wasm_bindgen(js_name = isSearched)]
pub fn is_searched(path: &str) -> bool {
    folder::is_searched(path)
}

#[wasm_bindgen(js_name = isWanted)]
pub fn is_wanted(path: &str) -> bool {
    folder::is_wanted(path)
}
