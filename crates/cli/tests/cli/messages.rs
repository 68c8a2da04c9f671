//! Error messages, alone and with a configuration.

use crate::project::{Project, ROLLING, rolling};

const MESSAGE: &str = "\u{1b}[31m╷
│ Error: `health_probe_id` must be set or a health extension must be
│ specified when `upgrade_mode` is set to \"Rolling\"
│
│    1: resource \"azurerm_linux_virtual_machine_scale_set\" \"web\" {
╵\u{1b}[0m
";

#[test]
fn a_message_leads_to_its_rule() {
    let project = Project::new(&[]);
    assert_eq!(
        project.pipe(MESSAGE, "explain - --format json").each("matches", "rule")[0],
        ROLLING
    );
    project.pipe("Code=\"QuotaExceeded\"", "explain -").assert_prints("is out of quota");
    project.pipe("Error: out of cheese", "explain -").assert_prints("No rule knows");
}

#[test]
fn with_a_configuration_it_leads_to_the_finding() {
    let project = Project::new(&[("main.tf", &rolling()), ("error.txt", MESSAGE)]);
    let pasted = project.pipe(&format!("{MESSAGE}{}", rolling()), "check - --format json");
    for run in [pasted, project.check("main.tf error.txt")] {
        assert_eq!(run.json()["explanation"]["matches"][0]["rule"], ROLLING);
        assert_eq!(run.errors().iter().map(|error| &error["rule"]).collect::<Vec<_>>(), [ROLLING]);
    }
}
