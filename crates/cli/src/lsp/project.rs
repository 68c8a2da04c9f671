//! The checks of the open files of one folder, kept until something that they read changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, io, mem};

use vmsslint_core::{
    FRONTENDS, Options, Report, Request, Role, Safety, UncheckedKind, analyze_part,
};
use vmsslint_workspace::{Kind, Loader, Settings, Unit, name};

use super::documents::Documents;
use super::stamps::Stamps;
use crate::parallel;
use crate::workload::{Bystanders, ENGINE, Job, Workload};

/// What is open below one folder. Names start from there.
pub(super) struct Project {
    pub(super) home: PathBuf,
    pub(super) checks: Vec<Check>,
    /// The open files that the checks were found for.
    open: BTreeMap<String, Role>,
    /// The open files that no check reads because they cannot be used, each with the reason.
    pub(super) unusable: Vec<(String, String)>,
    bystanders: Bystanders,
}

pub(super) struct Check {
    pub(super) job: Job,
    /// Without the findings in the baseline.
    pub(super) report: Report,
    whole_report: Report,
    /// Why it could not be made, or not in full.
    pub(super) failures: BTreeSet<String>,
    /// The real paths of its files.
    reads: BTreeSet<PathBuf>,
    stamps: Stamps,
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
        let (checks, open, unusable, bystanders) = Default::default();
        Self { home, checks, open, unusable, bystanders }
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
        let open: BTreeMap<_, _> = open.iter().map(with_role).collect();
        let is_rearranged = news.is_rearranged || open != self.open;
        self.open = open;

        let mut loader = self::loader(documents);
        let is_current = |it: &Check| !news.is_any_changed && it.reads.is_disjoint(&news.edited);
        let (mut kept, mut old): (Vec<_>, Vec<_>) =
            mem::take(&mut self.checks).into_iter().partition(is_current);
        let again = old.iter().filter(|_| !is_rearranged);
        let mut fresh: Vec<_> =
            again.map(|it| Check::of(it.job.unit.clone(), &mut loader)).collect();
        if is_rearranged || fresh.iter().zip(&old).any(|(new, old)| new.may_have_moved(old)) {
            old.append(&mut kept);
            self.forget_bystanders();
            // A loader tells of each failure only once.
            loader = self::loader(documents);
            let units = loader.units_reading(&self.open.keys().cloned().collect::<Vec<_>>());
            fresh = units.into_iter().map(|it| Check::of(it, &mut loader)).collect();
        }

