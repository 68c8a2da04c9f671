//! Gives each request the files from before a change.

use std::rc::Rc;

use vmsslint_core::{Environment, File, Mode, Options, build};
use vmsslint_workspace::{Disk, FileSystem, Kind, Loader, Revision, Unit, name};

use crate::args::Before;
use crate::exit::{Failure, Result};
use crate::workload::{ENGINE, Job, Workload};

impl Workload {
    pub(crate) fn compare_with(&mut self, before: &Before) -> Result<()> {
        self.is_compared = before.before.is_some() || before.before_ref.is_some();
        if let Some(path) = &before.before {
            self.compare_with_path(name::of(path))?;
        }
        if let Some(revision) = &before.before_ref {
            self.compare_with_revision(revision)?;
        }
        for job in &mut self.jobs {
            job.request.options.new_only = before.new_only && !job.request.before.is_empty();
        }
        Ok(())
    }

    fn compare_with_path(&mut self, old: String) -> Result<()> {
        if old == name::STDIN && self.targets.contains(&old) {
            return Err(Failure(
                "Standard input cannot be used for both sides of a change.".into(),
            ));
        }
        let mut loader = Loader::new(ENGINE, Rc::new(Disk), std::slice::from_ref(&old));
        loader.is_confined = true;
        let units = loader.discover();
        let is_distinct = !self.targets.iter().any(|target| name::within(target, &old).is_some());
        if is_distinct {
            self.leave_out(&old);
        }
        let is_only_job = self.jobs.len() == 1;
        let mut left: Vec<_> = units.iter().filter(|unit| unit.kind == Kind::Module).collect();
        for Job { unit, request, .. } in &mut self.jobs {
            let counterpart = counterpart(&unit.place, &self.targets, &old);
            let same = |other: &&Unit| {
                other.kind == unit.kind && Some(&other.place) == counterpart.as_ref()
            };
            let only = units.first().filter(|_| is_only_job && units.len() == 1);
            let Some(old_unit) = units.iter().find(same).or(only) else { continue };
            left.retain(|other| !std::ptr::eq(*other, old_unit));
            let mut own = located(&mut loader, old_unit)?;
            if own.environments.is_empty() {
                own.environments = moved(&request.options.environments, &self.targets, &old);
            }
            request.before = loader.gather(old_unit, &own);
            request.options.roots.append(&mut own.roots);
            request.options.repositories.append(&mut own.repositories);
            own.environments.retain(|it| !request.options.environments.contains(it));
            request.options.environments.append(&mut own.environments);
            // `new.tf` and `old.tf` in one folder are two states of a module, not two parts of it.
            request.before.retain(|file| !(is_distinct && self.targets.contains(&file.name)));
            for chosen in &request.options.value_files {
                request.before.extend(old_values(
                    &mut loader,
                    chosen,
                    &self.targets,
                    &old,
                    &request.files,
                ));
            }
        }
        loader.ensure_complete()?;
        if !self.jobs.is_empty() && self.jobs.iter().all(|job| job.request.before.is_empty()) {
            return Err(Failure(format!(
                "Nothing in `{}` matches the files being checked. Give `--before` a folder with \
                 the same layout, or check one module or template at a time.",
                name::path(&old).display()
            )));
        }
        let [target] = &self.targets.clone()[..] else { return Ok(()) };
        for unit in left.into_iter().filter(|_| name::path(target).is_dir()) {
            let place = name::within(&unit.place, &old).map(|rest| name::join(target, rest));
            if let Some(place) = place.filter(|place| self.loader.module(place).is_empty()) {
                let own = located(&mut loader, unit)?;
                self.add_removed(place, loader.gather(unit, &own), own)?;
            }
        }
        Ok(loader.ensure_complete()?)
    }

    /// The old state may lie inside the folder that is checked, and is no part of the new one.
    fn leave_out(&mut self, old: &str) {
        for job in &mut self.jobs {
            job.request.files.retain(|file| file.name != old);
        }
        self.jobs.retain(|job| {
            name::within(&job.unit.place, old).is_none() && !job.request.files.is_empty()
        });
    }

