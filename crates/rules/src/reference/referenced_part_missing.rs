use super::expected::{Slot, slots};
use crate::network::samples::{balancer, in_ip, in_pool, joining};
use crate::path::samples::network;
use crate::probe::samples::COMPLETE;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "referenced-part-missing",
    summary: "An ID names a subnet, pool, probe or frontend that its parent does not have.",
    explanation: "The input declares the virtual network, load balancer or application gateway, \
        and no part of it has the name in the ID. In Terraform, and for subnets, another \
        deployment can add the part, so this is a warning there. So is an index past the end of \
        the parent's list, as in `subnets[1].id`.",
    errors: &["InvalidResourceReference", "referenced by resource … was not found"],
    sources: &["https://github.com/Azure/azure-cli/issues/3986"],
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
        Example::fails(Base::Arm, in_subnet!(1)).beside(network!("")),
        Example::fails(Base::Linux, SECOND_SUBNET).beside(NETWORK),
        Example::passes(Base::Arm, in_subnet!(0)).beside(network!("")),
        Example::passes(Base::Arm, in_pool!(r#""dependsOn": ["front"],"#))
            .beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::Resource(check))
};

macro_rules! in_subnet {
    ($index:literal) => {
        concat!(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0": {
            "properties.subnet.id":
              "[reference(resourceId('Microsoft.Network/virtualNetworks', 'net'), '2024-05-01').subnets["#,
            $index,
            r#"].id]" }"#
        )
    };
}
use in_subnet;

const SECOND_SUBNET: &str = r#"
    network_interface {
      name    = "nic"
      primary = true

      ip_configuration {
        name      = "ip"
        primary   = true
        subnet_id = tolist(azurerm_virtual_network.this.subnet)[1].id
      }
    }"#;

const NETWORK: &str = r#"
    resource "azurerm_virtual_network" "this" {
      name                = "example"
      resource_group_name = "example"
      location            = "westeurope"
      address_space       = ["10.0.0.0/16"]

      subnet {
        name             = "app"
        address_prefixes = ["10.0.0.0/24"]
      }
    }"#;

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for slot in slots(resource).into_iter().filter(|it| it.kind.starts_with("microsoft.network/")) {
        check_slot(resource, slot, out);
        check_index(resource, slot, out);
    }
}

/// An ID that is read from an item of its parent's list, as in `subnets[1].id`.
fn check_index<'a>(user: Resource<'a>, slot: Slot<'a>, out: &mut Findings<'a>) -> Option<()> {
    let (stack, field) = (user.stack, slot.field);
    let path = field.value()?.as_unknown()?.path()?;
    let (list, index) = path.strip_suffix("].id")?.rsplit('.').next()?.split_once('[')?;
    let (index, (kind, parts)) = (index.parse::<usize>().ok()?, slot.kind.rsplit_once('/')?);
    let converted = || {
        stack.of_kind(kind).find(|it| field.reads().is_some_and(|of| *of.address == *it.address))
    };
    let parent = stack.read_by(field, kind).or_else(converted).filter(|it| !it.is_data)?;
    let listed = parent.azurerm.map_or(parent.get("properties"), |tf| tf.body).member(list);
    // Parts that are resources of their own are in the list that Azure reports.
    let declared = stack.parts(parent.id?, parts).len();
    let is_past = |count: usize| 0 < count && count.max(declared) <= index;
    let has_others = stack.has_unseen_parts(parent.id?, parts) | parent.ignores_changes_to(list);
    let fails = listed.count().is(is_past) & !has_others & parent.exists() & field.certainty();
    out.when(fails & Truth::PROBABLY, || {
        let owner = quoted(parent.address);
        let message = format!("{field} reads index {index} of {listed}, past its end in {owner}.");
        Finding::at(field, message)
            .related(listed, "These are declared.")
            .help("Items count from 0. Use the index of one that is declared, or add it.")
            .yields_on(field, "set-indexed")
    });
    None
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
    let names_hold = parts.iter().map(|it| it.field.get("name").certainty());
    let fails = parent.exists()
        & !stack.has_unseen_parts(id.parent()?, id.list())
        & field.certainty()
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
