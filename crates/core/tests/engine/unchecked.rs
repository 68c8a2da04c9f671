//! What a report says was not read, not used or not compared.

use vmsslint_core::{Effect, File, Level, Request, Side, UncheckedKind as Kind, analyze};

use crate::support::{
    HCL, ZONE, faulty, file, hcl, parameter_file, paste, project, resource, template,
};

const REMOTE: &str = "module \"pool\" {\n  source = \"a/b/c\"\n}\n";

fn kinds(request: &Request) -> Vec<Kind> {
    analyze(request).unchecked.iter().map(|entry| entry.kind).collect()
}

#[test]
fn a_part_that_was_not_read_takes_the_place_of_every_all_clear() {
    let mut request = file(HCL);
    request.before = request.files.clone();
    let report = analyze(&request);
    assert!(report.unchecked.is_empty() && report.tally().starts_with("no errors"));
    assert_eq!(report.updates.unwrap()[0].summary, "Nothing changes.");

    for side in [None, Some(Side::Before)] {
        let mut request = request.clone();
        let files = if side.is_some() { &mut request.before } else { &mut request.files };
        files.push(File::new("pool.tf", REMOTE));
        let report = analyze(&request);
        let [entry] = &report.unchecked[..] else { panic!("{report:?}") };
        assert_eq!((entry.place().unwrap().as_str(), entry.side), ("pool.tf:1", side));
        assert!(entry.reason.contains("`module.pool`") && entry.remedy.contains("terraform init"));
        assert!(!report.tally().contains("no errors"));
        assert!(report.updates.unwrap()[0].summary.contains("not everything was checked"));
    }
}

#[test]
fn a_module_is_not_named_if_it_is_off_or_the_user_has_accepted_it() {
    assert_eq!(kinds(&file(&REMOTE.replace("}", "  count = 0\n}"))), []);
    assert_eq!(kinds(&file(&format!("# vmsslint-ignore: part-not-checked\n{REMOTE}"))), []);
    let mut request = file(REMOTE);
    assert_eq!(kinds(&request), [Kind::Module]);
    request.options.rules.insert("part-not-checked".into(), Level::Off);
    assert_eq!(kinds(&request), []);
}

#[test]
fn a_missing_script_is_named_in_a_project_or_a_comparison() {
    let script = hcl("  custom_data = filebase64(\"init.sh\")");
    assert_eq!(kinds(&file(&script)), [Kind::File]);
    let mut request = paste(&script);
    assert_eq!(kinds(&request), []);
    request.before = request.files.clone();
    assert!(kinds(&request).contains(&Kind::File));
    assert_eq!(kinds(&paste(&hcl("  zones = yamldecode(file(\"a.yaml\")).zones"))), [Kind::File]);
}

#[test]
fn a_limit_counts_as_one_only_if_a_scale_set_is_behind_it() {
    assert_eq!(kinds(&file(&hcl("  count = 100000000"))), [Kind::Limit]);
    let long = format!("locals {{\n  sum = {}1\n}}\n", "1 + ".repeat(200));
    assert_eq!(kinds(&file(&(hcl("") + &long))), [Kind::Value]);
    assert_eq!(kinds(&file(&(hcl("  max_bid_price = local.sum") + &long))), [Kind::Limit]);
}

#[test]
fn values_that_nothing_takes_are_named() {
    let text = hcl("  zone_balance = var.even") + "variable \"even\" {}\n";
    let mut request = project(&[
        ("main.tf", &text),
        ("prod.tfvars", "even = false"),
        ("typo.tfvars", "evne = true"),
        ("empty.tfvars", "# even = true"),
        ("backend.tfvars", "resource_group_name = \"a\""),
        ("t/azuredeploy.json", &template("", &resource(""))),
        ("t/used.json", &parameter_file("subnet", "\"a\"")),
        ("t/other.json", &parameter_file("other", "1")),
    ]);
    request.options.variables =
        ["even", "evem", "SUBNET"].map(|name| (name.to_owned(), "false".to_owned())).into();
    let entries = analyze(&request).unchecked;
    let files: Vec<_> = entries.iter().map(|entry| entry.file.as_deref()).collect();
    assert_eq!(files, [Some("t/other.json"), Some("typo.tfvars"), None]);
    assert!(entries[2].reason.contains("`evem`") && entries[2].remedy.ends_with("`even`?"));
}

#[test]
fn an_ignore_is_named_if_it_silences_nothing_in_any_environment() {
    let text = hcl(&format!("  zone_balance = var.even # vmsslint-ignore: {ZONE}"));
    let text = text + "variable \"even\" {}\n";
    let with =
        |values| project(&[("main.tf", &text), ("a.tfvars", "even = false"), ("b.tfvars", values)]);
    assert_eq!(kinds(&with("even = false")), [Kind::UnusedIgnore]);
    assert_eq!(kinds(&with("even = true")), []);
    assert_eq!(kinds(&file(&text)), [], "the rule is undecided");

    let metadata = format!("\"metadata\": {{ \"vmsslint-ignore\": \"{ZONE}\" }},");
    assert_eq!(kinds(&file(&template("", &resource(&metadata)))), [Kind::UnusedIgnore]);
    assert_eq!(kinds(&file(&template("", &faulty(&metadata)))), []);
}

#[test]
fn the_scale_sets_of_a_module_that_is_gone_are_removed_unless_it_is_now_called() {
    let root = format!("provider \"azurerm\" {{\n  features {{}}\n}}\n{HCL}");
    let mut request = project(&[("a/main.tf", &root)]);
    request.before =
        project(&[("a/main.tf", &root), ("b/main.tf", &root), ("lib/main.tf", HCL)]).files;
    let updates = analyze(&request).updates.unwrap();
    let changes = updates.iter().flat_map(|update| &update.changes);
    let changes: Vec<_> = changes.map(|it| (it.effect, &*it.file, it.side)).collect();
    let destroyed = |file| (Effect::Destroys, file, Some(Side::Before));
    assert_eq!(changes, ["b/main.tf", "lib/main.tf"].map(destroyed));

    let call = "module \"web\" {\n  source = \"../lib\"\n}\n";
    let files =
        [("a/main.tf", &*root), ("b/main.tf", &(root.clone() + call)), ("lib/main.tf", HCL)];
    request.files = project(&files).files;
    let updates = analyze(&request).updates.unwrap();
    let effects: Vec<_> = updates.iter().flat_map(|it| &it.changes).map(|it| it.effect).collect();
    assert_eq!(effects, [Effect::Creates]);
}
