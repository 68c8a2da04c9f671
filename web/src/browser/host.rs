//! The host script, and the engine behind it.

use js_sys::{Error, Promise};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use vmsslint_api::{File, Fix, Secret};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ShadowRoot;

use super::editor::Editor;
use super::reader::Reader;
use crate::workspace::Choices;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn view(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn settings(this: &Host) -> Settings;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn files(this: &Host) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn link(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = onFiles)]
    pub(crate) fn on_files(this: &Host, files: &JsValue);
    #[wasm_bindgen(method, js_name = onReport)]
    pub(crate) fn on_report(this: &Host, report: &JsValue);
    #[wasm_bindgen(method, js_name = createEditor)]
    pub(crate) fn create_editor(this: &Host, root: &ShadowRoot, events: &JsValue) -> Editor;
    #[wasm_bindgen(method, variadic, js_name = call)]
    fn start(this: &Host, method: &str, arguments: Vec<JsValue>) -> Promise;

    pub type Settings;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn theme(this: &Settings) -> String;
    #[wasm_bindgen(method, getter, js_name = readOnly)]
    pub(crate) fn read_only(this: &Settings) -> bool;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn options(this: &Settings) -> Options;

    /// The engine's options. They stay in JavaScript, because the page only hands them on.
    #[derive(Clone)]
    pub(crate) type Options;

    #[wasm_bindgen(js_namespace = JSON, js_name = stringify)]
    fn json(options: &Options) -> String;
}

#[wasm_bindgen(raw_module = "web/ts/choices.ts")]
extern "C" {
    #[wasm_bindgen(js_name = withChoices)]
    fn with_choices(options: &Options, choices: JsValue, reopened: Option<&str>) -> Options;
}

/// What the engine is asked about.
#[derive(Serialize)]
pub(crate) struct Request {
    pub(crate) files: Vec<File>,
    pub(crate) before: Vec<File>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub(crate) options: Options,
}

/// The result of an engine call. The error says why there is none.
pub(crate) type Answer<T> = Result<T, String>;

impl Options {
    /// With the user's choices, and with no answer to a question that is `reopened`.
    pub(crate) fn with(&self, choices: &Choices, reopened: Option<&str>) -> Self {
        with_choices(self, to_js(choices), reopened)
    }

    pub(crate) fn differ_from(&self, other: &Self) -> bool {
        json(self) != json(other)
    }
}

impl Host {
    pub(crate) async fn call_raw(&self, method: &str, arguments: Vec<JsValue>) -> Answer<JsValue> {
        JsFuture::from(self.start(method, arguments)).await.map_err(describe)
    }

    pub(crate) async fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        arguments: Vec<JsValue>,
    ) -> Answer<T> {
        from_js(self.call_raw(method, arguments).await?)
    }

    pub(crate) async fn apply_fix(&self, files: &Vec<File>, fix: &Fix) -> Answer<Vec<File>> {
        let fixed: Option<_> = self.call("applyFix", vec![to_js(files), to_js(fix)]).await?;
        fixed.ok_or_else(|| "The fix does not fit the text.".to_owned())
    }

    pub(crate) async fn secrets(&self, files: &[File], options: &Options) -> Answer<Vec<Secret>> {
        let request =
            Request { files: files.to_vec(), before: Vec::new(), options: options.clone() };
        self.call("secrets", vec![to_js(&request)]).await
    }
}

pub(crate) fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&Serializer::json_compatible()).unwrap_or_default()
}

pub(crate) fn from_js<T: DeserializeOwned>(value: JsValue) -> Answer<T> {
    T::deserialize(Reader(value)).map_err(|error| error.to_string())
}

/// The message of whatever JavaScript threw.
pub(crate) fn describe(thrown: JsValue) -> String {
    let message = thrown.dyn_ref::<Error>().map(|error| error.message().into());
    message.or_else(|| thrown.as_string()).unwrap_or_default()
}
