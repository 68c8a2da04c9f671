use super::expected::slots;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "id-of-wrong-kind",
    summary: "An ID points at the wrong kind of resource.",
    explanation: "The provider accepts almost any ID, but Azure checks its type. Common mistakes \
        are a virtual network instead of a subnet, a load balancer instead of its pool, a NAT rule \
        instead of a NAT pool, and an application gateway instead of a load balancer.",
    errors: &["InvalidJsonReferenceWrongType"],
    sources: &[azurerm!("issues/3190"), ARM_SCHEMA],
    examples: &[
        Example::fails(
            Base::Linux,
            "health_probe_id = one(azurerm_application_gateway.this.probe).id",
        ),
        Example::fails(
            Base::Linux,
            "proximity_placement_group_id = azurerm_dedicated_host_group.this.id",
        ),
        Example::fails(
            Base::Arm,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0.properties.subnet.id":
            "[resourceId('Microsoft.Network/virtualNetworks', 'example')]""#,
        ),
        Example::passes(
            Base::Linux,
            "proximity_placement_group_id = azurerm_proximity_placement_group.this.id",
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for slot in slots(resource).into_iter().filter(|slot| !slot.kind.is_empty()) {
        let field = slot.field;
        let found =
            resource.stack.id(field).value().map(|id| id.kind()).or_else(|| gateway_part(field));
        // An ID that only Azure knows is not worth listing as undecided.
        let Some(found) = found.filter(|found| found != slot.kind) else { continue };
        out.when(field.certainty(), || {
            let message = format!(
                "{field} must be the ID of {}, but this ID has the type {}.",
                slot.noun,
                quoted(&found)
            );
            Finding::at(field, message)
                .help(format!("Refer to {} instead.", slot.noun))
                .fixes(slot.fixes(resource))
        });
    }
}

/// The type of a part that Terraform exports from an application gateway's own resource, however
/// an expression picks it from the list.
fn gateway_part(field: Field<'_>) -> Option<String> {
    let read = field.reads().filter(|it| &*it.kind == "azurerm_application_gateway")?;
    let part = match read.top() {
        "probe" => "probes",
        "backend_address_pool" => "backendaddresspools",
        _ => return None,
    };
    Some(format!("microsoft.network/applicationgateways/{part}"))
}
