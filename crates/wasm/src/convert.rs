//! Converts between JavaScript's values and the engine's, and words the errors.

use js_sys::{Array, Object, Reflect, TypeError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use vmsslint_api::{Options, Request, members};
use wasm_bindgen::prelude::*;

/// A value for JavaScript, or an error to throw.
pub(crate) type Returned = Result<JsValue, JsValue>;

/// The value as `JSON.parse` would give it from the command line's output.
pub(crate) fn output(value: &impl Serialize) -> Returned {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

pub(crate) fn argument<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, JsValue> {
    serde_wasm_bindgen::from_value(value).map_err(|error| {
        let message = String::from(JsValue::from(error).unchecked_into::<TypeError>().message());
        // What serde puts before "expected" quotes the value, which may be a file with secrets.
        match message.rsplit_once(", expected ") {
            Some((_, expected)) => invalid(name, &format!("expected {expected}")),
            None => invalid(name, &message),
        }
    })
}

/// Every member of a request is optional, so one that is misspelt would otherwise go unnoticed.
pub(crate) fn request_argument(value: JsValue) -> Result<Request, JsValue> {
    let request = known_members("request", &value, members::<Request>())?;
    let key = JsValue::from("options");
    let options = Reflect::get(&request, &key)?;
    if !options.is_undefined() {
        let options = known_members("request.options", &options, members::<Options>())?;
        Reflect::set(&request, &key, &options)?;
    }
    argument("request", request)
}

/// Copies an object without its undefined members. It may have only the `known` ones.
fn known_members(name: &str, value: &JsValue, known: &[&str]) -> Returned {
    let refuse = |fault: &str| invalid(name, &format!("{fault}; it may have {}", known.join(", ")));
    if !value.is_object() || Array::is_array(value) {
        return Err(refuse("expected an object"));
    }
    let copy = Object::new();
    for key in Object::keys(value.unchecked_ref::<Object>()) {
        let text = key.as_string().unwrap_or_default();
        if !known.contains(&&*text) {
            return Err(refuse(&format!("unknown member `{text}`")));
        }
        let member = Reflect::get(value, &key)?;
        if !member.is_undefined() {
            Reflect::set(&copy, &key, &member)?;
        }
    }
    Ok(copy.into())
}

fn invalid(name: &str, reason: &str) -> JsValue {
    TypeError::new(&format!("`{name}` is not valid: {reason}")).into()
}