    fn compare_with_revision(&mut self, revision: &str) -> Result<()> {
        if self.targets.iter().any(|target| target == name::STDIN) {
            return Err(Failure("Standard input has no git history. Use `--before`.".into()));
        }
        let first = self.targets.first().map_or("", String::as_str);
        let folder = if name::path(first).is_dir() { first.into() } else { name::parent(first) };
        let opened = Revision::open(revision, &folder)
            .map_err(|error| Failure(format!("Cannot read the revision `{revision}`: {error}.")))?;
        let folders = self.targets.iter().filter(|target| name::path(target).is_dir());
        let files: Vec<_> = folders.flat_map(|folder| opened.extra_below(folder)).collect();
        let mut loader = Loader::new(ENGINE, Rc::new(opened), &[]);
        let earlier = loader.roots_with_losses(files);
        for Job { unit, request, .. } in &mut self.jobs {
            let mut old = unit.clone();
            let same = earlier.iter().filter(|it| (it.kind, &it.place) == (unit.kind, &unit.place));
            let lost = same.flat_map(|it| &it.files).filter(|it| Disk.size(it).is_none());
            old.files.extend(lost.cloned());
            let mut options = request.options.clone();
            // Settings that were named need not be the nearest, and old ones need not be usable.
            if let (None, Ok(own)) = (&self.loader.settings, located(&mut loader, unit)) {
                options.environments = earlier_list(own.environments, &options.environments);
                request.options.environments_before.clone_from(&options.environments);
            }
            request.before = loader.gather(&old, &options);
        }
        for unit in earlier {
            if self.loader.module(&unit.place).is_empty() {
                let own = located(&mut self.loader, &unit)?;
                let before = loader.gather(&unit, &own);
                let mut parts = before.iter().filter(|it| name::parent(&it.name) == unit.place);
                // A library has no state that it would leave behind.
                if !loader.is_library(&unit) || !parts.all(|it| self.has_gained(it)) {
                    self.add_removed(unit.place, before, own)?;
                }
            }
        }
        Ok(loader.ensure_complete()?)
    }

    /// Whether a new file has the text of an old one.
    fn has_gained(&self, old: &File) -> bool {
        self.requests().iter().any(|request| {
            let mut copies = request.files.iter().filter(|it| it.text == old.text);
            copies.any(|copy| request.before.iter().all(|it| it.name != copy.name))
        })
    }
}

/// Where a name below one of the targets would be below the folder from before the change.
fn counterpart(name: &str, targets: &[String], old: &str) -> Option<String> {
    targets.iter().find_map(|target| name::within(name, target)).map(|rest| name::join(old, rest))
}

/// The options that say where a unit is, and which environments are listed for it.
fn located(loader: &mut Loader, unit: &Unit) -> Result<Options> {
    let mut options = build!(Options { mode: Mode::Project });
    loader.locate(unit, &mut options)?;
    Ok(options)
}

/// The environments that a revision lists, with the present names of those that were only renamed.
/// A list that comes or goes is taken for both states, as found environments have other names.
fn earlier_list(mut old: Vec<Environment>, now: &[Environment]) -> Vec<Environment> {
    if old.is_empty() || now.is_empty() {
        return now.to_vec();
    }
    let is_in = |it: &Environment, all: &[Environment]| {
        all.iter().any(|other| (&other.root, &other.name) == (&it.root, &it.name))
    };
    for new in now {
        let is_renamed = |it: &Environment| it.files == new.files && !is_in(it, now);
        if let Some(at) = old.iter().position(is_renamed).filter(|_| !is_in(new, &old)) {
            old[at].name.clone_from(&new.name);
        }
    }
    old
}

/// Listed environments as the folder from before the change has them, if it has no list of its own.
fn moved(listed: &[Environment], targets: &[String], old: &str) -> Vec<Environment> {
    let file = |name: &String| match counterpart(name, targets, old) {
        Some(copy) => name::path(&copy).is_file().then_some(copy),
        None => Some(name.clone()),
    };
    let environment = |it: &Environment| {
        let (root, files) =
            (counterpart(&it.root, targets, old)?, it.files.iter().filter_map(file).collect());
        Some(build!(Environment { name: it.name.clone(), root, files }))
    };
    listed.iter().filter_map(environment).collect()
}

/// A values file that the user chose, with the text that it had before if there is such a copy.
fn old_values(
    loader: &mut Loader,
    chosen: &str,
    targets: &[String],
    old: &str,
    current: &[File],
) -> Option<File> {
    match counterpart(chosen, targets, old).filter(|copy| name::path(copy).is_file()) {
        Some(copy) => Some(File::new(chosen, loader.file(&copy)?.text)),
        None => current.iter().find(|file| file.name == chosen).cloned(),
    }
}
