use super::samples::{SCRIPT, script};
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "provision-after-missing-extension",
    summary: "An extension waits for another extension that the scale set does not have.",
    explanation: "The list takes the names of other extensions, not their types. An inline \
        extension can wait only for inline ones, because separate extension resources are deployed \
        later.",
    errors: &["in its provisionAfterExtensions property, but the extension"],
    sources: &[learn!(
        "virtual-machine-scale-sets/virtual-machine-scale-sets-extension-sequencing"
    )],
    examples: &[
        Example::fails(
            Base::Linux,
            script!(
                "setup",
                "settings                   = jsonencode({ commandToExecute = \"true\" })\
                \n  provision_after_extensions = [\"login\"]"
            ),
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.provisionAfterExtensions": ["setup"]"#,
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(set) = set else { return };
    for wanted in extension.get("provisionAfterExtensions").items() {
        let is_it = |other: Extension<'a>| {
            let spelled =
                wanted.value().and_then(|it| it.symbolic()).map(|it| it.to_ascii_lowercase());
            other.field.get("name").equals(wanted) | (spelled.is_some() && spelled == other.name())
        };
        let separate = Truth::any(set.separate_extensions().map(is_it));
        // A separate extension may wait for one that something else has added.
        let later =
            if extension.separate.is_some() { separate | !Truth::PROBABLY } else { Truth::NO };
        out.when(wanted.is_set() & !(set.has_inline_extension(is_it) | later), || {
            let why = if separate.holds() {
                "is a separate resource and is deployed later"
            } else {
                "the scale set does not have"
            };
            let others = || set.inline_extensions().filter(|other| other.field != extension.field);
            let name = |other: Extension<'a>| other.field.get("name").text().value();
            let by_type =
                others().find(|other| other.get("type").equals(wanted).holds()).and_then(name);
            let meant =
                by_type.or_else(|| closest(wanted.text().value()?, others().filter_map(name)));
            let message = format!("{wanted} names the extension {}, which {why}.", wanted.shown());
            Finding::at(wanted, message)
            .help("Use the name of an inline extension of the same scale set, or remove the entry.")
            .fix(
                meant.map(|meant| {
                    Fix::review(format!("Wait for {}", quoted(meant))).set(wanted, meant)
                }),
            )
            .fix(Fix::review("Remove this dependency").remove(wanted))
        });
    }
}
