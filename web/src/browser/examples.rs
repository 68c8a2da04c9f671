//! The texts of the examples, as `web/ts/examples.ts` fetches them.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::host::{Answer, describe, from_js};

#[wasm_bindgen(raw_module = "web/ts/examples.ts")]
extern "C" {
    fn example(name: &str) -> Promise;
}

pub(crate) async fn text(name: &str) -> Answer<String> {
    from_js(JsFuture::from(example(name)).await.map_err(describe)?)
}
