//! Joins files, settings and flags into one request for each unit.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use vmsslint_core::{FRONTENDS, File, Options, Request, Role, abridge_plan, build, wanted_files};
use vmsslint_workspace::{Baseline, Disk, Engine, Kind, Loader, Settings, Unit, name};

use crate::args::Inputs;
use crate::exit::{Failure, Result};

pub(crate) const ENGINE: Engine = Engine { frontends: FRONTENDS, wanted_files };

pub(crate) struct Workload {
    pub(crate) jobs: Vec<Job>,
    /// The settings of the run as a whole. A unit may have nearer ones.
    pub(crate) settings: Rc<Settings>,
    pub(crate) loader: Loader,
    pub(crate) targets: Vec<String>,
    /// Whether an earlier state was named.
    pub(crate) is_compared: bool,
    /// The options that the command line gives.
    flags: Options,
    bystanders: Bystanders,
}

/// The units that searches have found, by the edited files and the places that were checked.
pub(crate) type Bystanders = Rc<RefCell<BTreeMap<[Vec<String>; 2], Vec<Unit>>>>;

#[derive(Clone)]
pub(crate) struct Job {
    pub(crate) unit: Unit,
    pub(crate) request: Request,
    pub(crate) baseline: Option<Arc<Baseline>>,
}

impl Workload {
    pub(crate) fn new(paths: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        Self::find(paths, inputs, false)
    }

    /// `is_confined` leaves out the environments that lie outside the named paths.
    pub(crate) fn find(paths: &[PathBuf], inputs: &Inputs, is_confined: bool) -> Result<Self> {
        let mut targets = names(paths);
        let config = inputs.config.as_ref().map(|path| Settings::open(&Disk, &name::of(path)));
        let config = config.transpose()?.map(Rc::new);
        let loader_of = |targets: &[String]| {
            let mut loader = Loader::new(ENGINE, Rc::new(Disk), targets);
            loader.settings.clone_from(&config);
            loader
        };
        let settings = loader_of(&[]).settings_for(targets.first().map_or("", String::as_str))?;
        if targets.is_empty() {
            targets.clone_from(&settings.targets);
        }
        if targets.is_empty() {
            targets.push(String::new());
        }
        let flags = options_from(inputs)?;
        let mut loader = loader_of(&targets);
        loader.is_confined = is_confined;
        load_chosen(&mut loader, inputs)?;
        let mut jobs = Vec::new();
        for unit in loader.discover() {
            let mut given = flags.clone();
            given.value_files = chosen_for(&unit, inputs);
            let mut request = loader.request(&unit, &given)?;
            request.files.iter_mut().filter(|_| unit.kind == Kind::Single).for_each(abridge_plan);
            jobs.push(Job { request, unit, baseline: None });
        }
        refuse_unused(inputs, &jobs)?;
        Ok(Self {
            jobs,
            settings,
            loader,
            targets,
            is_compared: false,
            flags,
            bystanders: Bystanders::default(),
        })
    }

    /// Some jobs in the working directory, without flags.
    pub(crate) fn of_jobs(jobs: Vec<Job>, loader: Loader, bystanders: Bystanders) -> Self {
        let (settings, flags) = Default::default();
        Self {
            jobs,
            settings,
            loader,
            targets: vec![String::new()],
            is_compared: false,
            flags,
            bystanders,
        }
    }

    pub(crate) fn requests(&self) -> Vec<&Request> {
        self.jobs.iter().map(|job| &job.request).collect()
    }

    /// Gives each unit this baseline, or else the one that its settings name.
    pub(crate) fn use_baseline(&mut self, chosen: Option<&Path>) -> Result<()> {
        let chosen = chosen.map(|path| Baseline::open(&Disk, &name::of(path)).map(Arc::new));
        let chosen = chosen.transpose()?;
        for job in &mut self.jobs {
            job.baseline = match &chosen {
                Some(_) => chosen.clone(),
                None => self.loader.baseline_for(&job.unit.place)?,
            };
        }
        Ok(())
    }

