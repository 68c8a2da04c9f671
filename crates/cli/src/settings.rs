//! The settings file, `vmsslint.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use vmsslint_core::Level;

use crate::args::FailOn;
use crate::input::{Document, name};
use crate::{Failure, Result};

const FILE_NAME: &str = "vmsslint.toml";
const VERSION: u32 = 1;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    version: Option<u32>,
    /// What is checked when no path is given. In the file, they start from its folder.
    pub(crate) targets: Vec<String>,
    pub(crate) fail_on: Option<FailOn>,
    pub(crate) provider_version: Option<String>,
    pub(crate) rules: BTreeMap<String, Level>,
    pub(crate) assume: BTreeMap<String, Answer>,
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
    /// The settings in a folder or the nearest one above it, within its repository.
    pub(crate) fn nearest(place: &str) -> Result<Option<Self>> {
        find(place).map(|path| Self::open(&path)).transpose()
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let refuse = |cause: String| Failure(format!("Cannot use `{}`: {cause}.", path.display()));
        let text = Document::open(path).map_err(|error| refuse(error.to_string()))?.text;
        let mut settings = parse(&text).map_err(refuse)?;
        let folder = name::parent(&name::of(path));
        for target in &mut settings.targets {
            *target = name::of(&name::path(&folder).join(&*target));
        }
        Ok(settings)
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

fn find(place: &str) -> Option<PathBuf> {
    let levels = name::path(place).canonicalize().ok()?.ancestors().count();
    let folders =
        std::iter::successors(Some(place.to_owned()), |folder| Some(name::parent(folder)));
    for folder in folders.take(levels) {
        let candidate = PathBuf::from(name::join(&folder, FILE_NAME));
        if candidate.is_file() {
            return Some(candidate);
        }
        if name::is_repository(name::path(&folder)) {
            break;
        }
    }
    None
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
