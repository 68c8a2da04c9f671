//! The settings file, `vmsslint.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use vmsslint_api::{Environment, Level, Severity, build};

use crate::{FileSystem, name};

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
    pub(crate) files: Vec<String>,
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
            if !name::path(root).exists() && !files.is_historic(root) {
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
