//! Keeps the report in step with the text.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Function;
use vmsslint_api::{Format, Report};
use wasm_bindgen::JsValue;

use super::Page;
use crate::browser::host::{Answer, Request, from_js, to_js};
use crate::browser::{extras, window};
use crate::document::DocumentId;

#[derive(Default)]
pub(crate) struct Checking {
    /// Rises with each change to the texts or the options.
    pub(super) revision: u32,
    pub(crate) outcome: Option<Rc<Outcome>>,
    /// Why the last analysis gave no report.
    pub(crate) failure: Option<String>,
    /// Until a result has been on screen, nothing is fetched unasked that could hold it up.
    pub(super) has_shown_result: bool,
    is_running: bool,
    pause: Option<Timeout>,
}

/// A report, with what it is about.
pub(crate) struct Outcome {
    pub(super) revision: u32,
    pub(crate) request: Request,
    pub(crate) report: Report,
    /// As the engine gave it, to hand on without converting it back.
    pub(super) raw_report: JsValue,
}

impl Outcome {
    pub(crate) fn format_of(&self, file: &str) -> Option<Format> {
        self.report.inputs.iter().find(|input| input.file == file).map(|input| input.format)
    }
}

impl Page {
    /// The outcome, unless the text has changed since. Only then do its places hold.
    pub(crate) fn fresh_outcome(&self) -> Option<Rc<Outcome>> {
        self.checking.outcome.clone().filter(|outcome| outcome.revision == self.checking.revision)
    }

    pub(crate) fn check_again(&mut self) {
        self.checking.revision += 1;
        self.check();
    }

    /// Waits for a pause in the typing, and for a longer one when there is much text to hand over.
    pub(super) fn check_after_pause(&mut self) {
        let milliseconds = 120 + (self.workspace().size() / 8000).min(900) as u32;
        self.checking.revision += 1;
        self.checking.pause = Some(self.later(milliseconds, Self::check));
    }

    /// For when the last report is about other texts altogether.
    pub(super) fn start_over(&mut self) {
        self.forget_report();
        self.changed();
    }

    pub(super) fn forget_report(&mut self) {
        self.checking.outcome = None;
        self.list = Default::default();
    }

    /// One analysis runs at a time, so that slow ones never queue up.
    pub(super) fn check(&mut self) {
        self.checking.pause = None;
        if std::mem::replace(&mut self.checking.is_running, true) {
            return;
        }
        let (host, revision) = (self.host.clone(), self.checking.revision);
        let request = self.request();
        let arguments = vec![to_js(&request)];
        let analysis = async move { host.call_raw("analyze", arguments).await };
        self.spawn(analysis, move |page, answer| {
            page.checking.is_running = false;
            // Converting a large report holds up the typing, so one that is outdated is not read.
            if page.checking.revision == revision {
                page.checked(answer.and_then(|raw_report| {
                    let report = from_js(raw_report.clone())?;
                    Ok(Outcome { revision, request, report, raw_report })
                }));
            } else if page.checking.pause.is_none() {
                page.check();
            }
        });
    }

    pub(super) fn request(&self) -> Request {
        let workspace = self.workspace();
        let options = self.settings.options().with(&workspace.choices, None);
        Request { files: workspace.after.files(), before: workspace.files_before(), options }
    }

    pub(super) fn hover(&mut self, id: DocumentId, position: JsValue, answer: Function) {
        let mut request = self.request();
        let workspace = self.workspace();
        let is_after = workspace.after.active().id == id;
        let tabs = if is_after { &workspace.after } else { &workspace.before };
        (request.files, request.before) = (tabs.files(), Vec::new());
        let arguments = vec![to_js(&request), tabs.active().name.as_str().into(), position];
        let host = self.host.clone();
        wasm_bindgen_futures::spawn_local(async move {
            // A hover that fails shows nothing. An engine that is broken shows in the next check.
            let hover = host.call_raw("hover", arguments).await.unwrap_or(JsValue::NULL);
            let _ = answer.call1(&JsValue::NULL, &hover);
        });
    }

    /// If this fails, whatever cannot do without them tries again and says so.
    fn load_extras(&self) {
        self.editing.editor.load_extras();
        self.spawn(extras::load(), |page, _| {
            if page.fresh_outcome().is_some() {
                page.mark_documents();
            }
        });
    }

    fn checked(&mut self, answer: Answer<Outcome>) {
        (self.checking.outcome, self.checking.failure) = match answer {
            Ok(outcome) => (Some(Rc::new(outcome)), None),
            Err(reason) => (None, Some(reason)),
        };
        self.mark_documents();
        if !self.checking.has_shown_result && !self.workspace().after.is_blank() {
            self.spawn(window::painted(), |page, ()| {
                page.checking.has_shown_result |= page.checking.outcome.is_some();
                page.load_extras();
            });
        }
        let Some(outcome) = self.fresh_outcome() else { return };
        self.host.on_report(&outcome.raw_report);
        if !std::mem::replace(&mut self.list.is_settled, true) {
            self.reveal_what_matters();
        }
    }
}
