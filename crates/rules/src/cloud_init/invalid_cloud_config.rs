use vmsslint_source::yaml::{self, Dialect};
use vmsslint_source::{Data, HOLE_START, Span, Value};

use super::{LISTS, keys, line_at};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "invalid-cloud-config",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "The `#cloud-config` in the custom data is not valid.",
    explanation: "cloud-init drops all of a configuration that is not valid YAML, and skips a \
        module whose key is misspelled or whose value has the wrong shape. The deployment still \
        succeeds. In `runcmd`, YAML reads an unquoted command that contains `: ` as a mapping, \
        and then none of the commands run.",
    errors: &[
        "Failed loading yaml blob",
        "Unable to shellify type",
        "Invalid cloud-config provided",
    ],
    sources: &[
        "https://github.com/canonical/cloud-init/blob/04eacd06ee60de9dbb9e7be784be20dab7342c1a/cloudinit/config/schemas/schema-cloud-config-v1.json",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\npackages:\n  - nginx\n runcmd: []\n")"##,
        ),
        Example::fails(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\nruncmd:\n  - echo status: up\n")"##,
        ),
        Example::passes(
            Base::Linux,
            r##"custom_data = base64encode("#cloud-config\nruncmd:\n  - 'echo status: up'\n")"##,
        ),
    ],
};

/// Where in the text, what is wrong, and what to do. It repeats nothing of the text.
type Fault = (usize, String, &'static str);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let Some(data) = set.custom_data() else { return };
    let field = data.field;
    for (number, (kind, text)) in [("", &*data.text)].into_iter().chain(data.parts()).enumerate() {
        let first = text.trim_start().lines().next().unwrap_or_default().trim_end();
        if first != "#cloud-config"
            && (kind != "text/cloud-config" || first.starts_with("## template"))
        {
            continue;
        }
        for (offset, fault, help) in faults(text, set.header).into_iter().take(3) {
            out.when(!set.runs(Os::Windows) & Truth::doubting(true, field.doubt()), || {
                let part = if number == 0 { String::new() } else { format!("part {number} of ") };
                let message = format!("Line {} of {part}{field}: {fault}", line_at(text, offset));
                Finding::at(field, message).help(help)
            });
        }
    }
}

/// `any` is a span in any file, as only the offsets of the values are used.
fn faults(text: &str, any: Span) -> Vec<Fault> {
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
    let mut found = Vec::new();
    let at = |value: &Value| value.origin.as_ref().map_or(0, |it| it.whole().range().start);
    for (key, value) in config.as_object().map_or(&[][..], |it| &it.members) {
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
            }
        }
    }
    found
}
