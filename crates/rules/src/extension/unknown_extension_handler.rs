use super::handlers::Handler;
use super::samples::{SCRIPT, handler};
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "unknown-extension-handler",
    summary: "An extension's publisher, type and version do not match.",
    explanation: "Azure looks up an extension by publisher, type and version together. A common \
        mistake is to mix values from the Linux and Windows Custom Script extensions.",
    errors: &[
        "could not be found in the extension repository",
        "No version found in the artifact repository that satisfies the requested version",
        "The VM extension with publisher … could not be found in location",
    ],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/10862"],
    examples: &[
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Azure.Extensions",
                "CustomScriptExtension",
                "2.0",
                r#""settings": { "commandToExecute": "dir" }"#
            ),
        ),
        Example::fails(
            Base::ArmWindows,
            handler!(
                "Microsoft.Compute",
                "CustomScriptExtension",
                "2.0",
                r#""settings": { "commandToExecute": "dir" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.Azure.Monitor",
                "AzureMonitorLinuxAgnt",
                "1.0",
                r#""settings": {}"#
            ),
        ),
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.publisher": "Microsoft.Azure.Extensions""#,
        ),
        Example::fails(
            Base::Arm,
            handler!("Microsoft.ManagedServices", "ApplicationHealth", "1.0", r#""settings": {}"#),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.ManagedServices",
                "ApplicationHealthLinux",
                "3.0",
                r#""settings": {}"#
            ),
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let [publisher, kind, version] =
        ["publisher", "type", "typeHandlerVersion"].map(|key| extension.get(key));
    let os = set.and_then(|set| set.os().value());
    let report = |at: Field<'a>, fault: String, handler: Handler| {
        let meant = os.and_then(|os| handler.on(os)).unwrap_or(handler);
        Finding::at(at, fault)
            .help(format!(
                "Use `{}` from `{}`, version {}.",
                meant.kind, meant.publisher, meant.version
            ))
            .fix(meant.fix(extension))
    };
    let Some(handler) = Handler::of_type(extension).value() else {
        let own = Handler::all().filter(|it| publisher.is(it.publisher).holds());
        // The name of the operating system is often left out.
        let shortened = |text: &str| {
            own.clone().find(|it| {
                it.kind
                    .replacen("For", "", 1)
                    .replacen(it.os.name(), "", 1)
                    .eq_ignore_ascii_case(text)
            })
        };
        let near = kind.text().value().and_then(|text| {
            shortened(text)
                .map(|it| it.kind)
                .or_else(|| closest(text, own.clone().map(|it| it.kind)))
        });
        if let Some(near) = Handler::all().find(|it| Some(it.kind) == near) {
            out.when(Truth::PROBABLY, || {
                report(
                    kind,
                    format!("{}, which `{}` is not known to offer.", kind.stated(), near.publisher),
                    near,
                )
            });
        }
        return;
    };
    // Others may publish a handler of the same name, so only a mix of known parts is certain.
    let is_mixed = Handler::all().any(|other| publisher.is(other.publisher).holds());
    let is_microsoft =
        publisher.text().is(|name| name.to_ascii_lowercase().starts_with("microsoft"));
    let is_foreign = !publisher.is(handler.publisher) & is_microsoft;
    out.when(is_foreign & (Truth::PROBABLY | (is_mixed && handler.is_custom_script())), || {
        report(
            publisher,
            format!("{}, which has no `{}` extension.", publisher.stated(), handler.kind),
            handler,
        )
    });
    let major = |text: &'a str| text.split('.').next();
    let listed = extension.handler().and_then(|it| it.facts_named("majors").next());
    let majors = listed.or(major(handler.version).filter(|_| handler.is_custom_script()));
    let is_other = |text: &'a str, majors: &str| {
        text.contains('.') && majors.split('|').all(|it| Some(it) != major(text))
    };
    let other_major =
        majors.map_or(Truth::NO, |majors| version.text().is(|text| is_other(text, majors)));
    let is_own_os = os.is_none_or(|os| os == handler.os);
    let fails = publisher.is(handler.publisher)
        & other_major
        & is_own_os
        & (handler.is_custom_script() || other_major.holds())
        & Truth::PROBABLY;
    out.when(fails, || {
        report(
            version,
            format!("{}, which `{}` is not known to have.", version.stated(), handler.kind),
            handler,
        )
    });
}
