//! The engine as an npm package. Each function adapts the one of its name in `vmsslint-core`.

mod convert;

use convert::{Returned, argument, output, request_argument};
use vmsslint_api::File;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start, skip_typescript)]
fn start() {
    // A panic's own message may quote the input, and so a secret. Its place is enough for a report.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        wasm_bindgen::throw_str(&format!("vmsslint has a bug at {place}"));
    }));
}

/// Checks the scale sets in a request.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn analyze(#[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue) -> Returned {
    output(&vmsslint_core::analyze(&request_argument(request)?))
}

/// The files with one fix applied, or `null` when its edits do not fit them.
#[wasm_bindgen(js_name = applyFix, unchecked_return_type = "File[] | null")]
pub fn apply_fix(
    #[wasm_bindgen(unchecked_param_type = "File[]")] files: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Fix")] fix: JsValue,
) -> Returned {
    let files: Vec<File> = argument("files", files)?;
    output(&vmsslint_core::apply_fix(&files, &argument("fix", fix)?))
}

/// Applies fixes up to a safety until none is left.
#[wasm_bindgen(js_name = fixAll, unchecked_return_type = "Fixed")]
pub fn fix_all(
    #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Safety")] safety: JsValue,
) -> Returned {
    output(&vmsslint_core::fix_all(&request_argument(request)?, argument("safety", safety)?))
}

/// The rule reference.
#[wasm_bindgen(unchecked_return_type = "RuleInfo[]")]
pub fn rules() -> Returned {
    output(&vmsslint_core::rules())
}

/// What an error message from Terraform or Azure means.
#[wasm_bindgen(unchecked_return_type = "Explanation")]
pub fn explain(#[wasm_bindgen(unchecked_param_type = "string")] message: JsValue) -> Returned {
    output(&vmsslint_core::explain(&argument::<String>("message", message)?))
}

/// The value of the expression at a place, or `null` when there is none.
#[wasm_bindgen(unchecked_return_type = "Hover | null")]
pub fn hover(
    #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
    #[wasm_bindgen(unchecked_param_type = "string")] file: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Position")] position: JsValue,
) -> Returned {
    let request = request_argument(request)?;
    let file: String = argument("file", file)?;
    output(&vmsslint_core::hover(&request, &file, argument("position", position)?))
}

/// The places in a request's files that hold secrets.
#[wasm_bindgen(unchecked_return_type = "Secret[]")]
pub fn secrets(#[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue) -> Returned {
    output(&vmsslint_core::secrets(&request_argument(request)?))
}

/// Rewrites each Terraform scale set as another resource type.
#[wasm_bindgen(unchecked_return_type = "Migration")]
pub fn migrate(
    #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Target")] target: JsValue,
) -> Returned {
    output(&vmsslint_core::migrate(&request_argument(request)?, argument("target", target)?))
}

/// A report as Markdown, for a ticket or a pull request.
#[wasm_bindgen]
pub fn markdown(
    #[wasm_bindgen(unchecked_param_type = "Report")] report: JsValue,
) -> Result<String, JsValue> {
    Ok(vmsslint_core::markdown(&argument("report", report)?))
}

/// The configuration in a paste, without what stands around it, under a name that fits its format.
#[wasm_bindgen(unchecked_return_type = "File")]
pub fn extract(#[wasm_bindgen(unchecked_param_type = "File")] paste: JsValue) -> Returned {
    output(&vmsslint_core::extract(&argument("paste", paste)?))
}

/// Those of the unread paths that an analysis needs besides the files, which may name more.
#[wasm_bindgen(unchecked_return_type = "string[]")]
pub fn needed(
    #[wasm_bindgen(unchecked_param_type = "string[]")] unread: JsValue,
    #[wasm_bindgen(unchecked_param_type = "File[]")] files: JsValue,
) -> Returned {
    let (unread, files): (Vec<String>, Vec<File>) =
        (argument("unread", unread)?, argument("files", files)?);
    output(&vmsslint_core::needed(&unread, &files))
}
