//! The settings file, `vmsslint.toml`.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use vmsslint_api::{Environment, Level, Severity, build};

use crate::{FileSystem, Loader, name};

const VERSION: u32 = 1;

/// In the file, paths start from its folder. Here they are names.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    version: Option<u32>,
    /// What is checked when no path is given.
    pub targets: Vec<String>,
    pub fail_on: Option<FailOn>,
    pub baseline: Option<String>,
    pub(crate) provider_version: Option<String>,
    pub(crate) rules: BTreeMap<String, Level>,
    pub(crate) assume: BTreeMap<String, Answer>,
    pub(crate) environments: Vec<Listed>,
}

/// The mildest finding that fails a run.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum FailOn {
    #[default]
    Error,
    Warning,
    Question,
    Advice,
    Never,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Listed {
    name: String,
    /// The folder of a root module, or a template.
    #[serde(default)]
    pub(crate) root: String,
    #[serde(default)]
    files: Vec<String>,
}

/// TOML invites `true` without quotes.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "an answer must be a string or a boolean")]
pub(crate) enum Answer {
    Text(String),
    Flag(bool),
}

/// Read first, so that a later format is named as such rather than by its first unknown key.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Settings {
    pub const FILE_NAME: &str = "vmsslint.toml";

    pub fn open(files: &dyn FileSystem, file: &str) -> Result<Self, String> {
        let refuse = |cause: String| format!("Cannot use `{file}`: {cause}.");
        let text = files.read(file).map_err(|error| refuse(error.to_string()))?.text;
        let mut settings = parse(&text).map_err(refuse)?;
        let folder = name::parent(file);
        let listed = settings.environments.iter_mut();
        let listed = listed.flat_map(|it| it.files.iter_mut().chain([&mut it.root]));
        for path in settings.targets.iter_mut().chain(&mut settings.baseline).chain(listed) {
            *path = name::of(&name::path(&folder).join(&*path));
        }
        for (at, it) in settings.environments.iter().enumerate() {
            let Listed { name, root, .. } = it;
            if !name::path(root).exists() {
                return Err(refuse(format!(
                    "the root `{root}` of the environment `{name}` does not exist"
                )));
            }
            if settings.environments[..at]
                .iter()
                .any(|other| other.name == *name && other.root == *root)
            {
                return Err(refuse(format!(
                    "the environment `{name}` is listed twice for one root"
                )));
            }
        }
        Ok(settings)
    }
}

impl FailOn {
    pub fn includes(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity == Severity::Error,
            Self::Warning => severity <= Severity::Warning,
            Self::Question => severity <= Severity::Question,
            Self::Advice => true,
            Self::Never => false,
        }
    }
}

impl Loader {
    /// The settings in a folder or the nearest one above it, within its repository. If there are
    /// none, those of the working directory.
    pub fn settings_for(&mut self, place: &str) -> Result<Rc<Settings>, String> {
        match self.settings.clone().map_or_else(|| self.nearest(place), |it| Ok(Some(it)))? {
            Some(settings) => Ok(settings),
            None => Ok(self.nearest("")?.unwrap_or_default()),
        }
    }

    /// The environments that are listed for a root.
    pub(crate) fn listed(&mut self, root: &str) -> Vec<Listed> {
        let mut all = self.settings_for(root).unwrap_or_default().environments.clone();
        all.retain(|it| self.absolute(&it.root) == self.absolute(root));
        all
    }

    /// The roots that a file is listed for.
    pub(crate) fn listers_of(&mut self, file: &str) -> Vec<String> {
        let settings = self.settings_for(&name::parent(file)).unwrap_or_default();
        let has_it =
            |it: &&Listed| it.files.iter().any(|it| self.absolute(it) == self.absolute(file));
        settings
            .environments
            .iter()
            .filter(has_it)
            .map(|it| self.shortest(it.root.clone()))
            .collect()
    }

    fn nearest(&mut self, place: &str) -> Result<Option<Rc<Settings>>, String> {
        if let Some(known) = self.nearest_settings.get(place) {
            return known.clone();
        }
        let file = name::join(place, Settings::FILE_NAME);
        let is_top = name::is_repository(name::path(place)) || name::real(place).parent().is_none();
        let found = match self.files.size(&file) {
            Some(_) => Settings::open(&*self.files, &file).map(|it| Some(it.into())),
            None if is_top || place == name::STDIN => Ok(None),
            None => self.nearest(&name::parent(place)),
        };
        self.nearest_settings.insert(place.to_owned(), found.clone());
        found
    }
}

impl From<&Listed> for Environment {
    fn from(it: &Listed) -> Self {
        build!(Environment {
            name: it.name.clone(),
            root: it.root.clone(),
            files: it.files.clone()
        })
    }
}

impl From<Answer> for String {
    fn from(answer: Answer) -> Self {
        match answer {
            Answer::Text(text) => text,
            Answer::Flag(flag) => flag.to_string(),
        }
    }
}

fn parse(text: &str) -> Result<Settings, String> {
    let describe = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    };
    match toml::from_str::<Versioned>(text).map_err(describe)?.version {
        None | Some(VERSION) => toml::from_str(text).map_err(describe),
        Some(other) => {
            Err(format!("it has version {other}, but this release supports version {VERSION}"))
        }
    }
}
