//! The user's files, as `web/ts/disk.ts` reads and writes them.

use js_sys::Promise;
use serde::Deserialize;
use vmsslint_api::Request;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, HtmlInputElement};

use super::js::{from_js, settled};
use crate::document::{Document, Encoding};
use crate::engine::Answer;
use crate::folder::{self, Opened};
use crate::tabs::TAB_LIMIT;

#[wasm_bindgen(raw_module = "web/ts/disk.ts")]
extern "C" {
    /// Files and folders to open.
    pub(crate) type Picks;

    pub(crate) fn picked(input: HtmlInputElement) -> Option<Picks>;
    #[wasm_bindgen(js_name = allowDrop)]
    pub(crate) fn allow_drop(event: DragEvent);
    pub(crate) fn dropped(event: DragEvent) -> Option<Picks>;
    pub(crate) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = read)]
    fn start_reading(picks: Picks, file_limit: usize, byte_limit: usize) -> Promise;
}

#[derive(Deserialize)]
struct Read {
    path: String,
    start: Vec<u8>,
    text: String,
}

/// The documents, in the order of their names, or why they cannot be opened.
pub(crate) async fn read(picks: Picks) -> Answer<Opened> {
    let reading = start_reading(picks, TAB_LIMIT, Request::LIMIT);
    let (files, is_folder): (Vec<Read>, bool) = from_js(settled(reading).await?)?;
    let document = |Read { path, start, text }: &Read| Document {
        encoding: Encoding::of(start),
        ..Document::new(path, text)
    };
    Ok(Opened { documents: folder::arrange(files.iter().map(document).collect()), is_folder })
}
