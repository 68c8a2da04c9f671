use super::samples::script;
use crate::rule::prelude::*;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "script-not-downloaded",
    stage: Stage::Runtime,
    summary: "The Custom Script extension runs a file that it does not download.",
    explanation: "The command runs in a new folder that holds only the files in `fileUris`. On \
        Linux, their names are case-sensitive, and the folders in a URL are dropped.",
    errors: &["to the -File parameter does not exist"],
    sources: &[learn!("virtual-machines/extensions/custom-script-linux")],
    examples: &[
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                r#"settings = jsonencode({ fileUris = ["https://example.com/setup.sh"], commandToExecute = "sh install.sh" })"#
            ),
        ),
        Example::passes(
            Base::Linux,
            script!(
                "setup",
                r#"settings = jsonencode({ fileUris = ["https://example.com/setup.sh"], commandToExecute = "sh setup.sh" })"#
            ),
        ),
    ],
    ..Rule::warning(Check::Extension(check))
};

/// What may stand before the file in a command that runs it.
const LAUNCHERS: [&str; 12] = [
    "sudo",
    "sh",
    "bash",
    "/bin/sh",
    "/bin/bash",
    "python",
    "python3",
    "powershell",
    "powershell.exe",
    "pwsh",
    "Unrestricted",
    "Bypass",
];

fn check<'a>(extension: Extension<'a>, _: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let on_linux = extension.is("Microsoft.Azure.Extensions", "CustomScript").holds();
    if !on_linux && !extension.is("Microsoft.Compute", "CustomScriptExtension").holds() {
        return;
    }
    let (command, files) = (extension.setting("commandToExecute"), extension.setting("fileUris"));
    let text = command.value().and_then(|it| it.symbolic()).unwrap_or_default();
    let Some(run) = file_run_by(&text) else { return };
    let run = if on_linux { run } else { run.rsplit(['/', '\\']).next().unwrap_or(run) };
    let is_it = |url: Field<'a>| {
        let url = url.value().and_then(|it| it.symbolic()).unwrap_or_default();
        let name = url.split('?').next().unwrap_or_default().rsplit('/').next().unwrap_or_default();
        // A signature that is not known may follow the name.
        let is_same = name.starts_with(run) || (!on_linux && name.eq_ignore_ascii_case(run));
        (Truth::UNDECIDED & !is_plain(name)) | is_same
    };
    let is_listed = files.any(is_it) | extension.get("protectedSettingsFromKeyVault").is_set();
    let is_list = files.value().is_none_or(|it| it.as_str().is_none());
    let fails = !is_listed.unless_by_default() & is_list & command.certainty();
    out.when(fails, || {
        let name = if command.is_sensitive() { "a file".into() } else { quoted(run) };
        Finding::at(command, format!("{command} runs {name}, which `fileUris` does not put there."))
            .related(files, "These files are downloaded.")
            .help("Download that file, or run one of the downloaded files by its name alone.")
    });
}

/// The script that a command starts with, if its path is relative.
fn file_run_by(command: &str) -> Option<&str> {
    let is_before = |word: &&str| word.starts_with('-') || is_among(word, &LAUNCHERS);
    let word = command.split_whitespace().find(|word| !is_before(word))?;
    let path =
        word.trim_matches(['"', '\'', ';']).trim_start_matches("./").trim_start_matches(".\\");
    let is_script = [".sh", ".ps1", ".py"].iter().any(|end| path.ends_with(end));
    let is_relative = !path.starts_with(['/', '\\', '.']) && path.split(['/', '\\']).all(is_plain);
    (is_script && is_relative).then_some(path)
}

fn is_plain(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
}

#[test]
fn only_a_relative_script_at_the_start_counts() {
    assert_eq!(file_run_by("sudo bash ./a.sh 1"), Some("a.sh"));
    assert_eq!(file_run_by("powershell -ExecutionPolicy Bypass -File a.ps1"), Some("a.ps1"));
    for command in
        ["sh /opt/a.sh", "curl -O x/a.sh && sh a.sh", "powershell C:\\a.ps1", "sh ~/a.sh"]
    {
        assert_eq!(file_run_by(command), None, "{command}");
    }
}
