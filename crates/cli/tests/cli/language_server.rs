//! `vmsslint lsp`, as an editor uses it.

use std::fs;

use serde_json::json;
use url::Url;

use crate::editor::Editor;
use crate::project::{PASSWORD, Project, ROLLING, VALID, by_mode, rolling, smart_quotes, with};

const ZONE: &str = "zone-balance-without-zones";
const NOTHING: [&str; 0] = [];

fn caller(mode: &str) -> String {
    format!(
        "provider \"azurerm\" {{\n  features {{}}\n}}\n\
         module \"web\" {{\n  source = \"../set\"\n  mode   = \"{mode}\"\n}}\n"
    )
}

#[test]
fn diagnostics_follow_unsaved_text_and_go_when_it_is_closed() {
    let project = Project::new(&[("a b/main.tf", VALID)]);
    let mut editor = Editor::new(&project);
    editor.open("a b/main.tf");
    assert_eq!(editor.errors("a b/main.tf"), NOTHING);
    editor.set("a b/main.tf", &rolling());
    assert_eq!(editor.errors("a b/main.tf"), [ROLLING]);
    let link = &editor.diagnostics("a b/main.tf", 1)[0]["codeDescription"]["href"];
    let page = Url::parse(link.as_str().unwrap()).unwrap().to_file_path().unwrap();
    assert!(fs::read_to_string(&page).unwrap().starts_with(&format!("# {ROLLING}\n")));
    editor.close("a b/main.tf");
    assert_eq!(editor.errors("a b/main.tf"), NOTHING);
    editor.set("new/folder/main.tf", &rolling());
    assert_eq!(editor.errors("new/folder/main.tf"), [ROLLING]);
    assert_eq!(editor.quit(), (0, String::new()));
    assert_eq!((&*project.read("a b/main.tf"), page.exists()), (VALID, false));
}

#[test]
fn an_edit_of_a_variable_file_reaches_the_module_and_is_a_related_place() {
    let project =
        Project::new(&[("main.tf", &by_mode()), ("envs/prod.tfvars", "mode = \"Manual\"")]);
    let mut editor = Editor::new(&project);
    editor.open("envs/prod.tfvars");
    assert_eq!(editor.errors("main.tf"), NOTHING);
    editor.set("envs/prod.tfvars", "/* 😀 */ mode = \"Rolling\"");
    let all = editor.diagnostics("main.tf", 1);
    let found = all.iter().find(|it| it["code"] == ROLLING).unwrap();
    assert!(found["message"].as_str().unwrap().ends_with("(With envs/prod.tfvars.)"));
    let place = &found["relatedInformation"][0]["location"];
    assert_eq!(place["uri"], editor.uri("envs/prod.tfvars"));
    assert_eq!(editor.text_at("envs/prod.tfvars", &place["range"]), "mode = \"Rolling\"");
}

#[test]
fn a_module_is_checked_with_the_values_of_each_caller() {
    let project = Project::new(&[
        ("set/main.tf", &by_mode()),
        ("dev/main.tf", &caller("Manual")),
        ("prod/main.tf", &caller("Rolling")),
    ]);
    let mut editor = Editor::new(&project);
    editor.open("set/main.tf");
    assert!(editor.errors("set/main.tf").contains(&ROLLING.into()));
    let shown = editor.hover("set/main.tf", "var.mode");
    let line = |value, root| {
        let uri = editor.uri(&format!("{root}/main.tf"));
        format!("`\"{value}\"` from [`{root}/main.tf:6`](<{uri}#L6>)")
    };
    assert_eq!(shown, line("Manual", "dev") + "\n\n" + &line("Rolling", "prod"));
    assert_eq!(editor.hover("set/main.tf", PASSWORD), "`(sensitive)`");

    project.write("prod/main.tf", caller("Manual"));
    editor.changed_on_disk("prod/main.tf");
    assert_eq!(editor.errors("set/main.tf"), NOTHING);
    project.write("test/main.tf", caller("Rolling"));
    editor.changed_on_disk("test");
    assert!(editor.errors("set/main.tf").contains(&ROLLING.into()));
    fs::remove_dir_all(project.path("test")).unwrap();
    editor.changed_on_disk("test");
    assert!(editor.diagnostics("set/main.tf", 2).is_empty());
}

