//! The move of a separate health extension into its scale set.

use std::collections::BTreeSet;

use vmsslint_api::{File, Finding, Request, Severity, Target};

use super::{LEGACY, assert_has, project, rewritten, single};
use crate::model::Extension;
use crate::modelling::with_stacks;
use crate::{analyze, apply_fix};

const ROLLING: &str = include_str!("fixtures/rolling.tf");
const SET: &str = "azurerm_linux_virtual_machine_scale_set";
const WORDS: [(&str, &str); 4] = [
    ("SET", SET),
    ("EXT", "azurerm_virtual_machine_scale_set_extension"),
    (
        "HEALTH",
        "publisher = \"Microsoft.ManagedServices\"\n  type = \"ApplicationHealthLinux\"\n  \
         type_handler_version = \"1.0\"",
    ),
    (
        "SCRIPT",
        "publisher = \"Microsoft.Azure.Extensions\"\n  type = \"CustomScript\"\n  \
         type_handler_version = \"2.1\"\n  settings = jsonencode({ commandToExecute = \"true\" })",
    ),
];

fn spelled(text: &str) -> String {
    WORDS.iter().fold(text.to_owned(), |text, (word, with)| text.replace(word, with))
}

fn environments(text: &str) -> Request {
    let values = [File::new("a.tfvars", "on = true\n"), File::new("b.tfvars", "on = false\n")];
    project([File::new("main.tf", text)].into_iter().chain(values).collect())
}

fn finding(request: &Request) -> Finding {
    let mut findings = analyze(request).findings.into_iter();
    findings.find(|it| it.rule == "rolling-without-health-signal").expect("no finding")
}

/// The request after the move, its first file with single spaces, and the notes.
fn moved(request: &Request) -> (Request, String, String) {
    let finding = finding(request);
    let fix = finding.fixes.iter().find(|fix| fix.title.starts_with("Move the health"));
    let fix = fix.unwrap_or_else(|| panic!("{}\n{}", finding.help, request.files[0].text));
    let mut after = request.clone();
    after.files = apply_fix(&request.files, fix).unwrap();
    let text = after.files[0].text.split_whitespace().collect::<Vec<_>>().join(" ");
    // A scale set that had no health extension at all still lacks one.
    let is_wrong = |it: &Finding| it.severity == Severity::Error && it.rule != finding.rule;
    let error = analyze(&after).findings.into_iter().find(is_wrong);
    assert!(error.is_none(), "{error:?}\n{text}");
    assert_eq!(health(request, |_| true), health(&after, |it| it.separate.is_none()), "{text}");
    (after, text, fix.notes.join("\n"))
}

