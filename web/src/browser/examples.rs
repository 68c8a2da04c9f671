//! The texts of the examples, as `web/ts/examples.ts` fetches them.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

use super::js::{from_js, settled};
use crate::engine::Answer;

#[wasm_bindgen(raw_module = "web/ts/examples.ts")]
extern "C" {
    fn example(name: &str) -> Promise;
}

pub(crate) async fn text(name: &str) -> Answer<String> {
    from_js(settled(example(name)).await?)
}
