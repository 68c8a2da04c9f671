//! Holds the update preview to what the real provider did against a mock of Azure.
//!
//! `scripts/compare/updates.py` writes the tables in `provider/`. `explained.txt` beside them lists
//! the disagreements that are no fault of the preview.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use vmsslint_core::{
    Effect, File, Level, Mode, Pace, Report, Request, Severity, Update, analyze, rules,
};

/// The rule that tells the provider's refusals from Azure's, which the mock does not make.
const FAILS: &str = "change-fails-in-provider";

/// One change, to one resource in one upgrade mode.
struct Trial<'t> {
    title: String,
    kind: &'t str,
    sides: [Value; 2],
    /// What the provider did.
    answer: &'t str,
}

/// Applies a JSON merge patch.
fn merged(old: &Value, patch: &Value) -> Value {
    let Some(members) = patch.as_object() else { return patch.clone() };
    let mut all = old.as_object().cloned().unwrap_or_default();
    for (key, value) in members {
        all.insert(key.clone(), merged(&old[key], value));
    }
    all.retain(|_, value| !value.is_null());
    all.into()
}

/// The trials of a table, by the `features` flag that is off and by whether the provider refused.
fn trials(table: &Value) -> BTreeMap<(&str, bool), Vec<Trial<'_>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in table["changes"].as_array().unwrap() {
        for (answer, cases) in row[3].as_object().unwrap() {
            for case in cases.as_array().unwrap().iter().map(|case| case.as_str().unwrap()) {
                let mut words = case.split(' ');
                let [resource, mode, flag] = [(); 3].map(|()| words.next().unwrap_or_default());
                let in_mode = table["modes"][resource].get(mode).cloned().unwrap_or(json!({}));
                let base = merged(&table["bases"][resource], &in_mode);
                let is_refused = matches!(&**answer, "invalid" | "refuses" | "crashes");
                groups.entry((flag, is_refused)).or_default().push(Trial {
                    title: format!("{}: {case}", row[0].as_str().unwrap()),
                    kind: table["types"][resource].as_str().unwrap(),
                    sides: [&row[1], &row[2]].map(|patch| merged(&base, patch)),
                    answer,
                });
            }
        }
    }
    groups
}

fn previewed(release: &str, flag: &str, trials: &[Trial<'_>], has_all_rules: bool) -> Report {
    let side = |side: usize| {
        let flags = json!({ "virtual_machine_scale_set": { flag: false } });
        let features = if flag.is_empty() { json!({}) } else { flags };
        let mut module = json!({ "provider": { "azurerm": { "features": features } } });
        for (at, trial) in trials.iter().enumerate() {
            let name = format!("s{at}");
            module["resource"][trial.kind][&name] =
                merged(&trial.sides[side], &json!({ "name": name }));
        }
        vec![File::new("main.tf.json", format!("{module:#}"))]
    };
    let mut request = Request::new(side(1));
    request.before = side(0);
    (request.options.mode, request.options.provider_version) =
        (Mode::Project, Some(release.into()));
    let is_needed =
        |name: &str, severity| name == FAILS || (has_all_rules && severity <= Severity::Warning);
    let others = rules().into_iter().filter(|rule| !is_needed(&rule.name, rule.severity));
    request.options.rules = others.map(|rule| (rule.name, Level::Off)).collect();
    analyze(&request)
}

/// The provider's answers that fit a preview.
fn expected(update: &Update, report: &Report) -> &'static [&'static str] {
    let own =
        || report.findings.iter().filter(|it| it.resource.as_ref() == Some(&update.scale_set));
    if own().any(|finding| finding.rule == FAILS || finding.severity == Severity::Error) {
        return &["invalid", "refuses", "crashes"];
    }
    let pace = update.rollout.as_ref().map(|rollout| rollout.pace);
    match (update.changes.first().map(|change| change.effect), pace) {
        (None, _) => &["no-op", "sends-nothing"],
        (Some(Effect::Replaces), _) => &["replaces"],
        (Some(Effect::Refused), _) => &["sends", "updates", "reimages", "upgrades-os"],
        (Some(Effect::NotApplied), _) => &["no-op", "sends-nothing"],
        (Some(Effect::Reimages), Some(Pace::OneAtATime)) => &["reimages"],
        (Some(Effect::Reimages), _) if update.summary.contains("newest image") => &["upgrades-os"],
        // A new image reimages every instance, whether or not an OS upgrade follows.
        (Some(Effect::Reimages), _) => &["sends", "updates", "upgrades-os"],
        (Some(Effect::Restarts), Some(Pace::OneAtATime)) => &["updates"],
        (Some(Effect::InPlace), _) => &["sends", "updates"],
        _ => &["sends"],
    }
}

/// Each trial whose answer does not fit its preview, as a line that starts `ANSWER TITLE:`.
fn disagreements(table: &Value) -> Vec<String> {
    let mut found = Vec::new();
    for ((flag, is_refused), trials) in trials(table) {
        let report = previewed(table["release"].as_str().unwrap(), flag, &trials, is_refused);
        let updates = report.updates.as_ref().unwrap();
        assert_eq!(updates.len(), trials.len());
        for update in updates {
            let at: usize = update.scale_set.rsplit_once(".s").unwrap().1.parse().unwrap();
            let Trial { title, answer, .. } = &trials[at];
            if !expected(update, &report).contains(answer) {
                found.push(format!("{answer} {title} in {}: {}", table["release"], update.summary));
            }
        }
    }
    found
}

#[test]
fn the_preview_agrees_with_the_provider() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engine/provider");
    let mut found = Vec::new();
    for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "json") {
            found.extend(disagreements(&serde_json::from_slice(&fs::read(path).unwrap()).unwrap()));
        }
    }
    let explained = fs::read_to_string(folder.join("explained.txt")).unwrap();
    let starts: Vec<_> =
        explained.lines().filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    let unused: Vec<_> =
        starts.iter().filter(|start| !found.iter().any(|line| line.starts_with(**start))).collect();
    println!("{} disagreements, explained or not", found.len());
    found.retain(|line| !starts.iter().any(|start| line.starts_with(start)));
    assert!(found.is_empty(), "{}", found.join("\n"));
    assert!(unused.is_empty(), "these need no explanation: {unused:?}");
}
