use super::samples::{balancer, in_ip, in_pool, joining, lb};
use crate::model::Balancer;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "two-balancers-of-one-kind",
    summary: "A scale set can use at most one public and one internal load balancer.",
    explanation: "You can use several backend pools and several frontends of the same load \
        balancer.",
    errors: &["VMScaleSetCannotUseMultipleLoadBalancersOfSameType"],
    sources: &[learn!("load-balancer/load-balancer-common-deployment-errors")],
    examples: &[
        Example::fails(Base::Arm, IN_TWO_POOLS).beside(concat!(
            balancer!("front", "Standard"),
            ",",
            balancer!("back", "Standard")
        )),
        Example::fails(
            Base::Linux,
            joining!(
                "",
                "load_balancer_backend_address_pool_ids = [\
                azurerm_lb_backend_address_pool.front.id, azurerm_lb_backend_address_pool.back.id]"
            ),
        )
        .beside(concat!(lb!("front", "Standard"), "\n", lb!("back", "Standard"))),
        Example::passes(Base::Arm, in_pool!("")).beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const IN_TWO_POOLS: &str = in_ip!(
    r#""loadBalancerBackendAddressPools.0.id":
      "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]",
    "loadBalancerBackendAddressPools.1.id":
      "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'back', 'pool')]""#
);

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let balancers = set.balancers();
    for (kind, key) in
        [("public", "properties.publicIPAddress.id"), ("internal", "properties.subnet.id")]
    {
        let is_of_kind = |balancer: Balancer<'a>| {
            balancer.resource.map_or(Truth::NO, |it| {
                it.get("properties.frontendIPConfigurations")
                    .any(|frontend| frontend.get(key).is_set())
                    & !it.get("sku.name").is("Gateway")
                    & it.exists()
            })
        };
        let mut alike = balancers.iter().filter(|(balancer, _)| is_of_kind(*balancer).holds());
        let (Some(&(first, first_pool)), Some(&(second, pool))) = (alike.next(), alike.next())
        else {
            continue;
        };
        // Appliances put one behind each network interface, so only one interface is certain.
        let interface =
            |pool: Field<'a>| pool.ancestry().find(|it| it.parent() == Some(set.interface_list()));
        let fails =
            is_of_kind(first) & is_of_kind(second) & (interface(pool) == interface(first_pool));
        out.when(fails, || {
            Finding::at(pool, format!("{pool} uses a second {kind} load balancer."))
                .related(first_pool, "The first load balancer is attached here.")
                .help("Use one load balancer with several frontends.")
                .fix(
                    pool.parent()
                        .map(|item| Fix::review("Detach the second load balancer").remove(item)),
                )
        });
    }
}
