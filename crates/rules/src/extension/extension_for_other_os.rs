use super::handlers::Handler;
use super::samples::{SCRIPT, handler};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extension-for-other-os",
    summary: "An extension is for the wrong operating system.",
    explanation: "Most extensions have one handler for Linux and another for Windows. For example, \
        Custom Script is `CustomScript` 2.x from `Microsoft.Azure.Extensions` on Linux, and \
        `CustomScriptExtension` 1.x from `Microsoft.Compute` on Windows.",
    errors: &[
        "VM extensions with publisher … are not supported for OS type",
        "are not supported for OS type 'Windows'",
    ],
    sources: &[azurerm!("pull/22351"), "https://github.com/MicrosoftDocs/azure-docs/issues/34373"],
    examples: &[
        Example::fails(Base::Windows, SCRIPT),
        Example::fails(
            Base::Arm,
            handler!(ApplicationHealthWindows, r#""settings": { "protocol": "tcp", "port": 22 }"#),
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let Some(set) = set else { return };
    let pair = Handler::of_type(extension).zip(set.os());
    let refused = pair.is(|(handler, os)| {
        // The refusals on record are all of Custom Script.
        extension.get("publisher").is(handler.publisher)
            & (handler.os != os)
            & (Truth::PROBABLY | handler.is_custom_script())
    });
    out.when(refused, || {
        let kind = extension.get("type");
        let os = set.os().value().map_or("", Os::name);
        let twin = pair.value().and_then(|(handler, os)| handler.on(os));
        let help = twin.map_or_else(
            || format!("There is no such extension for {os}. Remove it."),
            |twin| format!("Use `{}` from `{}`.", twin.kind, twin.publisher),
        );
        let message = format!(
            "The {} extension from {} does not run on {os}.",
            kind.shown(),
            extension.get("publisher").shown()
        );
        Finding::at(kind, message).help(help).fix(twin.map(|twin| {
            twin.fix(extension).note(format!("Check that its settings are valid on {os}."))
        }))
    });
}
