//! The crate in `web/extras`, as `web/ts/extras.ts` loads it.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::host::{Answer, describe};

#[wasm_bindgen(raw_module = "web/ts/extras.ts")]
extern "C" {
    #[wasm_bindgen(js_name = loadExtras)]
    fn start_loading() -> Promise;
    #[wasm_bindgen(js_name = hasExtras)]
    pub(crate) fn are_loaded() -> bool;
    /// Only once they are loaded.
    pub(crate) fn compress(bytes: &[u8], level: u8) -> Vec<u8>;
    /// Only once they are loaded.
    pub(crate) fn hunks(old: &str, new: &str) -> Vec<u32>;
}

pub(crate) async fn load() -> Answer<()> {
    JsFuture::from(start_loading()).await.map(drop).map_err(describe)
}