/// The health extensions of each scale set in each environment.
fn health(request: &Request, counts: fn(Extension<'_>) -> bool) -> BTreeSet<String> {
    let found = with_stacks(request, |_, stacks, _| {
        let mut found = BTreeSet::new();
        for set in stacks.iter().flat_map(|stack| stack.scale_sets()).filter(|set| !set.is_off()) {
            for it in set.extensions().filter(|it| it.is_health().holds() && counts(*it)) {
                let values =
                    ["settings.port", "forceUpdateTag"].map(|key| it.get(key).text().value());
                let environment = set.stack.reading.environment();
                found.insert(format!("{environment:?} {} {:?} {values:?}", set.address, it.name()));
            }
        }
        found
    });
    found.unwrap()
}

/// The rest of each line of a case that starts with a word.
fn given<'c>(case: &'c str, word: &'c str) -> impl Iterator<Item = &'c str> {
    case.lines().filter_map(move |line| line.strip_prefix(word))
}

fn configuration(case: &str) -> String {
    let (head, block) = ROLLING.split_once("resource ").unwrap();
    let (name, rest) = block.split_once('\n').unwrap().1.split_once('\n').unwrap();
    let set = |label: &str, word| {
        let mut lines: String = given(case, word).map(|line| format!("  {line}\n")).collect();
        if !lines.contains("name =") {
            lines += &(name.replace("web", label) + "\n");
        }
        format!("resource \"{SET}\" \"{label}\" {{\n{lines}{rest}\n")
    };
    let twin = given(case, "twin ").next().map(|_| set("twin", "twin ")).unwrap_or_default();
    let words = ["set ", "twin ", "has ", "says ", "refused "];
    let code = case.lines().skip(1).filter(|line| !words.iter().any(|it| line.starts_with(it)));
    format!("{head}{}{twin}{}\n", set("web", "set "), code.collect::<Vec<_>>().join("\n"))
}

#[test]
fn every_scale_set_keeps_its_extension_and_nothing_dangles() {
    for case in spelled(include_str!("fixtures/moves.txt")).split("\n== ").skip(1) {
        let given = |word| given(case, word);
        let text = configuration(case);
        if let Some(reason) = given("refused ").next() {
            let finding = finding(&environments(&text));
            assert_has(&finding.help, &["No fix", reason]);
            assert!(finding.fixes.iter().all(|fix| !fix.title.starts_with("Move")));
            continue;
        }
        let (after, result, notes) = moved(&environments(&text));
        given("has ").for_each(|part| assert_has(&result, &[part]));
        given("says ").for_each(|part| assert_has(&notes, &[part]));
        for comment in
            text.lines().filter_map(|line| line.split_once("# ").or(line.split_once("// ")))
        {
            let count = |text: &str| text.matches(comment.1).count();
            assert_eq!(count(&result), count(&text), "{comment:?}\n{result}");
        }
        assert!(
            !result.replace(&spelled("from = EXT"), "").contains("_extension.health"),
            "{result}"
        );
        let windows = moved(&environments(&text.replace('\n', "\r\n"))).0;
        assert_eq!(windows.files[0].text, after.files[0].text.replace('\n', "\r\n"));
    }
}

/// A scale set, and an extension that is named after it.
fn beside(set: &str, address: &str) -> Request {
    let extension = "resource \"EXT\" \"health\" {\n  name = \"${OWN.name}-health\"\n  \
        virtual_machine_scale_set_id = OWN.id\n  HEALTH\n  force_update_tag = \"a\"\n  \
        settings = jsonencode({ protocol = \"tcp\", port = 80 })\n}\n";
    environments(&(set.to_owned() + &spelled(extension).replace("OWN", address)))
}

#[test]
fn each_resource_type_gets_its_own_names_and_defaults() {
    let manual = ROLLING.replace("\"Rolling\"", "\"Manual\"");
    let as_type = |to| {
        let text = rewritten(&single(&manual), to).0.files.remove(0).text;
        text.replace("\"Manual\"", "\"Rolling\"")
    };
    let flexible = "azurerm_orchestrated_virtual_machine_scale_set.web";
    let text = moved(&beside(&as_type(Target::Flexible), flexible)).1;
    assert_has(&text, &["force_extension_execution_on_change = \"a\""]);
    let text = moved(&beside(&as_type(Target::Azapi), "azapi_resource.web")).1;
    assert_has(&text, &["name = \"web-health\"", "autoUpgradeMinorVersion = true"]);

    let legacy = LEGACY.replace("\"Manual\"", "\"Rolling\"").replace("= 2\n", "= 1\n");
    let mut request = beside(&legacy, "azurerm_virtual_machine_scale_set.web[0]");
    let fix = finding(&request).fixes.remove(0);
    request.files = apply_fix(&request.files, &fix).unwrap();
    assert_has(&request.files[0].text, &["auto_upgrade_minor_version = true"]);
    assert_has(&fix.notes.join("\n"), &["no place for it: `force_update_tag`"]);
}

#[test]
fn an_extension_in_another_module_gets_a_reason_and_no_fix() {
    let mut request =
        beside("module \"m\" {\n  source = \"./m\"\n  on = true\n}\n", "module.m.set");
    let output = format!("output \"set\" {{\n  value = {SET}.web\n}}\n");
    request.files.push(File::new("m/main.tf", ROLLING.to_owned() + &output));
    assert_has(&finding(&request).help, &["No fix", "another module"]);
}

const EXTENSIONS: &str = "Microsoft.Compute/virtualMachineScaleSets/extensions";
const SET_ID: &str =
    "[resourceId('Microsoft.Compute/virtualMachineScaleSets', parameters('name'))]";

/// A template with a health extension that has some more members, and more resources.
fn template(members: &str, resources: &str) -> Request {
    let text = include_str!("fixtures/rolling.json").replace("EXT", EXTENSIONS);
    let text = text.replace("\"MEMBERS\": 0,", members).replace(", \"RESOURCES\"", resources);
    project(vec![File::new("main.json", text)])
}

#[test]
fn a_template_keeps_its_comments_and_order() {
    let other = format!(
        r#", {{ "type": "Microsoft.Insights/components", "name": "a", "dependsOn": [
            "[resourceId('{EXTENSIONS}', parameters('name'), 'health')]" ] }},
        {{ "type": "Microsoft.Insights/components", "name": "b",
            "dependsOn": ["{SET_ID}", "[variables('health')]"] }}"#
    );
    let (_, text, notes) = moved(&template(r#""comments": "Ours.","#, &other));
    let waits = format!("\"dependsOn\": [ \"{SET_ID}\" ]");
    let waited = format!("\"dependsOn\": [\"{SET_ID}\"]");
    assert_has(&text, &["\"name\": \"health\"", "// Inside.", "// Outside.", &waits, &waited]);
    assert_has(&notes, &["`comments`"]);
}

#[test]
fn the_condition_of_a_templates_extension_stays() {
    let (after, text, _) = moved(&template(r#""condition": "[parameters('on')]","#, ""));
    assert_has(&text, &["\"count\": \"[if(parameters('on'), 1, 0)]\""]);
    let mut off = after;
    off.options.variables.insert("on".into(), "false".into());
    assert!(health(&off, |_| true).is_empty());
}

#[test]
fn a_template_that_reads_its_extension_gets_a_reason_and_no_fix() {
    let reader = format!(
        r#", {{ "type": "Microsoft.Insights/components", "name": "a", "kind":
            "[reference(resourceId('{EXTENSIONS}', parameters('name'), 'health')).type]" }}"#
    );
    assert_has(&finding(&template("", &reader)).help, &["No fix", "`reference`"]);
}

#[test]
fn a_switch_that_is_unknown_does_not_hide_the_extension() {
    let case = "unknown\nset count = var.some ? 1 : 0\nvariable \"some\" {}\n\
        resource \"EXT\" \"health\" {\ncount = var.some ? 1 : 0\nname = \"health\"\n\
        virtual_machine_scale_set_id = one(SET.web[*].id)\nHEALTH\n}";
    let finding = finding(&environments(&configuration(&spelled(case))));
    assert_has(&finding.fixes[0].title, &["Move the health"]);
}
