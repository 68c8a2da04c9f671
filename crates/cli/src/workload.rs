//! Joins files, settings and flags into one request for each unit.

use std::collections::BTreeMap;
use std::path::PathBuf;

use vmsslint_core::{Mode, Options, Request, build};

use crate::args::Inputs;
use crate::input::{Kind, Loader, Unit, discover, gather, name};
use crate::settings::Settings;
use crate::{Failure, Result};

pub(crate) struct Workload {
    pub(crate) jobs: Vec<Job>,
    /// The settings of the run as a whole. A unit may have nearer ones.
    pub(crate) settings: Settings,
    pub(crate) loader: Loader,
    pub(crate) targets: Vec<String>,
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
            let options = options_for(&unit, inputs, &flags, own.as_ref().unwrap_or(&settings));
            let files = gather(&mut loader, &unit, &options.value_files);
            jobs.push(Job { unit, request: build!(Request { files, options }) });
        }
        refuse_unused(inputs, &jobs)?;
        Ok(Self { jobs, settings, loader, targets })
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
fn options_for(unit: &Unit, inputs: &Inputs, flags: &Options, settings: &Settings) -> Options {
    let mut options = flags.clone();
    options.mode = if unit.place == name::STDIN { Mode::Paste } else { Mode::Project };
    options.rules.clone_from(&settings.rules);
    options.provider_version = options.provider_version.or(settings.provider_version.clone());
    for (key, answer) in &settings.assume {
        options.assume.entry(key.clone()).or_insert_with(|| answer.clone().into());
    }
    if unit.kind != Kind::Templates {
        options.value_files.extend(names(&inputs.variable_files));
    }
    if unit.kind != Kind::Module {
        options.value_files.extend(names(&inputs.parameter_files));
    }
    options
}
