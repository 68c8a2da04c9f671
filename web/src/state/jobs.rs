//! Starts the engine's jobs, such as fixes and rewrites, and acts on their results.

use vmsslint_api::{File, Fix, Rewrite, Target};

use super::{Dialog, Effect, State, Timer};
use crate::engine::{Answer, Diffs};
use crate::job::{Done, Job, Listed};
use crate::listing::count;

/// A second click this soon was meant for the first one's button, whatever stands there by then.
const REPEAT_MILLISECONDS: u32 = 600;

/// The dialog that rewrites a scale set as another resource type.
#[derive(Clone, PartialEq)]
pub struct Rewriting {
    pub scale_set: Listed,
    pub target: Target,
    /// `None` until the engine has answered.
    pub result: Option<(Rewrite, Diffs)>,
}

impl State {
    pub(super) fn run(&mut self, job: Job) {
        self.emit(Effect::Run {
            revision: self.checking.revision,
            request: self.request().into(),
            job,
        });
    }

    /// Whether the buttons that act on a finding work.
    pub fn takes_fixes(&self) -> bool {
        self.checking.is_fresh() && !self.ignores_repeats
    }

    pub(super) fn pause_repeats(&mut self) {
        self.ignores_repeats = true;
        self.emit(Effect::StartTimer { timer: Timer::Repeat, milliseconds: REPEAT_MILLISECONDS });
    }

    /// Runs a job that changes the text, unless it is the second half of a double click.
    pub(super) fn change(&mut self, job: Job) {
        if !self.ignores_repeats && !self.settings.read_only {
            self.dialog = None;
            self.pause_repeats();
            self.run(job);
        }
    }

    pub(super) fn answer(&mut self, key: &str, answer: Option<&str>) {
        if answer.is_none() || !self.ignores_repeats {
            self.pause_repeats();
            self.choose(|it| it.answer(key, answer));
            self.focus_editor();
        }
    }

    pub(super) fn apply_shown_fix(&mut self) {
        let finding = self.open_finding().map(|index| &self.checking.findings()[index]);
        match finding.and_then(|finding| finding.fixes.get(self.list.fix)) {
            _ if self.dialog.is_some() || self.reference.is_shown => {}
            Some(fix) => self.apply(fix.clone()),
            None => self.say("No finding with a fix is open.".to_owned()),
        }
    }

    /// Does nothing when the text has changed since the report that the fix is from.
    pub(super) fn apply(&mut self, fix: Fix) {
        let is_offered = matches!(self.dialog, Some(Dialog::Rewrite(_)))
            || self.checking.findings().iter().any(|finding| finding.fixes.contains(&fix));
        if is_offered && self.checking.is_fresh() {
            self.change(Job::Apply(fix));
        }
    }

    pub(super) fn show_changes(&mut self) {
        let documents = self.workspace().after.documents();
        let old = documents.iter().map(|it| File::new(&it.name, &*it.original)).collect();
        let new = documents.iter().map(|it| File::new(&it.name, &*it.text)).collect();
        self.dialog = Some(Dialog::Changes(None));
        self.run(Job::Compare { old, new });
    }

    pub(super) fn show_rewrite(&mut self, scale_set: Listed, target: Target) {
        let rewriting = Rewriting { scale_set: scale_set.clone(), target, result: None };
        self.dialog = Some(Dialog::Rewrite(rewriting));
        self.run(Job::Rewrite { scale_set, target });
    }

    /// A result that is about an earlier revision is dropped.
    pub(super) fn job_done(&mut self, revision: u32, result: Answer<Done>) {
        match result {
            Err(reason) => self.fail(&reason),
            Ok(done) if revision == self.checking.revision => self.accept(done),
            // After a double click, the first click's toast stays.
            Ok(_) if self.toast.is_some() => {}
            Ok(_) => self.say("The text changed, so nothing was done. Try again.".to_owned()),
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
                self.replace_texts(&files, "Recorded the answer in the text.".to_owned());
            }
            Done::Compared(diffs) => {
                if let Some(Dialog::Changes(shown)) = &mut self.dialog {
                    *shown = Some(diffs);
                }
            }
            Done::Rewritten { scale_set, target, rewrite, diffs } => {
                if let Some(Dialog::Rewrite(shown)) = &mut self.dialog
                    && (shown.target, &shown.scale_set) == (target, &scale_set)
                {
                    shown.result = Some((rewrite, diffs));
                }
            }
            Done::Shared(shared) => self.show_link(shared),
            Done::Markdown(markdown) => self.copy("the findings as Markdown", markdown),
            Done::Extracted(paste) => self.archive(Some(paste)),
        }
    }
}
