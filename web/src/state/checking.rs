//! Keeps the report in step with the text.

use std::rc::Rc;

use vmsslint_api::{Finding, Format, Location, Report, Request, build};

use super::{Dialog, Effect, List, State, Timer};
use crate::engine::Answer;
use crate::workspace::Choices;

#[derive(Clone, Default)]
pub struct Checking {
    /// Rises with each change to the texts or the options.
    pub revision: u32,
    /// The latest report, which may be about an earlier revision.
    pub report: Option<Rc<Report>>,
    /// Why the last check gave no report.
    pub failure: Option<String>,
    /// What the report is about, for as long as that is the latest revision.
    pub(super) checked: Option<Rc<Request>>,
    /// Until a result is on screen, nothing that could delay it is loaded in advance.
    pub(super) has_painted_result: bool,
    is_running: bool,
    is_waiting_for_pause: bool,
}

impl Checking {
    /// Whether the report is about the text as it is now. Only then are its ranges right.
    pub fn is_fresh(&self) -> bool {
        self.checked.is_some()
    }

    pub fn findings(&self) -> &[Finding] {
        self.report.as_ref().map_or(&[], |report| &report.findings)
    }

    /// The rule and the place that best explain an error message in the input.
    pub(super) fn cause(&self) -> Option<(&str, &Location)> {
        let best = self.report.as_ref()?.explanation.as_ref()?.matches.first()?;
        Some((&best.rule, best.place.as_ref()?))
    }

    pub fn format_of(&self, file: &str) -> Option<Format> {
        let inputs = &self.report.as_ref()?.inputs;
        inputs.iter().find(|input| input.file == file).map(|input| input.format)
    }
}

impl State {
    /// The texts and options as they are now.
    pub fn request(&self) -> Request {
        let workspace = self.workspace();
        build!(Request {
            files: workspace.after.files(),
            before: workspace.files_before(),
            options: workspace.choices.over(&self.settings.options),
        })
    }

    pub(super) fn choose(&mut self, change: impl FnOnce(&mut Choices)) {
        change(&mut self.session.current.choices);
        self.changed();
    }

    pub(super) fn check_again(&mut self) {
        self.next_revision();
        self.check();
    }

    /// Waits for a pause in the typing, and for a longer one when there is much text to send.
    pub(super) fn check_after_pause(&mut self) {
        self.next_revision();
        self.checking.is_waiting_for_pause = true;
        let milliseconds = 120 + (self.workspace().size() / 8000).min(900) as u32;
        self.emit(Effect::StartTimer { timer: Timer::Check, milliseconds });
    }

    pub(super) fn end_pause(&mut self) {
        if self.checking.is_waiting_for_pause {
            self.check();
        }
    }

    /// For when the last report is about other texts altogether.
    pub(super) fn start_over(&mut self) {
        self.checking.report = None;
        self.list = List::default();
        self.changed();
    }

    /// One check runs at a time, so that slow ones never queue up.
    pub(super) fn check(&mut self) {
        self.checking.is_waiting_for_pause = false;
        if !std::mem::replace(&mut self.checking.is_running, true) {
            let (revision, request) = (self.checking.revision, Rc::new(self.request()));
            self.emit(Effect::Check { revision, request });
        }
    }

    pub(super) fn check_outdated(&mut self) {
        self.checking.is_running = false;
        if !self.checking.is_waiting_for_pause {
            self.check();
        }
    }

    pub(super) fn checked(&mut self, request: Rc<Request>, report: Answer<Rc<Report>>) {
        let checking = &mut self.checking;
        checking.is_running = false;
        (checking.report, checking.checked, checking.failure) = match report {
            Ok(report) => (Some(report), Some(request), None),
            Err(reason) => (None, None, Some(reason)),
        };
        self.mark_documents();
        if !self.checking.has_painted_result && !self.workspace().after.is_blank() {
            self.emit(Effect::AwaitPaint);
        }
        if self.checking.is_fresh() && !std::mem::replace(&mut self.list.has_scrolled, true) {
            self.scroll_to_first_result();
        }
    }

    pub(super) fn first_result_painted(&mut self) {
        self.checking.has_painted_result |= self.checking.report.is_some();
        self.emit(Effect::LoadEditorExtras);
    }

    /// Closes the dialogs that hold ranges in the old text: of secrets to remove, or of edits.
    fn next_revision(&mut self) {
        self.checking.revision += 1;
        self.checking.checked = None;
        self.dialog.take_if(|dialog| !matches!(dialog, Dialog::Name { .. } | Dialog::Copy(_)));
    }
}
