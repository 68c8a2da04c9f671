use super::samples::SCRIPT;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "separate-extension-on-legacy",
    stage: Stage::Update,
    summary: "A separate extension resource is attached to the legacy scale set resource.",
    explanation: "The legacy resource sends its whole model on every update, with only its inline \
        extensions, so the separate one is removed each time.",
    sources: &[azurerm!(
        "blob/v5.2.0/website/docs/r/virtual_machine_scale_set_extension.html.markdown"
    )],
    examples: &[
        Example::fails(Base::Legacy, "").beside(
            r#"
            resource "azurerm_virtual_machine_scale_set_extension" "monitor" {
              name                         = "monitor"
              virtual_machine_scale_set_id = azurerm_virtual_machine_scale_set.this.id
              publisher                    = "Microsoft.Azure.Monitor"
              type                         = "AzureMonitorLinuxAgent"
              type_handler_version         = "1.0"
            }"#,
        ),
        Example::passes(Base::Legacy, SCRIPT),
    ],
    ..Rule::warning(Check::Provider(check))
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    for extension in set.separate_extensions().filter_map(|extension| extension.separate) {
        out.when(extension.exists() & tf.is_legacy(), || {
            let message =
                format!("This resource is not meant for `{}`, whose updates remove it.", tf.kind);
            Finding::at(extension, message)
                .help("Declare it as an `extension` block in the scale set.")
        });
    }
}
