//! What the scripts call. `web/ts/host.ts` describes it.

use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ShadowRoot};

use crate::browser::host::{Host, read_settings};
use crate::browser::js::from_js;
use crate::folder;
use crate::page::{self, Mailbox, Message};
use crate::state::Action;

/// A mounted page.
#[wasm_bindgen]
pub struct App {
    page: Rc<Mailbox>,
    container: Element,
}

/// Shows the page in a shadow root.
#[wasm_bindgen]
pub fn mount(root: ShadowRoot, host: Host) -> Result<App, JsValue> {
    let settings = read_settings(&host.settings())?;
    let container = gloo::utils::document().create_element("div")?;
    root.append_child(&container)?;
    Ok(App { page: page::start(&root, container.clone(), &host, settings), container })
}

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(js_name = setFiles)]
    pub fn set_files(&self, files: JsValue) -> Result<(), JsValue> {
        self.page.send(Action::SetFiles(from_js(files)?));
        Ok(())
    }

    pub fn configure(&self, settings: &JsValue) -> Result<(), JsValue> {
        self.page.send(Action::Configure(read_settings(settings)?));
        Ok(())
    }

    #[wasm_bindgen(js_name = offerUpdate)]
    pub fn offer_update(&self, accept: Function) {
        self.page.send(Message::OfferRelease(accept));
    }

    pub fn destroy(self) {
        self.page.send(Message::Destroy);
        self.container.remove();
    }
}

#[wasm_bindgen(js_name = isSearched)]
pub fn is_searched(path: &str) -> bool {
    folder::is_searched(path)
}
