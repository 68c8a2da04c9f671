//! Applies fixes and rewrites, and works out their diffs.

use std::rc::Rc;

use vmsslint_api::{File, Fix, Fixed, Migration, Report, Rewrite, Safety, Target};

use super::{Dialog, Page};
use crate::browser::extras;
use crate::browser::host::{Answer, Host, Options, Request, to_js};
use crate::diff::{FileDiff, Version};
use crate::listing::count;

/// One for each file that changes.
pub(crate) type Diffs = Rc<[FileDiff]>;

/// The dialog that rewrites a scale set as another resource type.
pub(crate) struct Rewriting {
    pub(crate) scale_set: String,
    pub(crate) target: Target,
    /// `None` until the engine has answered.
    pub(crate) result: Option<(Rewrite, Diffs)>,
}

impl Page {
    /// Does nothing when the text has changed since the report that the fix is from.
    pub(crate) fn apply(&mut self, fix: &Fix) {
        let Some(outcome) = self.fresh_outcome() else { return };
        let (host, fix) = (self.host.clone(), fix.clone());
        let summary = format!("Applied: {}", fix.title);
        let fixed = async move { host.apply_fix(&outcome.request.files, &fix).await };
        self.dialog = None;
        self.ask(fixed, |page, files| page.replace_texts(&files, summary));
    }

    pub(crate) fn apply_from_report(&mut self, finding: usize, fix: usize) {
        let Some(outcome) = self.fresh_outcome() else { return };
        if let Some(fix) = outcome.report.findings.get(finding).and_then(|it| it.fixes.get(fix)) {
            self.apply(fix);
        }
    }

    pub(crate) fn fix_all_safe(&mut self) {
        let (host, arguments) =
            (self.host.clone(), vec![to_js(&self.request()), to_js(&Safety::Safe)]);
        self.ask(async move { host.call("fixAll", arguments).await }, |page, fixed: Fixed| {
            let summary = format!("Made {}.", count(fixed.applied.len(), "safe change"));
            page.replace_texts(&fixed.files, summary);
        });
    }

    /// Writes an answer into the text. The question is asked anew, to get edits that fit.
    pub(crate) fn record_answer(&mut self, key: &str, answer: &str) {
        let (host, mut request) = (self.host.clone(), self.request());
        request.options = self.settings.options().with(&self.workspace().choices, Some(key));
        let (asked, answer) = (key.to_owned(), answer.to_owned());
        let recorded = async move {
            let report = host.call("analyze", vec![to_js(&request)]).await?;
            let fix =
                record_of(&report, &asked, &answer).ok_or("No comment can hold this answer.")?;
            host.apply_fix(&request.files, fix).await
        };
        let key = key.to_owned();
        self.ask(recorded, move |page, files| {
            page.session.current.choices.answer(&key, None);
            page.replace_texts(&files, "Recorded the answer in a comment.".to_owned());
        });
    }

    pub(crate) fn show_changes(&mut self) {
        let documents = self.workspace().after.documents();
        let old: Vec<_> = documents.iter().map(|it| File::new(&it.name, &it.original)).collect();
        let new: Vec<_> = documents.iter().map(|it| File::new(&it.name, &it.text)).collect();
        let (host, options) = (self.host.clone(), self.request().options);
        self.dialog = Some(Dialog::Changes(None));
        self.ask(async move { diffs(&host, &old, &new, &options).await }, |page, diffs| {
            if let Some(Dialog::Changes(shown)) = &mut page.dialog {
                *shown = Some(diffs);
            }
        });
    }

    pub(crate) fn show_rewrite(&mut self, scale_set: &str, target: Target) {
        let (host, request, name) = (self.host.clone(), self.request(), scale_set.to_owned());
        let rewriting = Rewriting { scale_set: name.clone(), target, result: None };
        self.dialog = Some(Dialog::Rewrite(rewriting));
        let rewritten = async move {
            let migration: Migration =
                host.call("migrate", vec![to_js(&request), to_js(&target)]).await?;
            let rewrite =
                migration.rewrites.into_iter().find(|it| it.scale_set == name).unwrap_or_default();
            let diffs = match &rewrite.fix {
                Some(fix) => preview(&host, &request, fix).await?,
                None => Diffs::default(),
            };
            Ok((rewrite, diffs))
        };
        let name = scale_set.to_owned();
        self.ask(rewritten, move |page, result| match &mut page.dialog {
            Some(Dialog::Rewrite(shown)) if shown.target == target && shown.scale_set == name => {
                shown.result = Some(result);
            }
            _ => {}
        });
    }
}

/// What a fix would change.
pub(super) async fn preview(host: &Host, request: &Request, fix: &Fix) -> Answer<Diffs> {
    let fixed = host.apply_fix(&request.files, fix).await?;
    diffs(host, &request.files, &fixed, &request.options).await
}

async fn diffs(host: &Host, old: &[File], new: &[File], options: &Options) -> Answer<Diffs> {
    extras::load().await?;
    let old_secrets = host.secrets(old, options).await?;
    let new_secrets = host.secrets(new, options).await?;
    let diff = |(old, new): (&File, &File)| {
        let before = Version { text: &old.text, secrets: &old_secrets };
        FileDiff::new(&new.name, before, Version { text: &new.text, secrets: &new_secrets })
    };
    Ok(old.iter().zip(new).filter(|(old, new)| old.text != new.text).map(diff).collect())
}

fn record_of<'a>(report: &'a Report, key: &str, answer: &str) -> Option<&'a Fix> {
    let mut questions = report.findings.iter().filter_map(|finding| finding.question.as_ref());
    let question = questions.find(|question| question.key == key)?;
    question.records.get(question.options.iter().position(|option| option == answer)?)
}
