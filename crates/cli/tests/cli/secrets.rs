//! A marker is planted in each kind of secret, and no output has it.

use fastrand::Rng;
use vmsslint_core::{File, Request, analyze, secrets};

use crate::formats::FORMATS;
use crate::project::{Project, Run, VALID, with, with_late_health};

const SEED: u64 = 13;

/// How a kind of secret is written. `§` is the marker, and `~` is where a name may get a typo.
enum Kind {
    /// Lines in the scale set, and other files.
    Terraform(&'static str, &'static [(&'static str, &'static str)]),
    /// Members of the `osProfile`, the template's parameters, and those of a parameter file.
    Arm(&'static str, &'static str, &'static str),
    /// Members of the scale set after the change, and which of those are marked as sensitive.
    Plan(&'static str, &'static str),
}

const SCRIPT: &str = r#"extension {
    name = "script"
    publisher = "Microsoft.Azure.Extensions"
    type = "CustomScript"
    type_handler_version = "2.1.3"
    "#;
const WORD: (&str, &str) = ("word.tf", "variable \"word\" {}\n");

const KINDS: &[Kind] = &[
    Kind::Terraform(r#"admin_pas~sword = "§""#, &[]),
    Kind::Terraform(r#"custom_d~ata = "echo §""#, &[]),
    Kind::Terraform(r#"user_d~ata = base64encode("echo §")"#, &[]),
    Kind::Terraform(
        "custom_data = filebase64(\"a.sh\")\nupgrade_mode = file(\"a.sh\")",
        &[("a.sh", "§")],
    ),
    Kind::Terraform(
        "admin_password = var.word\nupgrade_mode = var.word",
        &[WORD, ("a.tfvars", r#"word = "§""#)],
    ),
    Kind::Terraform(
        "admin_password = var.word\nsku = \"a-${var.word}\"",
        &[WORD, ("a.tfvars.json", r#"{ "word": "§" }"#)],
    ),
    Kind::Terraform(
        "upgrade_mode = var.pin",
        &[("pin.tf", "variable \"pin\" {\n  sensi~tive = true\n  default = \"§\"\n}\n")],
    ),
    Kind::Terraform(
        "upgrade_mode = lower(local.api_token)",
        &[("a.tf.json", r#"{ "locals": { "api_token": "§" } }"#)],
    ),
    Kind::Terraform(r#"upgrade_mode = sensitive("§")"#, &[]),
    Kind::Terraform(r#"upgrade_mode = "manual" # the password is §"#, &[]),
    Kind::Terraform(r#"upgrade_mode = "Server=a;Password=§""#, &[]),
    Kind::Terraform(r#"upgrade_mode = "https://me:§@a.test""#, &[]),
    Kind::Terraform(r#"@protected_set~tings = jsonencode({ commandToExecute = "run §" }) }"#, &[]),
    Kind::Terraform(
        "@protected_settings = <<E\n{ \"commandToExecute\": \"run § C:\\x\" }\nE\n}",
        &[],
    ),
    Kind::Terraform(r#"@protected_settings = { commandToExecute = "§" } }"#, &[]),
    Kind::Terraform(r#"@settings = { fileUris = ["https://a.test/b?sv=1&sig=§"] } }"#, &[]),
    Kind::Terraform(r#"@settings = { commandToExecute = "az login -u a -p §" } }"#, &[]),
    Kind::Arm(r#""adminPas~sword": "§""#, "", ""),
    Kind::Arm(r#""customD~ata": "echo §""#, "", ""),
    Kind::Arm(r#""customData": "[concat('echo ', '§')]""#, "", ""),
    Kind::Arm(
        r#""computerNamePrefix": "[parameters('a')]""#,
        r#""a": { "type": "secureSt~ring", "defaultValue": "§" }"#,
        "",
    ),
    Kind::Arm(
        r#""computerNamePrefix": "[parameters('a')]""#,
        r#""a": { "type": "secureString" }"#,
        r#""a": { "value": "§" }"#,
    ),
    Kind::Arm(
        r#""adminPassword": "[parameters('a')]""#,
        r#""a": { "type": "string", "allowedValues": ["b"] }"#,
        r#""a": { "value": "§" }"#,
    ),
    Kind::Plan(r#""admin_password": "§", "license_type": "a §""#, ""),
    Kind::Plan(r#""license_type": "§""#, r#""license_type": true"#),
];

/// What goes wrong with a secret: the text to replace on its line, and what to put there.
const MISTAKES: [(&str, &str); 8] = [
    ("§", "§"),
    ("§", "a\"b§"),
    ("§", "a\" §"),
    ("§", "a\\q§"),
    ("§\"", "§"),
    ("§\"", "§”"),
    ("\"§", "§"),
    ("\"§\"", "“§”"),
];

impl Kind {
    fn files(&self) -> Vec<(&'static str, String)> {
        match *self {
            Self::Terraform(lines, others) => {
                let lines = match lines.strip_prefix('@') {
                    Some(rest) => {
                        format!("{SCRIPT}{}\n  }}", rest.trim_end_matches('}').trim_end())
                    }
                    None => lines.to_owned(),
                };
                let is_replaced = |line: &str| {
                    let name = line.strip_prefix("  ").and_then(|it| it.split(' ').next());
                    name.is_some_and(|name| {
                        ["admin_password", "sku"].contains(&name)
                            && lines.replace('~', "").contains(name)
                    })
                };
                let rest: String =
                    VALID.split_inclusive('\n').filter(|it| !is_replaced(it)).collect();
                let main = rest.replace("  os_disk {", &format!("  {lines}\n  os_disk {{"));
                let others = others.iter().map(|(name, text)| (*name, (*text).to_owned()));
                others.chain([("main.tf", main)]).collect()
            }
            Self::Arm(members, parameters, values) => {
                let schema =
                    r#""$schema": "https://schema.management.azure.com/schemas/2019-04-01"#;
                let template = format!(
                    r#"{{ {schema}/deploymentTemplate.json#", "contentVersion": "1.0.0.0",
                    "parameters": {{ {parameters} }},
                    "resources": [{{ "type": "Microsoft.Compute/virtualMachineScaleSets",
                      "apiVersion": "2024-11-01", "name": "web", "location": "uksouth",
                      "properties": {{ "virtualMachineProfile": {{ "osProfile": {{
                        "adminUsername": "root", {members}
                    }} }} }} }}] }}"#
                );
                let values = format!(
                    "{{ {schema}/deploymentParameters.json#\",\n\"parameters\": {{ {values} }} }}"
                );
                vec![("main.json", template), ("main.parameters.json", values)]
            }
            Self::Plan(members, sensitive) => {
                let kind = "azurerm_windows_virtual_machine_scale_set";
                let plan = format!(
                    r#"{{ "format_version": "1.2", "terraform_version": "1.15.5",
                    "planned_values": {{}}, "resource_changes": [{{ "address": "{kind}.a",
                      "mode": "managed", "type": "{kind}", "name": "a",
                      "change": {{ "actions": ["update"], "before": {{ "name": "a" }},
                        "after": {{ "name": "a", {members} }},
                        "after_sensitive": {{ {sensitive} }} }} }}] }}"#
                );
                vec![("plan.json", plan)]
            }
        }
    }

    /// A quote ends a word of a command, a URL or a comment, and no plan is written by hand.
    fn mistakes(&self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Plan(..) => &MISTAKES[..1],
            Self::Terraform(lines, _)
                if ["-p §", "=§", ":§", "is §"].iter().any(|it| lines.contains(it)) =>
            {
                &MISTAKES[..1]
            }
            _ => &MISTAKES,
        }
    }
}

/// The files of one folder, and the marker in them.
struct Case {
    files: Vec<File>,
    marker: String,
    is_well_formed: bool,
}

fn cases() -> Vec<Case> {
    let mut random = Rng::with_seed(SEED);
    let mut cases = Vec::new();
    for (kind, (right, wrong)) in
        KINDS.iter().flat_map(|it| it.mistakes().iter().map(move |m| (it, m)))
    {
        let marker: String = "Zq9".chars().chain((0..9).map(|_| random.alphanumeric())).collect();
        let (typo, line_end) =
            (["", "", "x"][random.usize(..3)], ["\n", "\r\n"][random.usize(..2)]);
        let file = |(name, text): (&str, String)| {
            let text = text.replace(right, wrong).replace('§', &marker).replace('~', typo);
            File::new(format!("{}/{name}", cases.len()), text.replace('\n', line_end))
        };
        let files = kind.files().into_iter().map(file).collect();
        cases.push(Case { files, marker, is_well_formed: right == wrong });
    }
    cases
}

#[track_caller]
fn assert_no_marker(cases: &[Case], output: &str, source: &str) {
    let has =
        |text: &str, case: &Case| text.to_lowercase().contains(&case.marker[..9].to_lowercase());
    let leaks: Vec<_> =
        output.lines().filter(|line| cases.iter().any(|it| has(line, it))).collect();
    assert!(leaks.is_empty(), "{source} has:\n{}", leaks.join("\n"));
}

#[test]
fn no_output_has_a_planted_marker() {
    // A sample, since each case is analysed a dozen times.
    let mut random = Rng::with_seed(SEED);
    let mut cases = cases();
    cases.retain(|case| case.is_well_formed || random.usize(..4) == 0);
    let project = Project::new(&[]);
    for file in cases.iter().flat_map(|case| &case.files) {
        project.write(&format!("new/{}", file.name), &file.text);
        let old = if file.name.ends_with("/main.tf") { VALID } else { &file.text };
        project.write(&format!("old/{}", file.name), old);
    }
    let checks = FORMATS.iter().map(|format| format!("check new --verbose --format {format}"));
    let others = ["check new --before old", "check old --before new", "fix new --review --diff"];
    for arguments in checks.chain(others.map(str::to_owned)) {
        let Run { out, err, .. } = project.run(&arguments);
        assert!(out.contains("/main.tf") && out.contains("/main.json"), "{arguments}: {err}");
        assert_no_marker(&cases, &(out + &err), &arguments);
    }
    let Run { out, err, .. } = project.run("migrate new --to azapi --diff");
    assert!(out.contains("+resource \"azapi_resource\""), "{err}");
    assert_no_marker(&cases, &(out + &err), "migrate");
}

#[test]
fn no_share_link_has_a_planted_marker() {
    let cases = cases();
    for case in &cases {
        let places = secrets(&Request::new(case.files.clone()));
        for file in &case.files {
            let is_kept = |line: u32, column: u32| {
                !places.iter().filter(|it| it.file == file.name).any(|it| {
                    let [start, end] =
                        [it.range.start, it.range.end].map(|at| (at.line, at.column));
                    (start..end).contains(&(line, column))
                })
            };
            for (text, line) in file.text.lines().zip(1..) {
                let kept = text.chars().zip(1..).filter(|(_, column)| is_kept(line, *column));
                let kept: String = kept.map(|(c, _)| c).collect();
                assert_no_marker(std::slice::from_ref(case), &kept, &file.name);
            }
        }
    }
}

#[test]
fn a_value_on_the_command_line_is_secret_too() {
    let main = with("upgrade_mode = var.db_password") + "variable \"db_password\" {}\n";
    let run = Project::new(&[("main.tf", &main)]).check("--var db_password=0pen-sesame");
    assert!(run.errors()[0]["message"].as_str().unwrap().contains("`********`"), "{}", run.out);
}

#[test]
fn a_fix_that_holds_a_secret_is_left_to_the_fix_command() {
    let main = with_late_health(r#"pin = "x7""#);
    let in_process = analyze(&Request::new(vec![File::new("main.tf", &main)]));
    let mut edits = in_process.findings.iter().flat_map(|it| &it.fixes).flat_map(|it| &it.edits);
    assert!(edits.any(|edit| edit.text.contains("x7")));

    let project = Project::new(&[("main.tf", &main)]);
    for format in ["json", "sarif"] {
        let run = project.run(&format!("check --format {format}"));
        run.assert_prints("it holds a secret; `vmsslint fix");
        assert!(!run.out.contains("x7"), "{}", run.out);
    }
    project.run("fix --review");
    assert!(project.check("").errors().is_empty() && project.read("main.tf").contains("x7"));
}

#[test]
fn a_fix_beside_a_secret_stays_in_the_report() {
    let project = Project::new(&[("main.tf", &with(r#"upgrade_mode = "manual""#))]);
    assert_eq!(project.check("").errors()[0]["fixes"][0]["edits"][0]["text"], "\"Manual\"");
}

#[test]
fn a_diff_leaves_code_alone_that_shares_words_with_a_secret() {
    let lines = r#"custom_data = base64encode(join("settings", ["network"]))
  tags = try(var.settings.network_interfaces, {})
  upgrade_mode = "manual""#;
    let main = with(lines) + "variable \"settings\" {}\n";
    let project = Project::new(&[("main.tf", &main)]);
    for arguments in ["fix --review --diff", "migrate . --to azapi --diff"] {
        let run = project.run(arguments);
        run.assert_prints("try(var.settings.network_interfaces, {})");
        assert!(!run.out.contains("var.*"), "{}", run.out);
    }
}

#[test]
fn a_message_given_as_the_name_of_a_rule_is_not_repeated() {
    let project = Project::new(&[]);
    let run = Run::of(project.command("explain").arg("Bad password Tr0ub4dor"), "");
    run.assert_refused("`explain -` reads an error message");
    assert!(!run.err.contains("Tr0ub4dor"));
}
