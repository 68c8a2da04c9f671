use super::expected::{Slot, slots};
use crate::network::samples::{balancer, in_ip, in_pool, joining};
use crate::probe::samples::COMPLETE;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "referenced-part-missing",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "An ID names a subnet, pool, probe or frontend that its parent does not have.",
    explanation: "The input declares the virtual network, load balancer or application gateway, \
        and no part of it has the name in the ID. In Terraform, and for subnets, another \
        deployment can add the part, so this is a warning there.",
    errors: &["InvalidResourceReference", "referenced by resource … was not found"],
    sources: &["https://github.com/Azure/azure-cli/issues/3986"],
    check: Check::Resource(check),
    examples: &[
        Example::fails(
            Base::Arm,
            concat!(
                r#""dependsOn": ["front"],"#,
                in_ip!(
                    r#""loadBalancerBackendAddressPools.0.id":
                    "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'web')]""#
                )
            ),
        )
        .beside(balancer!("front", "Standard")),
        Example::fails(
            Base::Linux,
            joining!("", "load_balancer_backend_address_pool_ids = [\"${azurerm_lb.this.id}/backendAddressPools/web\"]"),
        )
        .beside(COMPLETE),
        Example::passes(Base::Arm, in_pool!(r#""dependsOn": ["front"],"#))
            .beside(balancer!("front", "Standard")),
    ],
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for slot in slots(resource).into_iter().filter(|it| it.kind.starts_with("microsoft.network/")) {
        check_slot(resource, slot, out);
    }
}

fn check_slot<'a>(user: Resource<'a>, slot: Slot<'a>, out: &mut Findings<'a>) -> Option<()> {
    let (stack, field) = (user.stack, slot.field);
    let id = stack.id(field).value().filter(|id| id.kind() == slot.kind)?;
    let parent = stack.declared(id.parent()?).filter(|_| stack.declared(id).is_none())?;
    let parts = stack.parts(id.parent()?, id.list());
    let listed = parent.get("properties").get(id.list());
    let is_other = parts.iter().all(|part| part.id.differs_from(id))
        && listed.items().all(|item| item.get("name").value().is_some());
    // A network that lists no subnets leaves those that exist alone.
    let is_subnet = id.list() == "subnets";
    (is_other && !(is_subnet && parts.is_empty())).then_some(())?;
    let is_owned_here = parent.terraform.is_none() && !is_subnet && parent.id == id.parent();
    let names_hold = parts.iter().map(|it| Truth::doubting(true, it.field.get("name").doubt()));
    let fails = parent.exists()
        & !stack.has_unseen_parts(id.parent()?, id.list())
        & Truth::doubting(true, field.doubt())
        & Truth::all(names_hold)
        & (Truth::PROBABLY | is_owned_here);
    out.when(fails, || {
        let name =
            id.name().filter(|_| !field.is_sensitive()).map(|it| format!(" named {}", quoted(it)));
        let using = |part: &crate::model::Part<'a>| {
            let title = format!("Use {}", part.field.get("name").shown());
            Some(Fix::review(title).set_here(field, part.id_for(user)?))
        };
        let message = format!(
            "{field} refers to {}{}, which {} does not have.",
            slot.noun,
            name.unwrap_or_default(),
            quoted(parent.address)
        );
        Finding::at(field, message)
            .related(listed, "These are declared.")
            .help("Use the name of one that is declared, or add it.")
            .fixes(parts.iter().take(3).filter_map(using))
    });
    None
}
