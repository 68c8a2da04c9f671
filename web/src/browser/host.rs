//! The host script of `web/ts/host.ts`, and the engine behind it.

use js_sys::{JSON, Promise};
use serde::de::DeserializeOwned;
use vmsslint_api::{
    Explanation, File, Fix, Fixed, Migration, Report, Request, RuleInfo, Safety, Secret, Target,
};
use wasm_bindgen::prelude::*;
use web_sys::ShadowRoot;

use super::editor::Editor;
use super::js::{from_js, settled, to_js};
use crate::engine::{Answer, Engine};
use crate::state::Settings;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn view(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn settings(this: &Host) -> JsValue;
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
    /// Calls a function of the npm package.
    #[wasm_bindgen(method, variadic)]
    pub(crate) fn call(this: &Host, method: &str, arguments: Vec<JsValue>) -> Promise;
}

/// Going through JSON drops the options that are `undefined`, which the engine allows.
pub(crate) fn read_settings(settings: &JsValue) -> Result<Settings, JsValue> {
    Ok(from_js(JSON::parse(&String::from(JSON::stringify(settings)?))?)?)
}

impl Host {
    async fn ask<T: DeserializeOwned>(&self, method: &str, arguments: Vec<JsValue>) -> Answer<T> {
        from_js(settled(self.call(method, arguments)).await?)
    }
}

impl Engine for Host {
    async fn analyze(&self, request: &Request) -> Answer<Report> {
        self.ask("analyze", vec![to_js(request)]).await
    }

    async fn apply_fix(&self, files: &[File], fix: &Fix) -> Answer<Option<Vec<File>>> {
        self.ask("applyFix", vec![to_js(files), to_js(fix)]).await
    }

    async fn fix_all(&self, request: &Request, safety: Safety) -> Answer<Fixed> {
        self.ask("fixAll", vec![to_js(request), to_js(&safety)]).await
    }

    async fn migrate(&self, request: &Request, target: Target) -> Answer<Migration> {
        self.ask("migrate", vec![to_js(request), to_js(&target)]).await
    }

    async fn secrets(&self, request: &Request) -> Answer<Vec<Secret>> {
        self.ask("secrets", vec![to_js(request)]).await
    }

    async fn markdown(&self, report: &Report) -> Answer<String> {
        self.ask("markdown", vec![to_js(report)]).await
    }

    async fn rules(&self) -> Answer<Vec<RuleInfo>> {
        self.ask("rules", Vec::new()).await
    }

    async fn explain(&self, message: &str) -> Answer<Explanation> {
        self.ask("explain", vec![message.into()]).await
    }

    async fn extract(&self, paste: &File) -> Answer<File> {
        self.ask("extract", vec![to_js(paste)]).await
    }
}
