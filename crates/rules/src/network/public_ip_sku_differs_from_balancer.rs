use super::samples::{balancer, in_ip, in_pool, joining, lb};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "public-ip-sku-differs-from-balancer",
    summary: "The instances' public IP addresses and their load balancer have different SKUs.",
    explanation: "Use Standard for both, because Basic is retired.",
    errors: &["DifferentSkuLoadBalancerAndPublicIPAddressNotAllowedInVMSS"],
    sources: &[learn!("load-balancer/load-balancer-common-deployment-errors")],
    examples: &[
        Example::fails(Base::Arm, BASIC_IN_POOL).beside(balancer!("front", "Standard")),
        Example::fails(
            Base::Orchestrated,
            joining!("", r#"load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.front.id]

    public_ip_address {
      name     = "ip"
      sku_name = "Basic_Regional"
    }"#),
        )
        .beside(lb!("front", "Standard")),
        Example::passes(Base::Arm, in_pool!("")).beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const BASIC_IN_POOL: &str = in_ip!(
    r#""publicIPAddressConfiguration": { "name": "ip", "sku.name": "Basic" },
    "loadBalancerBackendAddressPools.0.id":
      "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]""#
);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let skus = set
        .ip_configurations()
        .map(|ip| ip.get("properties.publicIPAddressConfiguration.sku.name"));
    for sku in skus.filter(|sku| sku.is_written()) {
        for (balancer, pool) in set.balancers() {
            let is_basic = balancer.is_basic();
            out.when((sku.is("Basic") & !is_basic) | (sku.is("Standard") & is_basic), || {
                let standard = if set.azurerm.is_some() { "Standard_Regional" } else { "Standard" };
                let raising = sku
                    .written()
                    .map(|sku| Fix::review("Use Standard addresses").set(sku, standard));
                Finding::stating(sku, "which does not match the load balancer's SKU")
                    .related(pool, "The load balancer is attached here.")
                    .help("Use Standard for both.")
                    .fix(if is_basic.holds() { balancer.upgrading() } else { raising })
            });
        }
    }
}
