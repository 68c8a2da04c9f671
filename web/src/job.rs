//! Work that takes several calls to the engine, such as a fix's diff with its secrets masked.

use std::rc::Rc;

use vmsslint_api::{File, Fix, Fixed, Options, Report, Request, Rewrite, Safety, Target};

use crate::diff::{FileDiff, Version};
use crate::engine::{Answer, Diffs, Engine, secrets};
use crate::share::{self, Shared};
use crate::workspace::Workspace;

/// A scale set as the report lists it. Folders may each have one of the same name.
#[derive(Clone, PartialEq)]
pub struct Listed {
    pub name: String,
    pub file: String,
}

/// Work that the user asked for, on the text as it was then.
#[derive(Clone)]
pub enum Job {
    Apply(Fix),
    FixAllSafe,
    /// Writes the answer to a question into the text.
    Record {
        key: String,
        answer: String,
    },
    /// Compares two versions of the same files.
    Compare {
        old: Vec<File>,
        new: Vec<File>,
    },
    Rewrite {
        scale_set: Listed,
        target: Target,
    },
    Share(Workspace),
    Markdown(Rc<Report>),
    /// Makes a file of the paste that goes into an archive.
    Archive(File),
}

/// The result of a `Job`.
#[derive(Clone)]
pub enum Done {
    Applied { title: String, files: Vec<File> },
    FixedAll(Fixed),
    Recorded { key: String, files: Vec<File> },
    Compared(Diffs),
    Rewritten { scale_set: Listed, target: Target, rewrite: Rewrite, diffs: Diffs },
    Shared(Shared),
    Markdown(String),
    Extracted(File),
}

impl Job {
    pub async fn run(self, engine: &impl Engine, request: &Request) -> Answer<Done> {
        let Request { files, options, .. } = request;
        Ok(match self {
            Self::Apply(fix) => {
                Done::Applied { files: apply(engine, files, &fix).await?, title: fix.title }
            }
            Self::FixAllSafe => Done::FixedAll(engine.fix_all(request, Safety::Safe).await?),
            Self::Record { key, answer } => {
                Done::Recorded { files: record(engine, request, &key, &answer).await?, key }
            }
            Self::Compare { old, new } => Done::Compared(diffs(engine, &old, &new, options).await?),
            Self::Rewrite { scale_set, target } => {
                let rewrites = engine.migrate(request, target).await?.rewrites;
                let is_it = |it: &Rewrite| {
                    it.file == scale_set.file && it.addresses.contains(&scale_set.name)
                };
                let rewrite = rewrites.into_iter().find(is_it).unwrap_or_default();
                let diffs = match &rewrite.fix {
                    Some(fix) => preview(engine, request, fix).await?,
                    None => Diffs::default(),
                };
                Done::Rewritten { scale_set, target, rewrite, diffs }
            }
            Self::Share(own) => Done::Shared(share::prepare(engine, request, own).await?),
            Self::Markdown(report) => Done::Markdown(engine.markdown(&report).await?),
            Self::Archive(paste) => Done::Extracted(engine.extract(&paste).await?),
        })
    }
}

/// What a fix would change.
pub async fn preview(engine: &impl Engine, request: &Request, fix: &Fix) -> Answer<Diffs> {
    let fixed = apply(engine, &request.files, fix).await?;
    diffs(engine, &request.files, &fixed, &request.options).await
}

async fn apply(engine: &impl Engine, files: &[File], fix: &Fix) -> Answer<Vec<File>> {
    let fixed = engine.apply_fix(files, fix).await?;
    fixed.ok_or_else(|| "The fix does not match the text.".to_owned())
}

/// Only an open question comes with the edits that record its answers, so it is asked again.
async fn record(
    engine: &impl Engine,
    request: &Request,
    key: &str,
    answer: &str,
) -> Answer<Vec<File>> {
    let mut request = request.clone();
    request.options.assume.remove(key);
    let report = engine.analyze(&request).await?;
    let mut questions = report.findings.iter().filter_map(|finding| finding.question.as_ref());
    let fix = questions.find(|question| question.key == key).and_then(|question| {
        question.records.get(question.options.iter().position(|option| option == answer)?)
    });
    apply(engine, &request.files, fix.ok_or("This text has no place for the answer.")?).await
}

async fn diffs(
    engine: &impl Engine,
    old: &[File],
    new: &[File],
    options: &Options,
) -> Answer<Diffs> {
    let old_secrets = secrets(engine, old, new, options).await?;
    let new_secrets = secrets(engine, new, old, options).await?;
    let diff = |(old, new): (&File, &File)| {
        let before = Version { text: &old.text, secrets: &old_secrets };
        FileDiff::new(&new.name, before, Version { text: &new.text, secrets: &new_secrets })
    };
    Ok(old.iter().zip(new).filter(|(old, new)| old.text != new.text).map(diff).collect())
}