#[test]
fn a_bicep_module_is_checked_through_its_caller() {
    let project = crate::bicep::project();
    let expected = project.check("").errors();
    let file = expected[0]["file"].as_str().unwrap();
    let mut editor = Editor::new(&project);
    editor.open(file);
    assert_eq!(editor.errors(file), [ROLLING]);
    editor.apply(file, "quickfix", "Ignore");
    assert_eq!(editor.errors(file), NOTHING);
}

#[test]
fn json_is_checked_once_it_is_a_template() {
    let project = Project::new(&[("a.json", "{ broken")]);
    let mut editor = Editor::new(&project);
    editor.open("a.json");
    assert!(editor.diagnostics("a.json", 4).is_empty());
    let template = crate::project::TEMPLATE;
    editor.set("a.json", &template.replacen("\"contentVersion\"", "] \"contentVersion\"", 1));
    assert_eq!(editor.errors("a.json"), ["syntax-error"]);
}

#[test]
fn the_settings_apply_and_broken_ones_are_told() {
    let project = Project::new(&[("main.tf", &rolling())]);
    let mut editor = Editor::new(&project);
    editor.open("main.tf");
    assert_eq!(editor.errors("main.tf"), [ROLLING]);
    project.write("vmsslint.toml", format!("[rules]\n{ROLLING} = \"off\"\n"));
    editor.changed_on_disk("vmsslint.toml");
    assert!(editor.diagnostics("main.tf", 2).is_empty());
    editor.set("vmsslint.toml", "version = 99");
    let told = &editor.diagnostics("main.tf", 2)[0]["message"];
    assert!(told.as_str().unwrap().starts_with("Not checked in full. Cannot use `vmsslint.toml`"));
}

