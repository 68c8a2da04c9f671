//! The engine as an npm package. Each function adapts the one of its name in `vmsslint-core`.

mod convert;
#[cfg(feature = "full")]
pub mod full;

use convert::{Returned, output, request_argument};
use wasm_bindgen::prelude::*;

/// Checks the scale sets in a request.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn analyze(#[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue) -> Returned {
    output(&vmsslint_core::analyze(&request_argument(request)?))
}
