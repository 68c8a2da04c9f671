//! The baseline file: findings that a team has accepted for now, and that a check leaves out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use vmsslint_api::{Finding, Options, Report, Severity};

use crate::fingerprint::subject;
use crate::{FileSystem, Unit, name};

const VERSION: u32 = 1;

pub struct Baseline {
    /// The real path of its folder, from which all paths in it start.
    folder: PathBuf,
    /// By the file that they are in.
    entries: BTreeMap<String, Vec<Entry>>,
}

/// One finding in one resource. It has no line, no message and no source text.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: String,
    rule: String,
    severity: Severity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resource: Option<String>,
    /// The place of the unit that reads the file.
    root: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    environments: Vec<String>,
    subject: String,
}

#[derive(Deserialize)]
struct Head {
    version: u32,
}

/// A JSON report has these members too, but is no baseline.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: u32,
    findings: Vec<Entry>,
}

impl Baseline {
    /// An empty one, to be stored in a file.
    pub fn new(file: &str) -> Self {
        Self { folder: name::real(&name::parent(file)), entries: BTreeMap::new() }
    }

    pub fn open(files: &dyn FileSystem, file: &str) -> Result<Self, String> {
        let refuse = |cause: String| format!("Cannot use the baseline `{file}`: {cause}.");
        let text = files.read(file).map_err(|error| refuse(error.to_string()))?.text;
        let mut baseline = Self::new(file);
        baseline.extend(parse(&text).map_err(refuse)?);
        Ok(baseline)
    }

    /// Takes the recorded findings out of a unit's report, and counts them in it. A finding that
    /// has spread stays, with only its new environments and resources.
    pub fn apply(&self, unit: &Unit, options: &Options, report: &mut Report) {
        let found = self.entries_of(unit, options, report);
        // Of findings that are alike, there is no telling which is the new one. So all stay.
        let mut alike = HashMap::<_, usize>::new();
        for entry in found.iter().flatten() {
            entry.occurrences().for_each(|it| *alike.entry((entry.fault(), it)).or_default() += 1);
        }
        let is_new = |entry: &Entry, environment: Option<&str>| {
            let recorded = self.entries.get(&entry.file).into_iter().flatten();
            let known = recorded.filter(|it| it.covers(entry, environment)).count();
            known < alike[&(entry.fault(), environment)]
        };
        for (mut finding, entries) in std::mem::take(&mut report.findings).into_iter().zip(&found) {
            let has_new = |entry: &&Entry| entry.occurrences().any(|it| is_new(entry, it));
            let new: Vec<_> = entries.iter().filter(has_new).collect();
            let Some(first) = new.first() else {
                *report.baselined.get_or_insert(0) += 1;
                report.unchecked.extend(finding.gap());
                continue;
            };
            let mut environments = first.occurrences();
            finding.environments.retain(|_| {
                environments.next().is_some_and(|it| new.iter().any(|entry| is_new(entry, it)))
            });
            finding.narrow_to(new.iter().filter_map(|entry| entry.resource.clone()));
            report.findings.push(finding);
        }
    }

    /// Replaces what it has on these units with their findings, and forgets what has been deleted.
    pub fn record(&mut self, checked: &[(&Unit, &Options, &Report)]) {
        let mut read = HashMap::new();
        for (unit, options, report) in checked {
            let (root, chosen) = (self.path(&unit.place), self.chosen(options));
            for input in &report.inputs {
                read.insert((root.clone(), self.path(&input.file)), chosen.clone());
            }
        }
        let mut all: Vec<_> = std::mem::take(&mut self.entries).into_values().flatten().collect();
        all.retain_mut(|entry| match read.get(&(entry.root.clone(), entry.file.clone())) {
            None => [&entry.root, &entry.file].iter().all(|path| self.folder.join(path).exists()),
            Some(None) => false,
            // The other environments were not checked.
            Some(Some(chosen)) => {
                let was_only_there = entry.environments == std::slice::from_ref(chosen);
                entry.environments.retain(|it| it != chosen);
                !was_only_there
            }
        });
        all.extend(checked.iter().flat_map(|it| self.entries_of(it.0, it.1, it.2)).flatten());
        self.extend(all);
    }

