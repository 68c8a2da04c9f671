//! Starts the engine's jobs, such as fixes and rewrites, and acts on their results.

use vmsslint_api::{File, Fix, Rewrite, Target};

use super::{Dialog, Effect, State};
use crate::engine::{Answer, Diffs, Done, Job};
use crate::listing::count;

/// The dialog that rewrites a scale set as another resource type.
#[derive(Clone, PartialEq)]
pub struct Rewriting {
    pub scale_set: String,
    pub target: Target,
    /// `None` until the engine has answered.
    pub result: Option<(Rewrite, Diffs)>,
}

impl State {
    pub(super) fn run(&mut self, job: Job) {
        self.emit(Effect::Run { revision: self.checking.revision, request: self.request(), job });
    }

    /// Does nothing when the text has changed since the report that the fix is from.
    pub(super) fn apply(&mut self, fix: Fix) {
        let is_offered = matches!(self.dialog, Some(Dialog::Rewrite(_)))
            || self.checking.findings().iter().any(|finding| finding.fixes.contains(&fix));
        if is_offered && self.checking.is_fresh() {
            self.dialog = None;
            self.run(Job::Apply(fix));
        }
    }

    pub(super) fn show_changes(&mut self) {
        let documents = self.workspace().after.documents();
        let old = documents.iter().map(|it| File::new(&it.name, &*it.original)).collect();
        let new = documents.iter().map(|it| File::new(&it.name, &*it.text)).collect();
        self.dialog = Some(Dialog::Changes(None));
        self.run(Job::Compare { old, new });
    }

    pub(super) fn show_rewrite(&mut self, scale_set: String, target: Target) {
        let rewriting = Rewriting { scale_set: scale_set.clone(), target, result: None };
        self.dialog = Some(Dialog::Rewrite(rewriting));
        self.run(Job::Rewrite { scale_set, target });
    }

    /// A result that is about an earlier revision is dropped.
    pub(super) fn job_done(&mut self, revision: u32, result: Answer<Done>) {
        match result {
            Err(reason) => self.fail(&reason),
            Ok(done) if revision == self.checking.revision => self.accept(done),
            // After a double click, the first click's toast and its undo button stay.
            Ok(_) if self.toast.is_some() => {}
            Ok(_) => self.say("The text changed, so nothing was done. Try again.".to_owned(), None),
        }
    }

    fn accept(&mut self, done: Done) {
        match done {
            Done::Applied { title, files } => {
                self.replace_texts(&files, format!("Applied: {title}"));
            }
            Done::FixedAll(fixed) => {
                let summary = format!("Made {}.", count(fixed.applied.len(), "safe change"));
                self.replace_texts(&fixed.files, summary);
            }
            Done::Recorded { key, files } => {
                self.session.current.choices.answer(&key, None);
                self.replace_texts(&files, "Saved the answer as a comment.".to_owned());
            }
            Done::Compared(diffs) => {
                if let Some(Dialog::Changes(shown)) = &mut self.dialog {
                    *shown = Some(diffs);
                }
            }
            Done::Rewritten { target, rewrite, diffs } => {
                if let Some(Dialog::Rewrite(shown)) = &mut self.dialog
                    && (shown.target, &shown.scale_set) == (target, &rewrite.scale_set)
                {
                    shown.result = Some((rewrite, diffs));
                }
            }
            Done::FoundSecrets(secrets) => self.found_secrets(secrets),
            Done::Markdown(markdown) => self.copy("the findings as Markdown", markdown),
        }
    }
}
