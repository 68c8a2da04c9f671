//! What each format prints, and what none may.

use crate::project::{
    PASSWORD, Project, ROLLING, Run, VALID, rolling, smart_quotes, with_late_health,
};

pub(crate) const FORMATS: [&str; 6] =
    ["text", "json", "sarif", "github", "azure-pipelines", "markdown"];

#[test]
fn text_shows_the_source_and_what_was_checked() {
    let run = Project::new(&[("main.tf", &rolling())]).run("check");
    run.assert_prints(&format!("error[{ROLLING}]: "));
    run.assert_prints("11 |   upgrade_mode = \"Rolling\"\n");
    run.assert_prints("= happens: ");
    run.assert_prints("Scale sets\n  azurerm_linux_virtual_machine_scale_set.web (main.tf:1");
    run.assert_prints("Found 1 error");
}

#[test]
fn advice_is_folded_unless_it_is_asked_for() {
    let settings = format!("[rules]\n{ROLLING} = \"advice\"");
    let project = Project::new(&[("main.tf", &rolling()), ("vmsslint.toml", &settings)]);
    let shows = |arguments| project.run(arguments).out.contains(&format!("advice[{ROLLING}]"));
    assert!(!shows("check") && shows("check --verbose") && shows("check --fail-on advice"));
}

#[test]
fn annotations_name_the_place() {
    let project = Project::new(&[("a,b;c/main.tf", &rolling())]);
    let github = format!("::error title={ROLLING},file=a%2Cb;c/main.tf,line=11,endLine=11,col=");
    project.run("check --format github").assert_prints(&github);
    let azure =
        format!("logissue type=error;code={ROLLING};sourcepath=a,b%3Bc/main.tf;linenumber=11;");
    project.run("check --format azure-pipelines").assert_prints(&azure);
}

#[test]
fn sarif_has_the_rule_the_place_and_the_fix() {
    let log = Project::new(&[("é 1/main.tf", &smart_quotes())]).run("check --format sarif").json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(result["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%C3%A9%201/main.tf");
    assert_eq!(place["region"]["startLine"], 7);
    let replacement = &result["fixes"][0]["artifactChanges"][0]["replacements"][0];
    assert_eq!(replacement["deletedRegion"]["startColumn"], 37);
}

#[test]
fn sarif_doubles_the_braces_of_a_message() {
    let project = Project::new(&[("main.tf", &VALID.replace("ReadWrite", "Read{0}"))]);
    project.run("check --format sarif").assert_prints("`Read{{0}}`");
}

#[test]
fn no_format_prints_a_secret() {
    let project = Project::new(&[
        ("a/main.tf", &with_late_health(r#"word = "Open-Sesame""#)),
        ("b/main.tf", &VALID.replace(&format!("\"{PASSWORD}\""), "“feeble”")),
    ]);
    project.run("check").assert_prints("= “******”");
    let checks = FORMATS.iter().map(|format| format!("check --verbose --format {format}"));
    for arguments in checks.chain(["fix --review --diff".to_owned()]) {
        let Run { out, err, .. } = project.run(&arguments);
        let all = out + &err;
        assert!(!all.contains("Sesame") && !all.contains("feeble"), "{arguments}: {all}");
    }
}

#[test]
#[cfg(unix)]
fn text_from_the_input_is_no_escape_and_no_pipeline_command() {
    let hostile = "\u{1b}[2J\u{9b}\u{202e}##vso[task.complete]##[debug]";
    let text = rolling().replace("\"Rolling\"", &format!("\"Rolling\" # {hostile}\r::warning::a"));
    let name = format!("::stop-commands::{hostile}\n::debug::/main.tf");
    let project = Project::new(&[(&name, &text)]);
    for format in FORMATS {
        let run = project.run(&format!("check --format {format}"));
        assert_eq!(run.status, 1);
        for forbidden in ["\u{1b}", "\u{9b}", "\u{202e}", "\r", "##vso[task.complete", "##["] {
            assert!(!run.out.contains(forbidden), "{format}: {}", run.out);
        }
        let mut commands = run.out.lines().filter(|line| line.trim_start().starts_with("::"));
        assert!(commands.all(|line| format == "github" && line.contains(" title=")), "{}", run.out);
    }
    assert_eq!(project.check("").errors()[0]["file"], name);
}

#[test]
fn colour_follows_the_flag_and_no_color() {
    let project = Project::new(&[("main.tf", VALID)]);
    let is_coloured = |arguments, variables: &[(&str, &str)]| {
        Run::of(project.command(arguments).envs(variables.to_vec()), "").out.contains('\u{1b}')
    };
    assert!(!is_coloured("check", &[]) && is_coloured("check --color always", &[]));
    assert!(is_coloured("check", &[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured("check", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_standard_error() {
    let project = Project::new(&[("main.tf", &rolling())]);
    for (arguments, status) in [("check", 1), ("check --format json", 1), ("completions zsh", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(project.command(arguments).stdout(writer), "");
        assert_eq!((run.status, run.err.as_str()), (status, ""));
    }
}
