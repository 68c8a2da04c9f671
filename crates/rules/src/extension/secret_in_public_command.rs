use vmsslint_source::Part;

use super::samples::handler;
use crate::field::Dialect;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "secret-in-public-command",
    stage: Stage::Runtime,
    summary: "A script extension's command contains a secret and is not in the protected settings.",
    explanation: "Anyone with read access to the scale set can read an extension's `settings`. \
        Protected settings are encrypted, and Azure never returns them.",
    sources: &[PSRULE, TEMPLATE_TESTS],
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Microsoft.Azure.Extensions"
              type                 = "CustomScript"
              type_handler_version = "2.1"

              settings = jsonencode({
                commandToExecute = "./join ${azurerm_storage_account.this.primary_access_key}"
              })
            }"#,
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings":
                  { "commandToExecute": "[concat('./join ', parameters('credential'))]" }"#
            ),
        ),
        Example::fails(
            Base::Arm,
            handler!(
                CustomScript,
                r#""settings":
                  { "commandToExecute": "[listKeys('store', '2023-01-01').keys[0].value]" }"#
            ),
        ),
        Example::fails(
            Base::Linux,
            r#"
            extension {
              name                 = "agent"
              publisher            = "Microsoft.Azure.Extensions"
              type                 = "CustomScript"
              type_handler_version = "2.1"

              settings = jsonencode({
                commandToExecute = "./join ${azurerm_key_vault_secret.join.value}"
              })
            }"#,
        ),
        Example::passes(
            Base::Arm,
            handler!(
                CustomScript,
                r#""protectedSettings":
                  { "commandToExecute": "[concat('./join ', parameters('credential'))]" }"#
            ),
        ),
    ],
    ..Rule::advice(Check::Extension(check))
};

fn check<'a>(extension: Extension<'a>, _: Option<&ScaleSet<'a>>, out: &mut Findings<'a>) {
    let (open, protected) = (extension.get("settings"), extension.get("protectedSettings"));
    let (command, hidden) = (open.get("commandToExecute"), protected.get("commandToExecute"));
    out.when(command.is_set() & !hidden.is_set().holds() & holds_secret(command), || {
        let message = "The command contains a secret, and `settings` can be read back from Azure.";
        Finding::at(command, message)
            .help("Move `commandToExecute` to the protected settings.")
            .fix(protecting(extension, command))
    });
}

fn holds_secret(command: Field<'_>) -> bool {
    let is_secret = |part: &Part| {
        let Part::Hole(hole) = part else { return false };
        let name = hole.reads().map(|it| &*it.attribute).or(hole.input()).unwrap_or_default();
        let read = hole.reads().map(|it| (&*it.kind, it.top()));
        matches!(read, Some(("random_password", _) | ("azurerm_key_vault_secret", "value")))
            || ["access_key", "connection_string"].iter().any(|it| name.to_lowercase().contains(it))
    };
    command.value().is_some_and(|it| {
        it.marks.sensitive || it.parts().is_some_and(|parts| parts.iter().any(is_secret))
    })
}

fn protecting<'a>(extension: Extension<'a>, command: Field<'a>) -> Option<Fix<'a>> {
    let (open, protected) = (extension.get("settings"), extension.get("protectedSettings"));
    let is_from_vault = !extension.get("protectedSettingsFromKeyVault").is_set().is_no();
    let fix = Fix::review("Move the command to the protected settings").note(
        "The script runs again. Rotate the secret if it has already been deployed unprotected.",
    );
    let is_movable = |(key, _): (&str, Field<'_>)| ["commandToExecute", "fileUris"].contains(&key);
    match open.tree().dialect {
        _ if is_from_vault => None,
        Dialect::Lowered(_) => (protected.value().is_none() && open.members().all(is_movable))
            .then(|| fix.rename(open, "protected_settings")),
        _ => {
            let copy = New::Copy(command.origin()?.clone());
            Some(fix.set_here(protected.get("commandToExecute"), copy).remove(command))
        }
    }
}
