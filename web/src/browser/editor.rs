//! The editor of `web/ts/editor.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::document::DocumentId;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Editor;

    #[wasm_bindgen(method, js_name = loadExtras)]
    pub(crate) fn load_extras(this: &Editor);
    #[wasm_bindgen(method)]
    pub(crate) fn open(this: &Editor, id: DocumentId, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn close(this: &Editor, id: DocumentId);
    #[wasm_bindgen(method)]
    pub(crate) fn text(this: &Editor, id: DocumentId) -> Option<String>;
    #[wasm_bindgen(method)]
    pub(crate) fn show(this: &Editor, parent: &Element, id: DocumentId, look: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn replace(this: &Editor, texts: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn mark(this: &Editor, id: DocumentId, marks: JsValue, changed: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn reveal(this: &Editor, id: DocumentId, range: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn focus(this: &Editor, id: DocumentId, range: JsValue);
    #[wasm_bindgen(method)]
    pub(crate) fn destroy(this: &Editor);
}

#[derive(Serialize)]
pub(crate) struct Events {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub(crate) edited: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub(crate) hover: JsValue,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub(crate) command: JsValue,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Look {
    pub(crate) label: &'static str,
    pub(crate) placeholder: &'static str,
    pub(crate) language: &'static str,
    pub(crate) read_only: bool,
}
