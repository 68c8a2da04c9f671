//! Edits that are held in memory until all are made, and then shown or stored.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use vmsslint_core::{FRONTENDS, File, Request};
use vmsslint_workspace::name;

use crate::exit::Result;
use crate::output::console;
use crate::output::diff::{self, Version};
use crate::output::mask::Secrets;
use crate::store::{cannot_write, encode, store};
use crate::workload::Workload;

/// The edited files by their real paths, so that two links to one file see each other's edits.
#[derive(Default)]
pub(crate) struct Draft(BTreeMap<PathBuf, File>);

impl Draft {
    /// What differs between some files and the same files after edits.
    pub(crate) fn between(files: &[File], edited: Vec<File>) -> Self {
        let pairs = files.iter().zip(edited).filter(|(old, new)| old.text != new.text);
        Self(pairs.map(|(_, new)| (name::real(&new.name), new)).collect())
    }

    /// A request as the edits so far have left it. Root modules may share a module.
    pub(crate) fn current(&self, request: &Request) -> Request {
        let mut request = request.clone();
        if !self.0.is_empty() {
            for file in &mut request.files {
                if let Some(edited) = self.0.get(&name::real(&file.name)) {
                    file.text.clone_from(&edited.text);
                }
            }
        }
        request
    }

    /// The new text of a file, if it was edited.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0.get(&name::real(name)).map(|file| &*file.text)
    }

    /// Takes over what differs between a request's files and the same files after edits.
    pub(crate) fn record(&mut self, request: &Request, edited: Vec<File>) -> Result<()> {
        let Self(changed) = Self::between(&request.files, edited);
        if let Some(file) = changed.values().find(|file| FRONTENDS.is_generated(&file.name)) {
            let cause = "a tool has put it there, so change the module at its source";
            return Err(cannot_write(&file.name, cause));
        }
        self.0.extend(changed);
        Ok(())
    }

    pub(crate) fn show(&self, workload: &mut Workload) -> Result<()> {
        let old = workload.requests();
        let new: Vec<_> = old.iter().map(|request| self.current(request)).collect();
        let (old, new): (Vec<_>, Vec<_>) =
            old.into_iter().zip(&new).filter(|(a, b)| a != b).unzip();
        let (old_secrets, new_secrets) = (Secrets::of(&old), Secrets::of(&new));
        for file in self.0.values() {
            let Some(original) = workload.loader.file(&file.name) else { continue };
            console::show(&diff::render(
                Version { file: &original, secrets: &old_secrets },
                Version { file, secrets: &new_secrets },
            ))?;
        }
        Ok(())
    }

    pub(crate) fn store(&self, workload: &mut Workload) -> Result<()> {
        let files: Vec<_> = self.0.values().filter(|file| file.name != name::STDIN).collect();
        store(workload, &files)?;
        self.pass_on_standard_input(workload)
    }

    /// A filter prints its input even when it changes nothing.
    fn pass_on_standard_input(&self, workload: &mut Workload) -> Result<()> {
        if !workload.jobs.iter().any(|job| job.unit.place == name::STDIN) {
            return Ok(());
        }
        let edited = self.0.get(Path::new(name::STDIN)).cloned();
        match edited.or_else(|| workload.loader.file(name::STDIN)) {
            Some(file) => console::emit(&encode(workload, &file)?),
            None => Ok(()),
        }
    }
}
