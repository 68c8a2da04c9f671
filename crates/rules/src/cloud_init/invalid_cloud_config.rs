use vmsslint_source::yaml::{self, Dialect};
use vmsslint_source::{Data, HOLE_START, Span, Value};

use super::{LISTS, asks_to_confirm, has_other_package_manager, keys, line_at};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-cloud-config",
    stage: Stage::Runtime,
    summary: "The `#cloud-config` or the script in the custom data cannot work.",
    explanation: "cloud-init drops all of a configuration that is not valid YAML, and skips a \
        module whose key is misspelled or whose value has the wrong shape. The deployment still \
        succeeds. In `runcmd`, YAML reads an unquoted command that contains `: ` as a mapping, and \
        then none of the commands run.\n\nOf a repeated key, only the last counts. Files are \
        written before users are created. A list of `users` replaces the administrator unless it \
        includes `default`. A script has nobody to confirm an installation.",
    errors: &[
        "Failed loading yaml blob",
        "Unable to shellify type",
        "Invalid cloud-config provided",
    ],
    sources: &[
        "https://github.com/canonical/cloud-init/blob/04eacd06ee60de9dbb9e7be784be20dab7342c1a/cloudinit/config/schemas/schema-cloud-config-v1.json",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\npackages:\n  - nginx\n runcmd: []\n")"##,
        ),
        Example::fails(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\nruncmd:\n  - echo status: up\n")"##,
        ),
        Example::fails(
            Base::Arm,
            r##""vm.osProfile.customData": "[base64('#!/bin/sh\nyum install -y nginx')]""##,
        ),
        Example::passes(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\nruncmd:\n  - 'echo status: up'\n")"##,
        ),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

/// Where in the text, what is wrong, and what to do. It repeats nothing of the text.
type Fault = (usize, String, &'static str);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(data) = set.custom_data() else { return };
    let field = data.field;
    let admin = set.vm.get("osProfile.adminUsername").text().value();
    for (number, (kind, text)) in [("", &*data.text)].into_iter().chain(data.parts()).enumerate() {
        let first = text.trim_start().lines().next().unwrap_or_default().trim_end();
        let is_script = first.starts_with("#!");
        if is_script || first == "#cloud-config" {
            check_commands(set, field, text, out);
        }
        if first != "#cloud-config"
            && (kind != "text/cloud-config" || first.starts_with("## template"))
        {
            continue;
        }
        for (offset, fault, help) in faults(text, set.header, admin).into_iter().take(3) {
            out.when(!set.runs(Os::Windows) & field.certainty(), || {
                let part = if number == 0 { String::new() } else { format!("part {number} of ") };
                let message = format!("Line {} of {part}{field}: {fault}", line_at(text, offset));
                Finding::at(field, message).help(help)
            });
        }
    }
}

fn check_commands<'a>(set: &ScaleSet<'a>, field: Field<'a>, text: &str, out: &mut Findings<'a>) {
    let interpreter = text.strip_prefix("#!").and_then(|it| it.split_whitespace().next());
    let faults = [
        (
            interpreter.is_some_and(|it| it.starts_with("bin/") || it.starts_with("usr/")),
            "names its interpreter without the leading `/`",
            "Start it with `#!/bin/bash`.",
        ),
        (
            asks_to_confirm(text),
            "installs packages without `-y`, so it fails if it is asked to confirm",
            "Add `-y`.",
        ),
        (
            has_other_package_manager(set, text),
            "uses a package manager that this image does not have",
            "Use `apt-get` on Ubuntu and Debian, and `dnf` on Red Hat and its relatives.",
        ),
    ];
    for (fails, fault, help) in faults {
        out.when(set.runs(Os::Linux) & Truth::doubting(fails, field.doubt()), || {
            Finding::at(field, format!("{field} {fault}.")).help(help)
        });
    }
}

