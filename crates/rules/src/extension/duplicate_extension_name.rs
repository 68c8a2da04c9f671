use super::samples::{SCRIPT, SEPARATE_MONITOR, script};
use crate::rule::prelude::*;
use rustc_hash::FxHashMap;

pub(super) const RULE: Rule = Rule {
    name: "duplicate-extension-name",
    summary: "Two extensions of a scale set have the same name.",
    explanation: "Names are case-insensitive. In Terraform, a separate extension resource with the \
        same name as an inline extension fails because the extension already exists.",
    errors: &["cannot be used for more than one extension"],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/15359"],
    examples: &[
        Example::fails(
            Base::Linux,
            script!("monitor", r#"settings = jsonencode({ commandToExecute = "true" })"#),
        )
        .beside(SEPARATE_MONITOR),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.name": "agent",
            "vm.extensionProfile.extensions.1": { "name": "agent", "properties": {
              "publisher": "Microsoft.Azure.Monitor", "type": "AzureMonitorLinuxAgent" } }"#,
        ),
        Example::passes(Base::Linux, SCRIPT).beside(SEPARATE_MONITOR),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    // In a template, a child resource with a name that exists updates that extension.
    let adds =
        |extension: &Extension<'a>| extension.separate.is_none_or(|it| it.terraform.is_some());
    let mut seen = FxHashMap::default();
    for extension in set.extensions().filter(adds) {
        let Some(key) = extension.name() else { continue };
        let first = *seen.entry(key).or_insert(extension);
        let (name, earlier) = (extension.field.get("name"), first.field.get("name"));
        let fails = name.equals(earlier) & (name != earlier) & extension.exists() & first.exists();
        out.when(fails, || {
            let other = name
                .text()
                .value()
                .filter(|_| name.place().map(|it| it.span) != earlier.place().map(|it| it.span));
            Finding::at(name, format!("Another extension is named {} too.", name.shown()))
                .related(earlier, "The other extension is here.")
                .help("Give each extension a unique name.")
                .fix(other.map(|text| Fix::review("Rename it").set_here(name, format!("{text}-2"))))
        });
    }
}
