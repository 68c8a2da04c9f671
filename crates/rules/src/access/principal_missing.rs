use super::has_identity;
use crate::lower::SCALE_SET;
use crate::rule::prelude::*;

const GRANT: &str = r#"
    resource "azurerm_role_assignment" "this" {
      scope                = var.scope
      role_definition_name = "Reader"
      principal_id         = azurerm_linux_virtual_machine_scale_set.this.identity[0].principal_id
    }"#;

pub(super) const RULE: Rule = Rule {
    name: "principal-missing",
    summary: "Access is granted to a system-assigned identity that the scale set does not have.",
    explanation: "A scale set has a principal ID only with a system-assigned identity. A \
        user-assigned identity is a resource with a principal ID of its own.",
    sources: &[LINUX_DOCS],
    examples: &[
        Example::fails(Base::Linux, "").beside(GRANT),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Authorization/roleAssignments", "apiVersion": "2022-04-01",
  "name": "[guid('example')]", "properties": { "roleDefinitionId":
    "[subscriptionResourceId('Microsoft.Authorization/roleDefinitions', 'acdd72a7-3385-48ef-bd42-f606fba81ae7')]",
    "principalId": "[reference(resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example'), '2024-07-01', 'full').identity.principalId]" } }"#,
        ),
        Example::passes(Base::Linux, "identity {\n  type = \"SystemAssigned\"\n}").beside(GRANT),
    ],
    ..Rule::warning(Check::Resource(check))
};

fn check<'a>(grant: Resource<'a>, out: &mut Findings<'a>) {
    let principal = match grant.kind {
        "microsoft.authorization/roleassignments" => grant.get("properties.principalId"),
        "microsoft.keyvault/vaults/accesspolicies" if grant.azurerm.is_some() => {
            grant.get("objectId")
        }
        _ => return,
    };
    let Some(set) = grant.stack.read_by(principal, SCALE_SET).filter(|it| !it.is_data) else {
        return;
    };
    // A template can also read the principal of a user-assigned identity from the scale set.
    let may_be_other =
        !grant.stack.reading.is_terraform() && !has_identity(set, "UserAssigned").is_no();
    let fails = !has_identity(set, "SystemAssigned").unless_by_default() & !may_be_other;
    out.when(fails & grant.exists().holds(), || {
        let name = quoted(set.address);
        let message = format!("{name} has no system-assigned identity, and so no principal ID.");
        Finding::at(principal, message)
            .related(set.get("identity.type"), "The identity is set here.")
            .help("Add one, or use the principal ID of its user-assigned identity.")
    });
}