/// `any` is a span in any file, as only the offsets of the values are used.
fn faults(text: &str, any: Span, admin: Option<&str>) -> Vec<Fault> {
    // An unknown at the start of a line or value may be any YAML. One inside a word is taken as text.
    let is_open = |line: &str| line.trim_start().starts_with(HOLE_START);
    let has_open_lines = text.lines().any(is_open);
    let config = match yaml::parse(text, Dialect::Python, Some(&|range| Span::new(any.file, range)))
    {
        Ok(config) => config,
        Err(fault) if fault.is_limit || has_open_lines => return Vec::new(),
        Err(fault) => {
            return vec![(
                fault.offset,
                fault.message,
                "Check the indentation and the quotes there.",
            )];
        }
    };
    let mut found = repeated_keys(text);
    for (key, value) in config.members() {
        let is_near = |known: &&str| {
            key.len() > 4 && strsim::osa_distance(&key.to_ascii_lowercase(), known) < 2
        };
        if let Some(meant) = keys().find(is_near).filter(|_| keys().all(|it| it != &**key)) {
            found.push((
                at(value),
                format!("cloud-init ignores this key. Did you mean `{meant}`?"),
                "Correct the name.",
            ));
        }
        if FLAGS.contains(&&**key) && matches!(value.data, Data::List(_) | Data::Object(_)) {
            found.push((
                at(value),
                format!("`{key}` must be `true` or `false`."),
                "List packages under `packages`.",
            ));
        }
        if &**key == "users" && omits_admin(value, admin) && !has_open_lines {
            found.push((
                at(value),
                "`users` lacks `default`, so the administrator is not created.".into(),
                "Make `default` its first item.",
            ));
        }
        let Some(name) = LISTS.split(' ').find(|it| *it == &**key) else { continue };
        let is_unknown = |it: &Value| it.as_str().is_some_and(|it| it.starts_with(HOLE_START));
        // These two also take a single name or key.
        let takes_text = name.starts_with("ssh_") || name == "packages";
        let is_other = match &value.data {
            Data::List(_) | Data::Null | Data::Unknown(_) => false,
            Data::String(_) => !takes_text && !is_unknown(value),
            _ => true,
        };
        if is_other {
            found.push((
                at(value),
                format!("`{name}` must be a list."),
                "Start each item with `- `.",
            ));
        }
        for item in value.as_list().unwrap_or_default() {
            let is_no_command =
                matches!(item.data, Data::Object(_) | Data::Bool(_) | Data::Number(_));
            if name.ends_with("cmd") && is_no_command {
                let fault = format!(
                    "YAML does not read this command as text, so all of `{name}` is skipped."
                );
                found.push((at(item), fault, "Put the command in quotes."));
            } else if name == "write_files"
                && item.as_object().is_some()
                && item.get("path").is_none()
                && !has_open_lines
            {
                found.push((
                    at(item),
                    "This item of `write_files` has no `path`.".into(),
                    "Add it, and check the indentation.",
                ));
            } else if name == "write_files" {
                found.extend(file_fault(item, admin));
            }
        }
    }
    found
}

const FLAGS: [&str; 3] = ["package_update", "package_upgrade", "package_reboot_if_required"];
const OF_FILES: [&str; 8] =
    ["append", "content", "defer", "encoding", "owner", "path", "permissions", "source"];

fn at(value: &Value) -> usize {
    value.origin.as_ref().map_or(0, |it| it.whole().range().start)
}

fn repeated_keys(text: &str) -> Vec<Fault> {
    let second = |key| {
        let line = format!("\n{key}:");
        let (offset, _) = text.match_indices(&line).nth(1)?;
        Some((
            offset + 1,
            format!("`{key}` is repeated, and only the last one counts."),
            "Merge them.",
        ))
    };
    keys().filter_map(second).collect()
}

fn omits_admin(users: &Value, admin: Option<&str>) -> bool {
    let is_other = |user: &Value| {
        let name = user.get("name").unwrap_or(user).as_str();
        name.is_some_and(|it| it != "default" && Some(it) != admin && !it.contains(HOLE_START))
    };
    admin.is_some()
        && users.as_list().is_some_and(|all| !all.is_empty() && all.iter().all(is_other))
}

/// What is wrong with an item of `write_files`.
fn file_fault(file: &Value, admin: Option<&str>) -> Option<Fault> {
    let members = &file.as_object()?.members;
    if let Some((_, value)) =
        members.iter().find(|(key, _)| !OF_FILES.contains(&&**key) && &**key != "<<")
    {
        let help = "A file has `path`, `content`, `source`, `owner`, `permissions`, `encoding`, \
            `append` and `defer`.";
        return Some((at(value), "cloud-init ignores this key of a file.".into(), help));
    }
    // The octal 0777 is 511, so a larger number of three digits was written without its zero.
    let is_decimal =
        |mode: &&Value| mode.as_number().is_some_and(|it| (600.0..=777.0).contains(&it));
    if let Some(mode) = file.get("permissions").filter(is_decimal) {
        let fault = "YAML reads these permissions as a decimal number.";
        return Some((at(mode), fault.into(), "Put them in quotes, with a leading zero."));
    }
    let is_admin = |owner: &&Value| {
        admin.is_some() && owner.as_str().and_then(|it| it.split(':').next()) == admin
    };
    let owner = file.get("owner").filter(is_admin).filter(|_| file.get("defer").is_none())?;
    let fault = "the file is written before its owner is created.";
    Some((at(owner), fault.into(), "Add `defer: true` to the file."))
}

#[test]
fn each_mistake_is_found_on_its_line() {
    let any = Span::new(vmsslint_source::Sources::default().add("main.tf", ""), 0..0);
    let lines = |text: &str| -> Vec<_> {
        faults(text, any, Some("ops")).iter().map(|fault| line_at(text, fault.0)).collect()
    };
    assert_eq!(lines("#cloud-config\nruncmd: [a]\nruncmd: [b]\n"), [3]);
    assert_eq!(lines("#cloud-config\npackage_update: [a]\nusers: [{name: b}]\n"), [2, 3]);
    assert_eq!(lines("#cloud-config\nusers: [default, {name: b}]\n"), [0; 0]);
    let file = |more: &str| lines(&format!("#cloud-config\nwrite_files:\n- path: /a\n  {more}\n"));
    for wrong in ["contents: a", "permissions: 644", "owner: ops:ops"] {
        assert_eq!(file(wrong), [4], "{wrong}");
    }
    for right in ["permissions: 0644", "permissions: '755'", "owner: ops\n  defer: true"] {
        assert_eq!(file(right), [0; 0], "{right}");
    }
}
