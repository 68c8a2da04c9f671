//! The text form of links and drafts, as `web/ts/codec.ts` has the browser read and write it.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::store::StoreError;

#[wasm_bindgen(raw_module = "web/ts/codec.ts")]
extern "C" {
    #[wasm_bindgen(js_name = toBase64)]
    pub(crate) fn to_base64(bytes: &[u8]) -> String;
    #[wasm_bindgen(js_name = inflate)]
    fn start_inflating(base64: &str, limit: usize) -> Promise;
}

pub(crate) async fn inflate(base64: &str, limit: usize) -> Result<Vec<u8>, StoreError> {
    match JsFuture::from(start_inflating(base64, limit)).await {
        Ok(bytes) if bytes.is_null() => Err(StoreError::TooLarge),
        Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
        Err(_) => Err(StoreError::Damaged),
    }
}
