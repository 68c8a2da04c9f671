//! What the reducer asks to have done outside the state.

use std::rc::Rc;

use serde::Serialize;
use vmsslint_api::{Fix, Range, Request, Severity};

use super::Preview;
use crate::document::{Document, DocumentId};
use crate::examples::Sample;
use crate::job::Job;

#[derive(Clone)]
pub enum Effect {
    /// Ends in `TimerFired`, unless the same timer is started again first.
    StartTimer {
        timer: Timer,
        milliseconds: u32,
    },

    /// Ends in `Checked` if the revision is still the latest, and otherwise in `CheckOutdated`.
    Check {
        revision: u32,
        request: Rc<Request>,
    },
    /// Ends in `JobDone`.
    Run {
        revision: u32,
        request: Box<Request>,
        job: Job,
    },
    /// Ends in `Previewed`.
    Preview {
        preview: Preview,
        request: Rc<Request>,
        fix: Fix,
    },
    /// Ends in `RulesLoaded`.
    LoadRules,
    /// Ends in `Explained`.
    Explain(String),
    /// Ends in `Extracted`.
    Extract(Document),
    /// Ends in `ExampleLoaded`.
    LoadExample(&'static Sample),
    /// Ends in `FirstResultPainted`.
    AwaitPaint,

    LoadEditorExtras,
    /// Replaces texts in the editor, and puts each cursor after the change.
    ReplaceTexts(Vec<(DocumentId, Rc<str>)>),
    Mark {
        id: DocumentId,
        marks: Vec<Mark>,
        changed_lines: Vec<usize>,
    },
    /// Scrolls a range into view, and leaves the cursor and the focus where they are.
    Reveal(DocumentId, Range),
    /// Focuses the editor, and puts the cursor at the range if there is one.
    Focus(DocumentId, Option<Range>),
    /// Scrolls the card of the open finding into view.
    RevealCard,

    /// Tells the host script what the files now are.
    PublishFiles,
    /// Ends in `DeviceRead`, before the present event does.
    ReadDevice,
    /// Ends in `DraftSaved`.
    SaveDraft {
        tab: Option<String>,
        device: Option<String>,
    },
    RemoveDraftFromTab,
    RemoveDraftFromDevice,
    /// Ends in `Copied(what)` or `CopyRefused`.
    Copy {
        what: &'static str,
        text: String,
    },
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    DropFragment,
    /// Gives the view an entry in the browser's history.
    PushView,
    ReloadIntoRelease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    Check,
    Draft,
    Toast,
    /// Ends a run of typing, which is one step for Undo.
    Typing,
    /// Ends the time in which a second click would be an accident.
    Repeat,
}

/// A finding, as the editor underlines it.
#[derive(Clone, Serialize)]
pub struct Mark {
    pub range: Range,
    pub severity: Severity,
    pub message: String,
    pub rule: String,
}
