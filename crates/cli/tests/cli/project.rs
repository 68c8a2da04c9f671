//! A folder of files, the program to run in it, and the configurations that the tests share.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The rule that [`rolling`] breaks.
pub(crate) const ROLLING: &str = "rolling-without-health-signal";
pub(crate) const PASSWORD: &str = "Tr0ub4dor-and-3";

pub(crate) const TEMPLATE: &str = include_str!("fixtures/template.json");
pub(crate) const VALID: &str = include_str!("fixtures/valid.tf");

/// The valid configuration with more lines in its scale set.
pub(crate) fn with(lines: &str) -> String {
    VALID.replace("  os_disk {", &format!("  {lines}\n\n  os_disk {{"))
}

/// [`with`] for one release of the provider, under which an unknown argument is an error.
pub(crate) fn pinned_with(lines: &str) -> String {
    with(lines) + "terraform {\n  required_providers {\n    azurerm = \"4.74.0\"\n  }\n}\n"
}

pub(crate) fn rolling() -> String {
    with(
        "upgrade_mode = \"Rolling\"

  rolling_upgrade_policy {
    max_batch_instance_percent              = 20
    max_unhealthy_instance_percent          = 20
    max_unhealthy_upgraded_instance_percent = 20
    pause_time_between_batches              = \"PT0S\"
  }",
    )
}

/// [`rolling`] with a separate health extension, which has one protected setting.
pub(crate) fn with_late_health(setting: &str) -> String {
    let extension = r#"
resource "azurerm_virtual_machine_scale_set_extension" "health" {
  name                         = "health"
  virtual_machine_scale_set_id = azurerm_linux_virtual_machine_scale_set.web.id
  publisher                    = "Microsoft.ManagedServices"
  type                         = "ApplicationHealthLinux"
  type_handler_version         = "1.0"
  settings                     = jsonencode({ protocol = "tcp", port = 22 })
  protected_settings           = jsonencode({ SETTING })
}
"#;
    rolling() + &extension.replace("SETTING", setting)
}

/// A module whose scale set is refused unless `var.mode` is `Manual`.
pub(crate) fn by_mode() -> String {
    with("upgrade_mode = var.mode") + "\nvariable \"mode\" {}\n"
}

/// A syntax error, next to the password, that has a safe fix.
pub(crate) fn smart_quotes() -> String {
    VALID.replace("\"operator\"", "“operator”")
}

pub(crate) struct Project(TempDir);

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Project {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are separated by spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vmsslint"));
        command.args(arguments.split(' ')).current_dir(self.path(""));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }

    pub(crate) fn pipe(&self, input: &str, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), input)
    }

    /// Runs `check` for its JSON report.
    pub(crate) fn check(&self, arguments: &str) -> Run {
        self.run(format!("check --format json {arguments}").trim_end())
    }

    pub(crate) fn commit(&self) {
        let identity = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
        for step in ["init -q", "add .", &format!("{identity} commit -q -m test")] {
            let mut git = Command::new("git");
            // A git hook that runs these tests would otherwise lend them its own repository.
            git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").current_dir(self.path(""));
            assert!(git.args(step.split(' ')).status().unwrap().success());
        }
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// One member of each item of a list in the report.
    pub(crate) fn each(&self, list: &str, member: &str) -> Vec<String> {
        let report = self.json();
        let items = report[list].as_array().unwrap().iter();
        items.map(|item| item[member].as_str().unwrap().to_owned()).collect()
    }

    pub(crate) fn errors(&self) -> Vec<Value> {
        let mut findings = self.json()["findings"].as_array().unwrap().clone();
        findings.retain(|finding| finding["severity"] == "error");
        findings
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{}: {}", self.status, self.err);
    }

    #[track_caller]
    pub(crate) fn assert_prints(&self, text: &str) {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
    }
}