    /// Adds a root module that only the state before has, in the folder that is now `place`.
    /// `old` says where it was.
    pub(crate) fn add_removed(
        &mut self,
        place: String,
        before: Vec<File>,
        old: Options,
    ) -> Result<()> {
        let unit = Unit { kind: Kind::Module, place, files: BTreeSet::new() };
        let mut options = self.loader.options(&unit, &self.flags)?;
        (options.roots, options.repositories) = (old.roots, old.repositories);
        options.environments = old.environments;
        self.jobs.push(Job { unit, request: build!(Request { before, options }), baseline: None });
        Ok(())
    }

    /// The root modules and templates that read one of these files, and are not checked as they are.
    pub(crate) fn bystanders(&self, edited: &BTreeSet<&str>) -> Vec<Request> {
        let checked: Vec<_> = self.jobs.iter().map(|job| &job.unit).collect();
        let mut given = self.flags.clone();
        given.variables.clear();
        let places = checked.iter().map(|unit| unit.place.clone()).collect();
        let key = [edited.iter().map(|&file| file.to_owned()).collect(), places];
        let mut known = self.bystanders.borrow_mut();
        let found = self.loader.bystanders(edited, known.remove(&key), &checked, &given);
        let (units, requests) = found.into_iter().unzip();
        known.insert(key, units);
        requests
    }
}

fn names(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| name::of(path)).collect()
}

/// Without the values that the user chose, every finding could be wrong.
fn load_chosen(loader: &mut Loader, inputs: &Inputs) -> Result<()> {
    for chosen in names(&inputs.variable_files) {
        loader.document(&chosen);
    }
    for file in names(&inputs.parameter_files).iter().filter_map(|chosen| loader.file(chosen)) {
        if FRONTENDS.role_of_name(&file.name) != Some(Role::Parameters) && !file.text.contains('{')
        {
            return Err(Failure(format!(
                "`{}` is no JSON parameter file or `.bicepparam` file.",
                file.name
            )));
        }
    }
    Ok(loader.ensure_complete()?)
}

/// Values that apply to nothing would leave the user believing that they were checked.
fn refuse_unused(inputs: &Inputs, jobs: &[Job]) -> Result<()> {
    let is_all = |kind| jobs.iter().all(|job| job.unit.kind == kind);
    if !inputs.variable_files.is_empty() && is_all(Kind::Templates) {
        return Err(Failure(
            "`--var-file` needs a Terraform module. A template takes `--parameters`.".into(),
        ));
    }
    if !inputs.parameter_files.is_empty() && is_all(Kind::Module) {
        return Err(Failure(
            "`--parameters` needs a template. Terraform takes `--var-file`.".into(),
        ));
    }
    Ok(())
}

fn options_from(inputs: &Inputs) -> Result<Options> {
    // The message does not repeat the argument, which may be a password.
    let wrong = |flag| move || Failure(format!("`{flag}` takes a name and a value: NAME=VALUE."));
    Ok(build!(Options {
        provider_version: inputs.provider_version.clone(),
        variables: pairs(&inputs.variables, |text| text.split_once('='))
            .ok_or_else(wrong("--var"))?,
        // A question's key is made from the configuration, and its answers are plain words.
        assume: pairs(&inputs.assume, |text| text.rsplit_once('='))
            .ok_or_else(wrong("--assume"))?,
    }))
}

fn pairs(
    arguments: &[String],
    split: fn(&str) -> Option<(&str, &str)>,
) -> Option<BTreeMap<String, String>> {
    let pair = |text: &String| split(text).map(|(key, value)| (key.trim().into(), value.into()));
    arguments.iter().map(pair).collect()
}

/// The variable and parameter files on the command line that can apply to a unit.
fn chosen_for(unit: &Unit, inputs: &Inputs) -> Vec<String> {
    let variables = inputs.variable_files.iter().filter(|_| unit.kind != Kind::Templates);
    let parameters = inputs.parameter_files.iter().filter(|_| unit.kind != Kind::Module);
    variables.chain(parameters).map(|path| name::of(path)).collect()
}