        let known = |job: &Job| old.iter().find(|it| it.job.request == job.request);
        let requests: Vec<_> = (fresh.iter())
            .map(|it| (&it.job.request, known(&it.job).map(|it| &it.whole_report)))
            .collect();
        let reports = parallel::map(&requests, |(request, known)| {
            known.cloned().unwrap_or_else(|| analyze_part(request))
        });
        fresh.iter_mut().zip(reports).for_each(|(check, report)| check.conclude(report));
        self.checks = kept.into_iter().chain(fresh).collect();
        self.checks.sort_by(|a, b| a.job.unit.place.cmp(&b.job.unit.place));
        let unusable = |(name, role): (&String, &Role)| {
            Some((name.clone(), self.why_unusable(name, *role, documents)?))
        };
        self.unusable = self.open.iter().filter_map(unusable).collect();
    }

    fn why_unusable(&self, name: &str, role: Role, documents: &Documents) -> Option<String> {
        if name::base(name) == Settings::FILE_NAME {
            return Settings::open(&*documents.files, name).err();
        }
        (role != Role::Other && self.readers(name).is_empty()).then_some(())?;
        let mut loader = loader(documents);
        loader.document(name);
        loader.ensure_complete().err()
    }

    /// Whether what the checks have read from the disk is still there.
    pub(super) fn is_current(&self) -> bool {
        self.checks.iter().all(|it| it.stamps.are_current())
    }

    /// For weighing and applying the fixes of some of its checks.
    pub(super) fn workload(&self, checks: &[&Check], documents: &Documents) -> Workload {
        let jobs = checks.iter().map(|it| it.job.clone()).collect();
        Workload::of_jobs(jobs, loader(documents), self.bystanders.clone())
    }

    /// Has the next fix search the repository again for those that it would affect.
    pub(super) fn forget_bystanders(&self) {
        self.bystanders.take();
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
        let mut failures = BTreeSet::new();
        let request = loader.request(&unit, &Options::default()).unwrap_or_else(|failure| {
            failures.insert(failure);
            Request::default()
        });
        let baseline = loader.baseline_for(&unit.place).unwrap_or_else(|failure| {
            failures.insert(failure);
            None
        });
        // Where the settings are broken, its files still have to show that.
        let unread = request.files.is_empty().then(|| loader.gather(&unit, &Options::default()));
        let names = request.files.iter().chain(unread.iter().flatten()).map(|it| &it.name);
        let reads: BTreeSet<_> = names.chain(&unit.files).map(|it| name::real(it)).collect();
        failures.append(&mut loader.failures);

        let mut watched = reads.clone();
        watched.extend(reads.iter().filter_map(|it| Some(it.parent()?.to_owned())));
        watched.extend(name::real(&unit.place).ancestors().map(|it| it.join(Settings::FILE_NAME)));
        let settings = loader.settings_for(&unit.place).unwrap_or_default();
        watched.extend(settings.baseline.as_deref().map(name::real));
        let (report, whole_report) = Default::default();
        let (job, stamps) = (Job { unit, request, baseline }, Stamps::of(watched));
        Self { job, report, whole_report, failures, reads, stamps }
    }

    fn conclude(&mut self, report: Report) {
        self.failures.extend(report.refusal.clone());
        let limits = report.unchecked.iter().filter(|it| it.kind == UncheckedKind::Limit);
        self.failures.extend(limits.filter(|it| it.file.is_none()).map(ToString::to_string));
        self.report.clone_from(&report);
        if let Some(baseline) = &self.job.baseline {
            baseline.apply(&self.job.unit, &self.job.request.options, &mut self.report);
        }
        self.whole_report = report;
    }

    /// Whether an edit has changed what it calls, or may have given a template to a lone
    /// parameter file.
    fn may_have_moved(&self, earlier: &Self) -> bool {
        let Unit { kind, place, .. } = &self.job.unit;
        self.reads != earlier.reads
            || (*kind == Kind::Single && FRONTENDS.role_of_name(place) == Some(Role::Parameters))
    }

    /// As for `vmsslint fix`, the findings in the baseline count too.
    pub(super) fn has_safe_fix(&self) -> bool {
        self.whole_report
            .findings
            .iter()
            .flat_map(|it| &it.fixes)
            .any(|it| it.safety == Safety::Safe)
    }

    /// What this check calls a file, which a link can give several names.
    pub(super) fn name_for(&self, name: &str) -> Option<&str> {
        let (path, mut files) = (name::real(name), self.job.request.files.iter());
        let exact = files.clone().find(|it| it.name == name);
        exact.or_else(|| files.find(|it| name::real(&it.name) == path)).map(|it| &*it.name)
    }
}

/// Where a file is checked from: the outermost workspace folder that holds it, or else its own
/// folder. Within a repository, its top, so that all folders of it see the same.
pub(super) fn home_of(file: &Path, folders: &[PathBuf]) -> PathBuf {
    let mut above = file.ancestors().skip(1).filter(|it| it.is_dir());
    let outermost = above.clone().filter(|it| folders.iter().any(|folder| folder == it)).last();
    let folder = outermost.or_else(|| above.next()).unwrap_or(file);
    let real = name::real(&name::of(folder));
    let top = folder.ancestors().zip(real.ancestors()).find(|(_, it)| name::is_repository(it));
    // Above a link, the editor's spelling leads elsewhere.
    let top = top.filter(|(spelled, real)| name::real(&name::of(spelled)) == *real);
    top.map_or(folder, |(spelled, _)| spelled).to_owned()
}

fn loader(documents: &Documents) -> Loader {
    Loader::new(ENGINE, documents.files.clone(), &[String::new()])
}