    /// The file's content: JSON with one finding on each line, in a stable order, for small diffs.
    pub fn to_text(&self) -> String {
        let mut entries: Vec<_> = self.entries.values().flatten().collect();
        entries.sort();
        let lines = entries.iter().map(|entry| format!("\n    {}", serde_json::json!(entry)));
        let findings = lines.collect::<Vec<_>>().join(",");
        format!("{{\n  \"version\": {VERSION},\n  \"findings\": [{findings}\n  ]\n}}\n")
    }

    fn extend(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            self.entries.entry(entry.file.clone()).or_default().push(entry);
        }
    }

    /// For each finding, an entry for each of its resources.
    fn entries_of(&self, unit: &Unit, options: &Options, report: &Report) -> Vec<Vec<Entry>> {
        let (root, chosen) = (self.path(&unit.place), self.chosen(options));
        let inputs: HashSet<_> = report.inputs.iter().map(|input| &input.file).collect();
        // An environment is named after its file, unless the settings name it.
        let environment =
            |it: &String| if inputs.contains(it) { self.path(it) } else { it.clone() };
        let entries = |finding: &Finding| {
            let first = Entry {
                file: self.path(&finding.file),
                rule: finding.rule.clone(),
                severity: finding.severity,
                resource: finding.resource.clone(),
                root: root.clone(),
                environments: match &finding.environments[..] {
                    [] => chosen.iter().cloned().collect(),
                    named => named.iter().map(environment).collect(),
                },
                subject: subject(finding),
            };
            let other = |it: &String| Entry { resource: Some(it.clone()), ..first.clone() };
            [first.clone()].into_iter().chain(finding.other_resources.iter().map(other)).collect()
        };
        report.findings.iter().map(entries).collect()
    }

    /// The variable files that the user chose are one environment, which no finding names.
    fn chosen(&self, options: &Options) -> Option<String> {
        let files: Vec<_> = options.value_files.iter().map(|file| self.path(file)).collect();
        (!files.is_empty()).then(|| files.join(" + "))
    }

    fn path(&self, name: &str) -> String {
        name::relative(name, &self.folder)
    }
}

impl Entry {
    fn fault(&self) -> (&str, &str, Option<&str>, &str) {
        (&self.file, &self.rule, self.resource.as_deref(), &self.subject)
    }

    /// Each of its environments, or `None` once if it has none.
    fn occurrences(&self) -> impl Iterator<Item = Option<&str>> {
        let named = self.environments.iter().map(|name| Some(name.as_str()));
        named.chain(self.environments.is_empty().then_some(None))
    }

    /// Whether this recorded finding stands for one that is found in the same file. What is found
    /// without an environment has not spread to a new one.
    fn covers(&self, found: &Self, environment: Option<&str>) -> bool {
        let is_same_use = (&self.root, &self.resource) == (&found.root, &found.resource);
        (&self.rule, &self.subject) == (&found.rule, &found.subject)
            && self.severity <= found.severity
            && match environment {
                Some(name) => is_same_use && self.environments.iter().any(|it| it == name),
                None => is_same_use || self.is_through_caller_of(found),
            }
    }

    /// A module that was recorded through its callers is checked by itself when only it is named.
    fn is_through_caller_of(&self, found: &Self) -> bool {
        let address = |it: &Self| format!(".{}", it.resource.as_deref().unwrap_or_default());
        self.root != found.root
            && name::join(&found.root, name::base(&found.file)) == found.file
            && address(self).ends_with(&address(found))
    }
}

/// The version is read first, so that a later format is named as such. The parser's own messages
/// are not shown, since they quote a file that may be anything.
fn parse(text: &str) -> Result<Vec<Entry>, String> {
    let describe = |error: serde_json::Error| {
        format!("line {} is not what `--write-baseline` writes", error.line())
    };
    match serde_json::from_str::<Head>(text).map_err(describe)?.version {
        VERSION => Ok(serde_json::from_str::<Stored>(text).map_err(describe)?.findings),
        other => {
            Err(format!("it has version {other}, but this release supports version {VERSION}"))
        }
    }
}
