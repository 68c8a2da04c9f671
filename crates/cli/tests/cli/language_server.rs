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
    let title = &editor.actions("main.tf", "quickfix")[0]["title"];
    assert!(title.as_str().unwrap().contains("(needs review"), "{title}");
}

#[test]
fn no_message_ends_the_server_or_puts_a_secret_in_its_log() {
    let project = Project::new(&[]);
    let mut editor = Editor::new(&project);
    for body in
        [format!("{{ {PASSWORD}"), format!(r#"{{"method":"a","params":"\ud800{PASSWORD}"}}"#)]
    {
        editor.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }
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
