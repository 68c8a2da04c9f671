//! The checks of the open files of one folder, kept until something that they read changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, io, mem};

use vmsslint_core::{FRONTENDS, Options, Report, Request, Role, analyze_part};
use vmsslint_workspace::{Loader, Unit, name};

use super::documents::Documents;
use crate::parallel;
use crate::workload::{ENGINE, Job, Workload};

/// A folder of the editor's workspace, or that of a file outside it. Names start from there.
pub(super) struct Project {
    pub(super) home: PathBuf,
    pub(super) checks: Vec<Check>,
    /// The open files that the checks were found for.
    open: Vec<(String, Role)>,
}

pub(super) struct Check {
    pub(super) job: Job,
    pub(super) report: Report,
    /// Why it could not be made, or not in full.
    pub(super) failures: BTreeSet<String>,
    /// The real paths of its files.
    reads: BTreeSet<PathBuf>,
}

/// What has happened since the last checks.
#[derive(Default, PartialEq)]
pub(super) struct News {
    /// Real paths.
    pub(super) edited: BTreeSet<PathBuf>,
    /// Whether a file has changed on the disk. An expression may have been waiting for it.
    pub(super) is_any_changed: bool,
    /// Whether roots, callers, environments or settings may have come or gone.
    pub(super) is_rearranged: bool,
}

impl Project {
    pub(super) fn new(home: PathBuf) -> Self {
        Self { home, checks: Vec::new(), open: Vec::new() }
    }

    /// Makes it the working directory, as it would be for `vmsslint check`.
    pub(super) fn enter(&self) -> io::Result<()> {
        env::set_current_dir(&self.home)
    }

    pub(super) fn name_of(&self, path: &Path) -> String {
        name::of(path.strip_prefix(&self.home).unwrap_or(path))
    }

    /// Searches the project again only if it may be rearranged, so an edit costs the same in a
    /// repository of any size.
    pub(super) fn refresh(&mut self, open: &[&Path], documents: &Documents, news: &News) {
        let mut loader = loader(documents);
        let with_role = |path: &&Path| {
            let name = self.name_of(path);
            let by_content = || loader.file(&name).map(|it| FRONTENDS.role(&name, &it.text));
            let role = FRONTENDS.role_of_name(&name).or_else(by_content).unwrap_or(Role::Other);
            (name, role)
        };
        let open: Vec<_> = open.iter().map(with_role).collect();
        let mut old = mem::take(&mut self.checks);
        let units: Vec<_> = if news.is_rearranged || open != self.open {
            loader.units_reading(&open.iter().map(|it| it.0.clone()).collect::<Vec<_>>())
        } else {
            let is_current =
                |it: &Check| !news.is_any_changed && it.reads.is_disjoint(&news.edited);
            (self.checks, old) = old.into_iter().partition(is_current);
            old.iter().map(|it| it.job.unit.clone()).collect()
        };
        self.open = open;

        let mut loader = self::loader(documents);
        let mut fresh: Vec<_> = units.into_iter().map(|it| Check::of(it, &mut loader)).collect();
        let known = |job: &Job| old.iter().find(|it| it.job.request == job.request);
        let requests: Vec<_> =
            fresh.iter().map(|it| (&it.job.request, known(&it.job).map(|it| &it.report))).collect();
        let reports = parallel::map(&requests, |(request, known)| {
            known.cloned().unwrap_or_else(|| analyze_part(request))
        });
        for (check, report) in fresh.iter_mut().zip(reports) {
            check.failures.extend(report.refusal.clone());
            check.report = report;
        }
        self.checks.extend(fresh);
        self.checks.sort_by(|a, b| a.job.unit.place.cmp(&b.job.unit.place));
    }

    /// The checks that read a file.
    pub(super) fn readers(&self, name: &str) -> Vec<&Check> {
        let path = name::real(name);
        self.checks.iter().filter(|it| it.reads.contains(&path)).collect()
    }

    /// Whether a check reads a file, or one in a folder.
    pub(super) fn reads_within(&self, real: &Path) -> bool {
        self.checks.iter().flat_map(|it| &it.reads).any(|it| it.starts_with(real))
    }
}

impl Check {
    fn of(unit: Unit, loader: &mut Loader) -> Self {
        let request = loader.request(&unit, &Options::default());
        let mut failures = mem::take(&mut loader.failures);
        let request = request.unwrap_or_else(|failure| {
            failures.insert(failure);
            Request::default()
        });
        let names = request.files.iter().map(|it| &it.name).chain(&unit.files);
        let reads = names.map(|it| name::real(it)).collect();
        Self {
            job: Job { unit, request, baseline: None },
            report: Report::default(),
            failures,
            reads,
        }
    }

    /// What this check calls a file, which a link can give several names.
    pub(super) fn name_for(&self, name: &str) -> Option<&str> {
        let (path, mut files) = (name::real(name), self.job.request.files.iter());
        let exact = files.clone().find(|it| it.name == name);
        exact.or_else(|| files.find(|it| name::real(&it.name) == path)).map(|it| &*it.name)
    }
}

pub(super) fn workload(checks: &[&Check], documents: &Documents) -> Workload {
    Workload::of_jobs(checks.iter().map(|it| it.job.clone()).collect(), loader(documents))
}

fn loader(documents: &Documents) -> Loader {
    Loader::new(ENGINE, documents.files.clone(), &[String::new()])
}
