//! What later releases have to keep. A report may gain members, and the reference may gain rules.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use vmsslint_core::{Report, analyze, rules};

use crate::support::{HCL, hcl, project, resource, template};

pub(crate) fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/engine/snapshots", name].iter().collect()
}

pub(crate) fn is_updating() -> bool {
    std::env::var_os("UPDATE_SNAPSHOTS").is_some()
}

/// Users write these names in comments and settings. Updating adds names and removes none.
#[test]
fn every_released_rule_name_is_kept() {
    let today: BTreeSet<_> = rules().into_iter().map(|rule| rule.name).collect();
    let listed = fs::read_to_string(path("rule-names.txt")).unwrap();
    let released: BTreeSet<_> = listed.lines().map(str::to_owned).collect();
    if is_updating() {
        let lines = released.union(&today).map(|name| format!("{name}\n"));
        fs::write(path("rule-names.txt"), lines.collect::<String>()).unwrap();
    }
    assert!(is_updating() || !released.is_empty());
    assert_eq!(released.difference(&today).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_json_report_keeps_its_members_and_their_values() {
    let looked_up = HCL.replace("\"web\"", "\"old\"").replace("source_image_reference {", "/*");
    let looked_up = looked_up.replacen("  }\n", "*/\n  source_image_id = var.image\n", 1);
    let mut request = project(&[
        ("main.tf", &(hcl("  zone_balance = var.even") + "variable \"even\" {}\n")),
        ("image.tf", &looked_up),
        ("prod.tfvars", "even = true\n"),
        ("azuredeploy.json", &template("", &resource("").replace("ReadWrite", "ReadWrit"))),
    ]);
    request.options.provider_version = Some("4.74.0".into());
    let report = analyze(&request);
    if is_updating() {
        let text = serde_json::to_string_pretty(&report).unwrap() + "\n";
        fs::write(path("report.json"), text).unwrap();
    }
    let stored = fs::read_to_string(path("report.json")).unwrap();
    serde_json::from_str::<Report>(&stored).unwrap();
    let (old, new) = (serde_json::from_str(&stored), serde_json::to_value(&report));
    assert!(is_kept(&old.unwrap(), &new.unwrap()), "{}", serde_json::to_string(&report).unwrap());
}

/// Whether all that was there still is. Sentences for people may be reworded.
fn is_kept(old: &Value, new: &Value) -> bool {
    const SENTENCES: [&str; 3] = ["message", "help", "title"];
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().all(|(key, old)| {
            let is_prose = |new: &Value| SENTENCES.contains(&&**key) && new.is_string();
            new.get(key).is_some_and(|new| is_prose(new) || is_kept(old, new))
        }),
        (Value::Array(old), Value::Array(new)) => {
            old.iter().all(|old| new.iter().any(|new| is_kept(old, new)))
        }
        _ => old == new,
    }
}
