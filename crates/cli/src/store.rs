//! Replaces files on disk: all of them, or none.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::{NamedTempFile, TempPath};
use vmsslint_core::File;
use vmsslint_workspace::{Document, name};

use crate::exit::{Failure, Result};
use crate::output::console;
use crate::scope::Scope;
use crate::workload::Workload;

/// Replaces no file until all are ready, since one change may span several.
pub(crate) fn store(workload: &mut Workload, files: &[&File]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    let scope = Scope::of(workload);
    if let Some(file) = files.iter().find(|file| !scope.contains(&file.name)) {
        return Err(cannot_write(&file.name, "it is outside the named paths"));
    }
    let interrupts = Interrupts::hold().map_err(|error| cannot_write(&files[0].name, error))?;
    let mut ready = Vec::new();
    for file in files.iter().take_while(|_| !interrupts.came()) {
        let (path, bytes) = (name::real(&file.name), encode(workload, file)?);
        let copy = prepare(&path, &bytes).map_err(|error| cannot_write(&file.name, error))?;
        ready.push((copy, path, &file.name));
    }
    if let Some(name) = changed_since_read(workload) {
        return Err(Failure(format!(
            "`{name}` has changed since it was read, so nothing was written."
        )));
    }
    if interrupts.came() {
        return Err(Failure("Interrupted, so nothing was written.".into()));
    }
    let mut changed = Vec::new();
    let outcome = ready.into_iter().try_for_each(|(copy, path, name)| {
        copy.persist(path).map_err(|failure| cannot_write(name, failure.error))?;
        changed.push(name);
        Ok(())
    });
    drop(interrupts);
    changed.iter().for_each(|name| console::tell(&format!("Changed `{name}`.")));
    outcome
}

/// Creates or replaces one file.
pub(crate) fn write(name: &str, text: &str) -> Result<()> {
    let path = name::real(name);
    let written = match path.exists() {
        true => prepare(&path, text.as_bytes()).and_then(|copy| Ok(copy.persist(&path)?)),
        false => fs::write(&path, text),
    };
    written.map_err(|error| cannot_write(name, error))
}

/// While this lives, a signal to stop is only noted, so that temporary files can be removed.
struct Interrupts {
    came: Arc<AtomicBool>,
    are_let_through: Arc<AtomicBool>,
}

impl Interrupts {
    fn hold() -> io::Result<Self> {
        let (came, are_let_through): (Arc<AtomicBool>, Arc<AtomicBool>) = Default::default();
        let signals = signal_hook::consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain([&signal_hook::consts::SIGHUP]);
        for &signal in signals {
            signal_hook::flag::register_conditional_default(signal, are_let_through.clone())?;
            signal_hook::flag::register(signal, came.clone())?;
        }
        Ok(Self { came, are_let_through })
    }

    fn came(&self) -> bool {
        self.came.load(Ordering::SeqCst)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.are_let_through.store(true, Ordering::SeqCst);
    }
}

/// The edits rest on every file that was read, and not only on those that they change.
fn changed_since_read(workload: &Workload) -> Option<&str> {
    let mut seen = std::collections::HashSet::new();
    let has_changed = |file: &&File| {
        let path = name::path(&file.name);
        // A pipe cannot be read twice.
        let is_stream = file.name == name::STDIN || path.metadata().is_ok_and(|it| !it.is_file());
        !is_stream && !Document::open(path).is_ok_and(|now| now.text == file.text)
    };
    let files = workload.jobs.iter().flat_map(|job| &job.request.files);
    files.filter(|file| seen.insert(&file.name)).find(has_changed).map(|file| &*file.name)
}

/// A new text in the encoding that its file has.
pub(crate) fn encode(workload: &mut Workload, file: &File) -> Result<Vec<u8>> {
    let original = workload.loader.document(&file.name).ok_or(ErrorKind::NotFound.into());
    let bytes = original.and_then(|original| original.encode(&file.text));
    bytes.map_err(|error| cannot_write(&file.name, error))
}

/// Writes the new content beside a file, so that a rename can replace it in one step.
fn prepare(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let original = fs::metadata(path)?;
    if !original.is_file() || original.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut copy = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    copy.write_all(bytes)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only root, as in a container, has need to.
        let _ = fchown(copy.as_file(), Some(original.uid()), Some(original.gid()));
    }
    copy.as_file().set_permissions(original.permissions())?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}

pub(crate) fn cannot_write(name: &str, cause: impl std::fmt::Display) -> Failure {
    Failure(format!("Cannot write `{name}`: {cause}."))
}
