use super::{is_basic, making_standard};
use crate::model::Balancer;
use crate::rule::prelude::*;

macro_rules! frontend {
    ($sku:literal, $method:literal) => {
        concat!(
            r#"
            resource "azurerm_public_ip" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"
              sku                 = ""#,
            $sku,
            r#""
              allocation_method   = ""#,
            $method,
            r#""
            }

            resource "azurerm_lb" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"
              sku                 = "Standard"

              frontend_ip_configuration {
                name                 = "front"
                public_ip_address_id = azurerm_public_ip.this.id
              }
            }"#
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "frontend-sku-mismatch",
    summary: "The public IP address of a load balancer does not fit its SKU.",
    explanation: "A load balancer and its addresses must both be Standard, and a Standard address \
        must be static. The default SKU is Basic in templates and before azurerm 4.0. Only a \
        dynamic address that the provider refuses is an error.",
    errors: &[
        "PublicIPAndLBSkuDoNotMatch",
        "`allocation_method` must be set to `Static` when `sku` is set to",
    ],
    sources: &[
        learn!("load-balancer/skus"),
        azurerm!("blob/v4.74.0/internal/services/network/public_ip_resource.go"),
    ],
    examples: &[
        Example::fails(Base::Linux, "").beside(frontend!("Basic", "Static")),
        Example::fails(Base::Linux, "").beside(frontend!("Standard", "Dynamic")),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Network/publicIPAddresses", "apiVersion": "2024-05-01",
              "name": "ip", "location": "westeurope" },
            { "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "name": "front",
              "location": "westeurope", "sku": { "name": "Standard" }, "dependsOn": ["ip"], "properties": {
                "frontendIPConfigurations": [{ "name": "ip", "properties": { "publicIPAddress": {
                  "id": "[resourceId('Microsoft.Network/publicIPAddresses', 'ip')]" } } }] } }"#,
        ),
        Example::passes(Base::Linux, "").beside(frontend!("Standard", "Static")),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(balancer: Resource<'a>, out: &mut Findings<'a>) {
    if balancer.kind != Balancer::KIND {
        return;
    }
    let own = balancer.get("sku.name");
    let is_stated = |sku: Field<'a>| Truth::PROBABLY | sku.is_written();
    for frontend in balancer.get("properties.frontendIPConfigurations").items() {
        let id = frontend.get("properties.publicIPAddress.id");
        let Some(address) =
            balancer.stack.linked(id).filter(|it| it.kind.ends_with("/publicipaddresses"))
        else {
            continue;
        };
        let (sku, method) =
            (address.get("sku.name"), address.get("properties.publicIPAllocationMethod"));
        let is_used = address.exists() & id.certainty();
        let differs = (is_basic(own) & !is_basic(sku)) | (!is_basic(own) & is_basic(sku));
        out.when(differs & !own.equals(sku) & is_used & Truth::PROBABLY, || {
            let basic = if is_basic(own).holds() { own } else { sku };
            let message = "One of the load balancer and its public IP address is Basic, and \
                the other is not.";
            Finding::at(id, message)
                .related(basic, "This one is Basic.")
                .help("Use the Standard SKU for both, with static allocation.")
                .fix((basic == sku).then(|| making_standard(address)))
        });
        let fails = method.is("Dynamic")
            & !is_basic(sku)
            & is_used
            & is_stated(sku)
            & address.provider_is_witness();
        out.when(fails, || {
            Finding::stating(method, "but a Standard address must be static")
                .help("Use `Static`.")
                .fix(Fix::review("Use `Static`").set(method, "Static"))
        });
    }
}
