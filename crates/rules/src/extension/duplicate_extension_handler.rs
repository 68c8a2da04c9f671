use rustc_hash::FxHashMap;
use vmsslint_source::HOLE_START;

use super::samples::{SCRIPT, SEPARATE_MONITOR, script};
use crate::rule::Place;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "duplicate-extension-handler",
    summary: "Two extensions of a scale set have the same publisher and type.",
    explanation: "An instance runs each handler once. To run two scripts, call both from one \
        Custom Script extension.",
    errors: &["Multiple VMExtensions per handler not supported"],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/55085",
        "https://github.com/Azure/azure-quickstart-templates/issues/4493",
    ],
    examples: &[
        Example::fails(
            Base::Linux,
            concat!(
                script!(
                    "first",
                    r#"settings = jsonencode({ commandToExecute = "mkdir /srv/app" })"#
                ),
                script!(
                    "second",
                    r#"settings = jsonencode({ commandToExecute = "touch /srv/app/ok" })"#
                ),
            ),
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0": {}, "vm.extensionProfile.extensions.1": {}"#,
        ),
        Example::passes(Base::Linux, SCRIPT).beside(SEPARATE_MONITOR),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mut seen = FxHashMap::default();
    for extension in set.extensions() {
        let [publisher, kind] = ["publisher", "type"].map(|key| extension.get(key));
        let Some((publisher, name)) = publisher.text().zip(kind.text()).value() else { continue };
        let first =
            *seen.entry(format!("{publisher}/{name}").to_ascii_lowercase()).or_insert(extension);
        if first.field == extension.field {
            continue;
        }
        // Under the same name it is the same extension again, or a fault of the name.
        let names =
            [first, extension].map(|it| it.name().filter(|name| !name.contains(HOLE_START)));
        let differs = Truth::from(first.name() != extension.name())
            & (Truth::PROBABLY | names.iter().all(Option::is_some));
        let fails = kind.equals(first.get("type")) & differs & extension.exists() & first.exists();
        out.when(fails, || {
            let at = extension.separate.map_or(kind.into(), Place::from);
            let message = format!(
                "The scale set gets more than one {} extension, and Azure allows one.",
                kind.shown()
            );
            Finding::at(at, message)
                .related(first.get("type"), "The other extension is here.")
                .help("Merge them into one extension.")
                .fix(merging(first, extension))
        });
    }
}

/// Runs both commands in the first of two Custom Script extensions that have nothing else.
fn merging<'a>(first: Extension<'a>, second: Extension<'a>) -> Option<Fix<'a>> {
    let command = |extension: Extension<'a>| {
        let mut settings =
            extension.get("settings").members().chain(extension.get("protectedSettings").members());
        let (key, command) = settings.next().filter(|_| settings.next().is_none())?;
        let is_literal = command.origin().is_some_and(|origin| origin.via.is_none());
        (key == "commandToExecute" && is_literal).then_some((command, command.text().value()?))
    };
    let ((kept, one), (dropped, other)) = (command(first)?, command(second)?);
    let is_apart = first.field.origin()?.span != second.field.origin()?.span;
    (is_apart && kept.is_sensitive() >= dropped.is_sensitive()).then(|| {
        Fix::review("Run both commands in one extension")
            .note("The second command runs only if the first succeeds.")
            .set_here(kept, format!("{one} && {other}"))
            .remove(second.field)
    })
}