#[test]
fn actions_fix_silence_and_answer_in_any_text() {
    let image = "source_image_id = \"/subscriptions/00000000-0000-0000-0000-000000000000/\
                 resourceGroups/a/providers/Microsoft.Compute/galleries/b/images/c\"";
    let (start, rest) = VALID.split_once("source_image_reference {").unwrap();
    let doubtful = format!("{start}{image}{}", rest.split_once('}').unwrap().1);
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    for (text, words) in [
        (with("/* 😀 */ zone_balance = true"), "zone"),
        (with("zone_balance = true"), &*format!("Ignore `{ZONE}`")),
        (doubtful, "Record `generalized`"),
    ] {
        editor.set("main.tf", &format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_eq!(editor.diagnostics("main.tf", 3).len(), 1, "{words}");
        editor.apply("main.tf", "quickfix", words);
        let text = editor.texts["main.tf"].clone();
        assert!(editor.diagnostics("main.tf", 3).is_empty(), "{text}");
        assert!(text.starts_with('\u{feff}') && !text.replace("\r\n", "").contains('\n'));
    }
}

#[test]
fn fixing_all_does_what_the_command_does_but_in_one_file() {
    let other = smart_quotes().replace("\"web\"", "\"other\"").replace("\"app\"", "\"b\"");
    let project = Project::new(&[("main.tf", &smart_quotes()), ("other.tf", &other)]);
    let mut editor = Editor::new(&project);
    editor.open("main.tf");
    editor.apply("main.tf", "source.fixAll", "safe fixes");
    assert_eq!(Vec::from_iter(editor.texts.values()), [VALID]);
    assert_eq!(editor.errors("other.tf"), ["typographic-characters"]);
    editor.set("main.tf", &rolling());
    assert!(editor.actions("main.tf", "source.fixAll").is_empty());
    editor.apply("main.tf", "quickfix", "(needs review");
    assert_eq!(editor.errors("main.tf"), NOTHING);
}

#[test]
fn no_message_ends_the_server_or_puts_a_secret_in_its_log() {
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    for (body, code) in [(format!("{{ {PASSWORD}"), "-32700"), (format!("{PASSWORD:?}"), "-32600")]
    {
        editor.write(&body);
        let refusal = editor.refusal();
        assert!(refusal.contains(code) && !refusal.contains(PASSWORD), "{refusal}");
    }
    assert_eq!(editor.ask("initialize", json!({})).response_result.unwrap_err().code, -32600);
    editor.tell("textDocument/didOpen", json!({ "textDocument": PASSWORD }));
    let unopened = json!({ "uri": "git:/main.tf", "version": 1, "languageId": "", "text": "{" });
    editor.tell("textDocument/didOpen", json!({ "textDocument": unopened }));
    let refusal = editor.ask("textDocument/hover", json!(PASSWORD)).response_result.unwrap_err();
    assert!(refusal.code == -32602 && !refusal.message.contains(PASSWORD));
    let text = rolling();
    let cuts = (0..text.len()).step_by(41).map(|end| text[..end].to_owned());
    for broken in cuts.chain(["\0\u{feff}\r\r".into(), "a = ".to_owned() + &"[".repeat(100_000)]) {
        editor.set("main.tf", &broken);
        editor.actions("main.tf", "quickfix");
    }
    editor.set("main.tf", &text);
    assert_eq!(editor.errors("main.tf"), [ROLLING]);
    let (status, log) = editor.quit();
    assert!(status == 0 && !log.contains(PASSWORD) && !log.contains("bug"), "{log}");
}

#[test]
fn changes_on_the_disk_count_though_the_editor_reports_none() {
    let (values, rule) = ("terraform.tfvars", "argument-value-not-allowed");
    let project = Project::new(&[("main.tf", &by_mode())]);
    let mut editor = Editor::new(&project);
    editor.open("main.tf");
    assert_eq!(editor.errors("main.tf"), NOTHING);
    project.write(values, "mode = \"manual\"\n");
    assert_eq!(editor.errors("main.tf"), [rule]);
    project.write("vmsslint.toml", format!("[rules]\n{rule} = \"off\"\n"));
    assert_eq!(editor.errors("main.tf"), NOTHING);
    fs::remove_file(project.path("vmsslint.toml")).unwrap();
    assert_eq!(editor.errors("main.tf"), [rule]);
    project.write(values, "# moved\nmode = \"manual\"\n");
    editor.apply("main.tf", "quickfix", "Write `Manual`");
    assert_eq!(editor.texts[values], "# moved\nmode = \"Manual\"\n");
}

#[test]
fn a_module_that_is_not_checked_can_be_ignored() {
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    for (file, text) in [
        ("a/main.tf", "module \"web\" {\n  source = \"Azure/vmss/azurerm\"\n}\n"),
        (
            "b/main.bicep",
            "module web 'br/public:avm/res/compute/virtual-machine-scale-set:0.1.0' = {}\n",
        ),
    ] {
        editor.set(file, text);
        editor.apply(file, "quickfix", "Ignore `part-not-checked`");
        assert!(editor.diagnostics(file, 4).iter().all(|it| it["code"].is_null()), "{file}");
    }
}

#[test]
fn an_unsaved_call_counts_at_once_and_so_does_its_removal() {
    let project = Project::new(&[("set/main.tf", &by_mode()), ("prod/main.tf", "")]);
    let mut editor = Editor::new(&project);
    editor.open("set/main.tf");
    editor.set("prod/main.tf", &caller("Rolling"));
    assert!(editor.errors("set/main.tf").contains(&ROLLING.into()));
    editor.set("prod/main.tf", "");
    editor.set("set/main.tf", &with("zone_balance = true"));
    assert_eq!(editor.errors("set/main.tf"), [ZONE]);
    editor.set("prod/main.tf", &caller("Manual"));
    editor.set("set/main.tf", &by_mode());
    assert_eq!(editor.errors("set/main.tf"), NOTHING);
    assert!(!editor.hover("set/main.tf", "var.mode").contains("unknown"));
}

#[test]
fn any_folders_of_a_repository_show_the_same() {
    let project =
        Project::new(&[("set/main.tf", &by_mode()), ("prod/main.tf", &caller("Rolling"))]);
    project.commit();
    let shown = |folders: &[&str]| {
        let mut editor = Editor::with(&project, folders, json!({}));
        editor.open("set/main.tf");
        editor.open("prod/main.tf");
        (editor.errors("set/main.tf"), editor.hover("set/main.tf", "var.mode"))
    };
    let expected = shown(&[""]);
    assert_eq!(expected.0.iter().filter(|it| *it == ROLLING).count(), 1);
    for folders in [&[][..], &["set"], &["set", "prod"], &["", "set"]] {
        assert_eq!(shown(folders), expected, "{folders:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_checked_through_its_links_and_edited_under_the_name_that_asks() {
    let project =
        Project::new(&[("set/main.tf", &by_mode()), ("prod/a.auto.tfvars", "mode = \"Rolling\"")]);
    std::os::unix::fs::symlink("../set/main.tf", project.path("prod/main.tf")).unwrap();
    let mut editor = Editor::new(&project);
    editor.open("set/main.tf");
    assert!(editor.errors("set/main.tf").contains(&ROLLING.into()));
    editor.open("prod/main.tf");
    assert_eq!(editor.errors("prod/main.tf"), editor.errors("set/main.tf"));

    editor.set("set/main.tf", &smart_quotes());
    editor.set("prod/main.tf", &format!("# moved\n{}", smart_quotes()));
    editor.apply("set/main.tf", "source.fixAll", "safe fixes");
    assert_eq!(editor.texts["set/main.tf"], VALID);
    editor.close("set/main.tf");
    assert_eq!(editor.errors("prod/main.tf"), ["typographic-characters"]);
}

#[test]
fn a_called_template_is_checked_with_its_own_parameter_file_too() {
    let project = crate::bicep::project();
    fs::remove_file(project.path("envs/prod.bicepparam")).unwrap();
    let values = "using '../../../../../modules/set.bicep'\nparam mode = 'Rolling'\n";
    project.write("a/b/c/d/e/far.bicepparam", values);
    project.commit();
    let mut editor = Editor::new(&project);
    editor.open("modules/set.bicep");
    assert!(editor.errors("modules/set.bicep").contains(&ROLLING.into()));
}

#[test]
fn a_json_template_is_checked_through_the_bicep_that_calls_it() {
    let mut template: serde_json::Value = serde_json::from_str(crate::project::TEMPLATE).unwrap();
    template["parameters"]["mode"] = json!({ "type": "string" });
    template["resources"][0]["properties"]["upgradePolicy"]["mode"] = json!("[parameters('mode')]");
    let project = Project::new(&[
        ("set/main.json", &template.to_string()),
        ("app/main.bicep", "module web '../set/main.json' = { params: { mode: 'Rolling' } }\n"),
    ]);
    let mut editor = Editor::new(&project);
    editor.open("set/main.json");
    assert!(editor.errors("set/main.json").contains(&ROLLING.into()));
}

#[test]
fn fixing_all_heeds_a_caller_that_nobody_has_reported() {
    let project =
        Project::new(&[("set/main.tf", &by_mode()), ("prod/main.tf", &caller("Rolling"))]);
    let mut editor = Editor::new(&project);
    editor.open("set/main.tf");
    assert_eq!(editor.actions("set/main.tf", "source.fixAll").len(), 1);
    project.write("dev/main.tf", caller("Manual"));
    assert!(editor.actions("set/main.tf", "source.fixAll").is_empty());
}

#[test]
fn a_module_is_checked_through_a_terragrunt_unit_and_from_its_yaml() {
    let unit = "terraform { source = \"../../set\" }\ninputs = yamldecode(file(\"../a.yaml\"))\n";
    let project = Project::new(&[
        ("set/main.tf", &by_mode()),
        ("live/prod/terragrunt.hcl", unit),
        ("live/a.yaml", "mode: Rolling\n"),
    ]);
    project.commit();
    for file in ["set/main.tf", "live/a.yaml"] {
        let mut editor = Editor::new(&project);
        editor.open(file);
        assert!(editor.errors("set/main.tf").contains(&ROLLING.into()), "{file}");
    }
}

#[test]
fn findings_in_the_baseline_are_left_out() {
    let project = Project::new(&[("main.tf", &rolling())]);
    assert_eq!(project.run("check --write-baseline known.json").status, 0);
    project.write("vmsslint.toml", "baseline = \"known.json\"");
    let mut editor = Editor::new(&project);
    editor.open("main.tf");
    assert_eq!(editor.errors("main.tf"), NOTHING);
    editor.set("main.tf", &rolling().replace("  os_disk {", "  zone_balance = true\n  os_disk {"));
    assert_eq!(editor.errors("main.tf"), [ZONE]);
    fs::remove_file(project.path("known.json")).unwrap();
    assert!(editor.errors("main.tf").contains(&ROLLING.into()));
    let told = json!(editor.diagnostics("main.tf", 2)).to_string();
    assert!(told.contains("Cannot use the baseline `known.json`"), "{told}");
}

#[test]
fn downloads_and_text_that_is_not_unicode_are_checked_but_not_edited() {
    let download = ".terraform/modules/set/main.tf";
    let project = Project::new(&[(download, &smart_quotes())]);
    let mut editor = Editor::with(&project, &[], json!({}));
    editor.open(download);
    editor.set("main.tf", VALID);
    let text = format!("# HALF\n{}", smart_quotes());
    let params = json!({
        "textDocument": { "uri": editor.uri("main.tf"), "version": 9 },
        "contentChanges": [{ "text": text }],
    });
    let change = json!({ "method": "textDocument/didChange", "params": params });
    editor.write(&change.to_string().replace("HALF", r"\ud800"));
    for file in [download, "main.tf"] {
        assert_eq!(editor.errors(file), ["typographic-characters"]);
        assert!(editor.actions(file, "").is_empty(), "{file}");
    }
}

#[test]
fn no_file_name_stands_for_standard_input() {
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    editor.set("-", "{");
    editor.set("main.tf", &rolling());
    assert_eq!(editor.errors("main.tf"), [ROLLING]);
}

#[test]
fn hover_is_plain_text_for_an_editor_without_markdown() {
    let project = Project::new(&[("main.tf", &by_mode()), ("a.tfvars", "mode = \"Manual\"")]);
    let capabilities = json!({ "textDocument": { "hover": { "contentFormat": ["plaintext"] } } });
    let mut editor = Editor::with(&project, &[""], capabilities);
    editor.open("main.tf");
    assert_eq!(editor.hover("main.tf", "var.mode"), "\"Manual\" from a.tfvars:1");
}

#[test]
fn hover_masks_what_is_computed_from_a_secret() {
    let locals = format!(
        "locals {{\n  word = \"{PASSWORD}\"\n  all = [\"a${{local.word}}\", substr(local.word, 0, 9), \
         {{ (upper(local.word)) = 1 }}, upper(\"shown\")]\n}}\n"
    );
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    editor.set("main.tf", &(VALID.replace(&format!("\"{PASSWORD}\""), "local.word") + &locals));
    let shown = editor.hover("main.tf", "all =").to_lowercase();
    assert!(shown.contains("\"shown\"") && !shown.contains("tr0ub"), "{shown}");
}
