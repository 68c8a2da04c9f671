//! What the page asks of the engine.

use std::rc::Rc;

use vmsslint_api::{
    Explanation, File, Fix, Fixed, Migration, Options, Report, Request, RuleInfo, Safety, Secret,
    Target, build,
};

use crate::diff::FileDiff;

/// The result of a call to the engine or the browser. The error is a message for the user.
pub type Answer<T> = Result<T, String>;

/// One for each file that changes.
pub type Diffs = Rc<[FileDiff]>;

/// The functions of the npm package. In a browser they run in a Worker.
#[expect(async_fn_in_trait, reason = "the page has one thread, so no future has to be `Send`")]
pub trait Engine {
    async fn analyze(&self, request: &Request) -> Answer<Report>;
    async fn apply_fix(&self, files: &[File], fix: &Fix) -> Answer<Option<Vec<File>>>;
    async fn fix_all(&self, request: &Request, safety: Safety) -> Answer<Fixed>;
    async fn migrate(&self, request: &Request, target: Target) -> Answer<Migration>;
    async fn secrets(&self, request: &Request) -> Answer<Vec<Secret>>;
    async fn markdown(&self, report: &Report) -> Answer<String>;
    async fn rules(&self) -> Answer<Vec<RuleInfo>>;
    async fn explain(&self, message: &str) -> Answer<Explanation>;
    async fn extract(&self, paste: &File) -> Answer<File>;
}

/// The secrets in some files. They may repeat a password of their other version.
pub(crate) async fn secrets(
    engine: &impl Engine,
    files: &[File],
    other: &[File],
    options: &Options,
) -> Answer<Vec<Secret>> {
    let (files, before) = (files.to_vec(), other.to_vec());
    engine.secrets(&build!(Request { files, before, options: options.clone() })).await
}
