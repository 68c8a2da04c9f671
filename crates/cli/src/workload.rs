//! Joins files, settings and flags into one request for each unit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use vmsslint_core::{File, Mode, Options, Request, build};

use crate::args::Inputs;
use crate::input::{Kind, Loader, Unit, discover, gather, name, units_around};
use crate::readers::links;
use crate::scope::real_path;
use crate::settings::Settings;
use crate::{Failure, Result};

pub(crate) struct Workload {
    pub(crate) jobs: Vec<Job>,
    /// The settings of the run as a whole. A unit may have nearer ones.
    pub(crate) settings: Settings,
    pub(crate) loader: Loader,
    pub(crate) targets: Vec<String>,
    /// The options that the command line gives.
    flags: Options,
}

pub(crate) struct Job {
    pub(crate) unit: Unit,
    pub(crate) request: Request,
}

impl Workload {
    pub(crate) fn new(paths: &[PathBuf], inputs: &Inputs) -> Result<Self> {
        let mut targets = names(paths);
        let settings = match &inputs.config {
            Some(path) => Settings::open(path)?,
            None => settings_for(targets.first().map_or("", String::as_str))?,
        };
        if targets.is_empty() {
            targets.clone_from(&settings.targets);
        }
        if targets.is_empty() {
            targets.push(String::new());
        }
        let flags = options_from(inputs)?;
        let mut loader = Loader::of(&targets);
        load_chosen(&mut loader, inputs)?;
        let mut jobs = Vec::new();
        for unit in discover(&mut loader, &targets) {
            let own = if inputs.config.is_some() { None } else { Some(settings_for(&unit.place)?) };
            let options = options_for(
                &unit,
                &chosen_for(&unit, inputs),
                &flags,
                own.as_ref().unwrap_or(&settings),
            );
            let files = gather(&mut loader, &unit, &options.value_files);
            jobs.push(Job { unit, request: build!(Request { files, options }) });
        }
        refuse_unused(inputs, &jobs)?;
        Ok(Self { jobs, settings, loader, targets, flags })
    }

    /// Adds a root module that only the state before has, in the folder that is now `place`.
    pub(crate) fn add_removed(&mut self, place: String, before: Vec<File>) {
        let unit = Unit { kind: Kind::Module, place, files: BTreeSet::new() };
        let options = options_for(&unit, &[], &self.flags, &self.settings);
        self.jobs.push(Job { unit, request: build!(Request { before, options }) });
    }

    /// The root modules and templates that read one of these files, and are not checked as they are.
    pub(crate) fn bystanders(&self, edited: &BTreeSet<&str>) -> Vec<Request> {
        // What cannot be read out there is no failure of this run.
        let mut loader = Loader::default();
        let mut units = units_around(&mut loader, edited);
        units.retain(|unit| !self.jobs.iter().any(|job| job.unit.covers(unit)));
        let request = |unit: &Unit| {
            let settings = settings_for(&unit.place).unwrap_or_default();
            let mut options = options_for(unit, &[], &self.flags, &settings);
            options.variables.clear();
            build!(Request { files: gather(&mut loader, unit, &[]), options })
        };
        let paths: BTreeSet<_> = edited.iter().map(|file| real_path(file)).collect();
        let is_or_links_one = |file: &File| {
            paths.contains(&real_path(&file.name)) || edited.iter().any(|it| links(file, it))
        };
        let reads_one = |request: &Request| request.files.iter().any(is_or_links_one);
        units.iter().map(request).filter(reads_one).collect()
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
        if file.name.ends_with(".bicepparam") || !file.text.contains('{') {
            let hint = "`az bicep build-params` makes one from a .bicepparam file";
            return Err(Failure(format!("`{}` is no JSON parameter file. {hint}.", file.name)));
        }
    }
    loader.ensure_complete()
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

fn settings_for(place: &str) -> Result<Settings> {
    match Settings::nearest(place)? {
        Some(settings) => Ok(settings),
        None => Ok(Settings::nearest("")?.unwrap_or_default()),
    }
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

/// Flags win over the settings file.
fn options_for(unit: &Unit, chosen: &[String], flags: &Options, settings: &Settings) -> Options {
    let mut options = flags.clone();
    options.mode = if unit.place == name::STDIN { Mode::Paste } else { Mode::Project };
    options.rules.clone_from(&settings.rules);
    options.provider_version = options.provider_version.or(settings.provider_version.clone());
    for (key, answer) in &settings.assume {
        options.assume.entry(key.clone()).or_insert_with(|| answer.clone().into());
    }
    options.value_files = chosen.to_vec();
    options.roots.extend((unit.kind == Kind::Module).then(|| unit.place.clone()));
    options
}

/// The variable and parameter files on the command line that can apply to a unit.
fn chosen_for(unit: &Unit, inputs: &Inputs) -> Vec<String> {
    let variables = inputs.variable_files.iter().filter(|_| unit.kind != Kind::Templates);
    let parameters = inputs.parameter_files.iter().filter(|_| unit.kind != Kind::Module);
    variables.chain(parameters).map(|path| name::of(path)).collect()
}
