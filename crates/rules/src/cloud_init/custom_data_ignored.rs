use vmsslint_source::{Change, HOLE_START, Restatement};

use super::{FORMATS, keys, line_at};
use crate::model::decoded;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "custom-data-ignored",
    stage: Stage::Runtime,
    summary: "cloud-init will not run the custom data, because of how it starts.",
    explanation: "cloud-init tells the format from the first characters: `#cloud-config` for YAML, \
        and `#!` for a script. It skips anything else, and the deployment still succeeds. Data \
        that looks like neither is not reported, as the image may read it in its own way.",
    errors: &[
        "Unhandled non-multipart (text/x-not-multipart) userdata",
        "Exec format error. Missing #! in script?",
    ],
    sources: &[FORMATS, learn!("virtual-machines/custom-data")],
    examples: &[
        Example::fails(Base::Linux, r#"custom_data = base64encode("packages:\n  - nginx\n")"#),
        Example::fails(Base::Linux, r#"custom_data = base64encode("cloud-init.yaml")"#),
        Example::fails(
            Base::Arm,
            r#""vm.osProfile.customData": "[base64('apt-get install -y nginx')]""#,
        ),
        Example::fails(
            Base::Linux,
            r#"
            custom_data = base64encode(<<-EOT
              packages:
                - ${var.package}
            EOT
            )"#,
        ),
        Example::fails(Base::Linux, r##"custom_data = base64encode("\n#!/bin/sh\ndate")"##),
        Example::passes(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\npackages:\n  - nginx\n")"##,
        ),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

const HEADERS: [&str; 6] =
    ["#!", "#cloud-config", "#include", "#cloud-boothook", "#part-handler", "## template: jinja"];
const COMMANDS: [&str; 10] = [
    "sudo ",
    "apt ",
    "apt-get ",
    "yum ",
    "dnf ",
    "curl ",
    "wget ",
    "systemctl ",
    "set -e",
    "mkdir ",
];

/// Why a text is not run, what to do, and the change to the text that does it.
type Cause = (String, &'static str, Option<Repair>);

#[derive(Clone, Copy)]
enum Repair {
    Trim,
    /// Adds a first line.
    Prepend(&'static str),
    /// Takes the text for the name of a file.
    Read,
}

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(data) = set.custom_data() else { return };
    let field = data.field;
    for (index, (kind, text)) in data.parts().into_iter().enumerate() {
        // The type of a part replaces its header, except that a script still needs its own.
        let has_shebang =
            text.starts_with("#!") || text.starts_with(HOLE_START) || text.trim().is_empty();
        let found = match kind {
            "text/plain" => cause(text),
            "text/x-shellscript" if !has_shebang => Some((
                "it does not start with `#!`".into(),
                "Start the script with `#!/bin/bash`.",
                None,
            )),
            _ => None,
        };
        let Some((cause, help, _)) = found else { continue };
        out.when(set.runs(Os::Linux) & field.certainty(), || {
            let message =
                format!("cloud-init will not run part {} of {field}: {cause}.", index + 1);
            Finding::at(field, message).help(help)
        });
    }
    let Some((cause, help, repair)) = cause(&data.text) else { return };
    out.when(set.runs(Os::Linux) & field.certainty(), || {
        Finding::at(field, format!("cloud-init will not run {field}: {cause}."))
            .help(help)
            .fix(repair.and_then(|it| repaired(set, field, it)))
    });
}

/// Changes the argument of the call that encodes the text.
fn repaired<'a>(set: &ScaleSet<'a>, field: Field<'a>, repair: Repair) -> Option<Fix<'a>> {
    let value = field.value()?;
    let (text, call) = (&value.encodes.as_ref()?.value, value.origin.as_ref()?.root().span);
    let at = text.origin.clone().filter(|it| call.contains(it.span))?;
    let wrapping = |purpose| {
        Some(Change::Wrap { function: set.stack.function(&at, purpose)?, at: at.clone() })
    };
    let (title, change): (String, _) = match repair {
        Repair::Trim => ("Trim the text".into(), wrapping(Function::Trim)?),
        Repair::Read => ("Read the file".into(), wrapping(Function::File)?),
        Repair::Prepend(header) => {
            let literal = text.as_str().filter(|_| at.via.is_none() && set.stack.is_literal(&at));
            let with = match literal {
                Some(text) => format!("{header}\n{text}").into(),
                None => set.stack.restated(&at, Restatement::After(&format!("{header}\n")))?,
            };
            (format!("Start it with `{header}`"), Change::Replace { at, with })
        }
    };
    Some(Fix::review(title).note("cloud-init then runs it on new instances.").change(change))
}

fn cause(text: &str) -> Option<Cause> {
    let start = text.trim_start();
    let is_mime =
        text[..text.floor_char_boundary(4096)].to_ascii_lowercase().contains("mime-version:");
    if start.starts_with(HOLE_START) || is_mime {
        return None;
    }
    if start.starts_with("#!") && start.len() < text.len() {
        let help =
            "Remove the space or empty line before it. `<<-` strips a heredoc's indentation.";
        return Some(("`#!` is not at the very start".into(), help, Some(Repair::Trim)));
    }
    if has_header(start) {
        return None;
    }
    if text.strip_prefix('\u{feff}').is_some_and(has_header) {
        let help = "Save the file as UTF-8 without a byte order mark.";
        return Some(("it starts with a byte order mark".into(), help, None));
    }
    if decoded(&start.into()).is_some_and(|inner| has_header(inner.trim_start())) {
        return Some(("it is base64-encoded twice".into(), "Encode it only once.", None));
    }
    if start.starts_with("<powershell>") {
        return Some((
            "it is a PowerShell script".into(),
            "Write a shell script or `#cloud-config`.",
            None,
        ));
    }
    let is_file = [".sh", ".yaml", ".yml", ".tpl", ".tftpl", ".txt", ".cfg", ".conf"]
        .iter()
        .any(|it| start.ends_with(it));
    if is_file && !start.contains(char::is_whitespace) && !start.contains("://") {
        let help = "Pass the content of the file.";
        return Some((
            "it holds the name of a file, not its content".into(),
            help,
            Some(Repair::Read),
        ));
    }
    let is_config = text
        .lines()
        .any(|line| line.split_once(':').is_some_and(|(key, _)| keys().any(|it| it == key)));
    let is_script = ["#/bin/", "!/bin/", "# !/bin/"].iter().any(|it| start.starts_with(it))
        || text.lines().any(|line| COMMANDS.iter().any(|it| line.trim_start().starts_with(it)));
    let late = text.find("\n#cloud-config").or_else(|| text.find("\n#!"));
    // Only comments before a header show that the text is meant for cloud-init.
    let late =
        late.filter(|&at| text[..at].lines().all(|it| it.is_empty() || it.starts_with(['#', '-'])));
    match late {
        Some(at) => {
            let cause = format!("its header is on line {}", line_at(text, at + 1));
            Some((cause, "Move the header to the first line.", None))
        }
        None if is_config => Some((
            "its first line is not `#cloud-config`".into(),
            "Start it with `#cloud-config`, with no space after the `#`.",
            Some(Repair::Prepend("#cloud-config")),
        )),
        None if is_script => Some((
            "its first line does not start with `#!`".into(),
            "Start the script with `#!/bin/bash`.",
            Some(Repair::Prepend("#!/bin/bash")),
        )),
        None => None,
    }
}

fn has_header(text: &str) -> bool {
    HEADERS
        .iter()
        .any(|it| text.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
}

#[test]
fn each_start_has_its_cause() {
    for (text, expected) in [
        ("\n#cloud-config\nruncmd: []", None),
        ("Content-Type: multipart/mixed\nMIME-Version: 1.0\n\nruncmd:", None),
        ("{\"ignition\": {}}", None),
        ("role=web", None),
        ("<powershell>\ndir", Some("PowerShell")),
        ("  #!/bin/sh\n", Some("very start")),
        ("\u{feff}#cloud-config\n", Some("byte order")),
        ("IyEvYmluL3NoCg==", Some("twice")),
        ("# Licence\n#cloud-config\n", Some("line 2")),
        ("# cloud-config\nruncmd: []", Some("is not `#cloud-config`")),
    ] {
        let found = cause(text).map(|it| it.0);
        assert_eq!(found.is_some(), expected.is_some(), "{text}");
        assert!(found.unwrap_or_default().contains(expected.unwrap_or_default()), "{text}");
    }
}
