use super::removal::removing;
use crate::extension::samples::handler;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "identity-extension-retired",
    severity: Severity::Warning,
    stage: Stage::Runtime,
    summary: "The managed identity extension has been deprecated since 2019.",
    explanation: "A managed identity does not need an extension. Programs get their tokens from \
        the Instance Metadata Service. Azure's SDKs and CLI do this automatically.",
    errors: &[],
    sources: &[
        "https://docs.microsoft.com/azure/active-directory/managed-identities-azure-resources/howto-migrate-vm-extension",
        crate::advice::TEMPLATE_TESTS,
    ],
    check: Check::Extension(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Microsoft.ManagedIdentity"
              type                 = "ManagedIdentityExtensionForLinux"
              type_handler_version = "1.0"
            }"#,
        ),
        Example::fails(
            Base::Arm,
            handler!(
                "Microsoft.ManagedIdentity",
                "ManagedIdentityExtensionForLinux",
                "1.0",
                r#""settings": {}"#
            ),
        ),
        Example::passes(Base::Arm, r#""identity.type": "SystemAssigned""#),
    ],
};

fn check<'a>(extension: Extension<'a>, set: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let kind = extension.get("type");
    let handlers = ["ManagedIdentityExtensionForLinux", "ManagedIdentityExtensionForWindows"];
    out.when(kind.is_one_of(&handlers).holds(), || {
        let lost = "First update any program that gets tokens from the extension's local port.";
        Finding::at(kind, format!("The {} extension was deprecated in 2019.", kind.shown()))
            .help("Remove it, and get tokens from the Instance Metadata Service.")
            .fix(removing(extension, set).map(|fix| fix.note(lost)))
    });
}
