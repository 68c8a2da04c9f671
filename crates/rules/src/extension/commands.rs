//! Commands of the Custom Script extension that cannot run.

use base64::prelude::*;

use crate::cloud_init::{asks_to_confirm, has_other_package_manager};
use crate::rule::row::prelude::*;
use crate::words::is_among;

const COMMANDS: &str = ".settings.commandToExecute|.protectedSettings.commandToExecute";
const ON_LINUX: Scope = handler("Microsoft.Azure.Extensions", "CustomScript")
    .each(COMMANDS)
    .sample(r#"".typeHandlerVersion": "2.1""#);
const ON_WINDOWS: Scope = handler("Microsoft.Compute", "CustomScriptExtension")
    .each(COMMANDS)
    .sample(r#""base": "windows", ".typeHandlerVersion": "1.10""#);

/// Holds if the known text of the command passes a test.
macro_rules! command {
    ($test:expr) => {
        fact(".", &Fact::of(|it| passes(it.item, $test)))
    };
}

pub(super) const RULES: &[Rule] = &[Rule {
    name: "script-command-fails",
    stage: Stage::Runtime,
    summary: "The Custom Script extension's command cannot run to its end.",
    explanation: "The command runs in `/bin/sh` on Linux and in `cmd.exe` on Windows, with nobody \
        to answer a prompt. A restart ends it before the extension has reported its result. \
        PowerShell reads an encoded command as UTF-16.",
    sources: &[
        learn!("virtual-machines/extensions/custom-script-linux"),
        learn!("virtual-machines/extensions/custom-script-windows"),
    ],
    ..Rule::of(&[
        IN_SHELL
            .when(&[LINUX, MARKETPLACE_IMAGE])
            .forbids(command!(|text| is_among(program(text), &["powershell", "powershell.exe", "cmd"])))
            .says("{it} starts a Windows program, but the instances run Linux.")
            .help("Use a shell command.")
            .sample(r#"".": "powershell -Command Get-Date""#),
        IN_SHELL
            .when(&[fact("", &HAS_DASH)])
            .forbids(command!(|text| program(text) == "source"))
            .says("{it} uses `source`, which `/bin/sh` lacks on this image.")
            .help("Use `.` instead, or run the command with `bash -c`.")
            .sample(r#"".": "source /etc/profile""#),
        IN_SHELL
            .forbids(command!(asks_to_confirm))
            .says("{it} installs packages without `-y`, so it fails if it is asked to confirm.")
            .help("Add `-y`.")
            .sample(r#"".": "apt-get update && apt-get install nginx""#),
        IN_SHELL
            .forbids(fact(".", &FOR_OTHER_DISTRIBUTION))
            .says("{it} uses a package manager that this image does not have.")
            .help("Use `apt-get` on Ubuntu and Debian, and `dnf` on Red Hat and its relatives.")
            .sample(r#"".": "yum install -y nginx""#),
        IN_SHELL
            .forbids(command!(restarts))
            .says("{it} restarts the instance before the extension can report its result.")
            .help("Schedule the restart, as with `shutdown -r +1`.")
            .sample(r#"".": "apt-get upgrade -y && sudo reboot""#),
        IN_CMD
            .forbids(command!(is_for_powershell))
            .says("{it} is run by `cmd.exe`, which cannot run a PowerShell script or cmdlet.")
            .help("Start it with `powershell -ExecutionPolicy Unrestricted`, and `-File` or `-Command`.")
            .sample(r#"".": "Install-WindowsFeature Web-Server""#),
        IN_CMD
            .forbids(command!(|text| text.len() > 8191 && text.is_ascii()))
            .says("{it} is longer than the 8,191 characters that `cmd.exe` takes.")
            .help("Put the script in a file, and list that in `fileUris`.")
            .examples(&[Example::fails(
                Base::Windows,
                r#"
                extension {
                  name                 = "setup"
                  publisher            = "Microsoft.Compute"
                  type                 = "CustomScriptExtension"
                  type_handler_version = "1.10"
                  settings             = jsonencode({ commandToExecute = format("echo %9000s", "") })
                }"#,
            )])
            .sample(r#""only": "tf""#),
        IN_CMD
            .forbids(command!(encodes_single_bytes))
            .says("The encoded command in {it} is UTF-8, but PowerShell reads it as UTF-16.")
            .help("Encode it as UTF-16LE, as with `textencodebase64(script, \"UTF-16LE\")`.")
            .sample(r#"".": "powershell -EncodedCommand R2V0LURhdGU=""#),
    ])
}];

const IN_SHELL: Row = ON_LINUX.always().fixes(&[]).yields_to(&["extension-for-other-os"]);
const IN_CMD: Row = IN_SHELL.of(&ON_WINDOWS);

const HAS_DASH: Fact = Fact::of(|it| {
    it.of_set(|set| {
        set.image.marketplace().is(|it| it.package_manager() == Some("apt")).holds().into()
    })
});

const FOR_OTHER_DISTRIBUTION: Fact = Fact::of(|it| {
    it.set.map_or(Truth::NO, |set| passes(it.item, |text| has_other_package_manager(&set, text)))
});

/// A command that is not known is not listed as undecided, as nearly all of them are sound.
fn passes<'a>(command: Field<'a>, test: impl Fn(&str) -> bool) -> Truth<'a> {
    let text = command.value().and_then(|it| it.symbolic());
    Truth::doubting(text.is_some_and(|text| test(&text)), command.doubt())
}

fn program(command: &str) -> &str {
    command.split_whitespace().find(|word| *word != "sudo").unwrap_or_default()
}

fn restarts(command: &str) -> bool {
    let last = command.rsplit([';', '&', '\n']).next().unwrap_or_default();
    let words: Vec<_> = last.split_whitespace().filter(|word| *word != "sudo").collect();
    matches!(words[..], ["reboot"] | ["reboot", "now"] | ["shutdown", "-r", "now"])
}

fn is_for_powershell(command: &str) -> bool {
    const VERBS: [&str; 8] = ["Add", "Enable", "Get", "Install", "Invoke", "New", "Set", "Start"];
    let program = program(command).trim_matches('"');
    let is_cmdlet = program.split_once('-').is_some_and(|(verb, noun)| {
        VERBS.contains(&verb) && noun.chars().all(|c| c.is_ascii_alphabetic())
    });
    is_cmdlet || program.to_ascii_lowercase().ends_with(".ps1")
}

fn encodes_single_bytes(command: &str) -> bool {
    let is_flag = |word: &&str| is_among(word, &["-EncodedCommand", "-enc", "-ec"]);
    let argument = command.split_whitespace().skip_while(|word| !is_flag(word)).nth(1);
    let bytes = argument.and_then(|it| BASE64_STANDARD.decode(it.trim_matches(['"', '\''])).ok());
    program(command).to_ascii_lowercase().starts_with("powershell")
        && bytes.is_some_and(|bytes| !bytes.is_empty() && !bytes.contains(&0))
}

#[test]
fn sound_commands_pass() {
    assert!(!["shutdown -r +1", "(sleep 60; reboot) &", "echo reboot"].into_iter().any(restarts));
    assert!(is_for_powershell(".\\setup.ps1 -Role web"));
    assert!(!["powershell -File a.ps1", "Install-App.cmd"].into_iter().any(is_for_powershell));
    assert!(!encodes_single_bytes("powershell -EncodedCommand ZABpAHIA"));
}
