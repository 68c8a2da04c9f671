//! Converts between JavaScript's values and Rust's.

use js_sys::{Error, Promise};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::engine::Answer;

pub(crate) fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&Serializer::json_compatible()).unwrap_or_default()
}

/// The error leaves out what serde says, which may quote a secret.
pub(crate) fn from_js<T: DeserializeOwned>(value: JsValue) -> Answer<T> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|_| "The page was given data that it cannot read.".to_owned())
}

/// What a promise resolves to, or the message of what it rejects with.
pub(crate) async fn settled(promise: Promise) -> Answer<JsValue> {
    JsFuture::from(promise).await.map_err(|thrown| {
        let message = thrown.dyn_ref::<Error>().map(|error| error.message().into());
        message.or_else(|| thrown.as_string()).unwrap_or_default()
    })
}
