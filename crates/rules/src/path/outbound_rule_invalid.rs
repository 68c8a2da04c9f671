use super::{is_public, rules_for};
use crate::autoscale::largest_count;
use crate::model::{Balancer, Part};
use crate::rule::prelude::*;

macro_rules! outbound {
    ($ports:literal) => {
        concat!(
            r#"
            resource "azurerm_lb" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"

              frontend_ip_configuration {
                name                 = "front"
                public_ip_address_id = data.azurerm_public_ip.this.id
              }
            }

            resource "azurerm_lb_backend_address_pool" "this" {
              name            = "pool"
              loadbalancer_id = azurerm_lb.this.id
            }

            resource "azurerm_lb_outbound_rule" "this" {
              name                     = "out"
              loadbalancer_id          = azurerm_lb.this.id
              protocol                 = "All"
              backend_address_pool_id  = azurerm_lb_backend_address_pool.this.id
              allocated_outbound_ports = "#,
            $ports,
            r#"

              frontend_ip_configuration {
                name = "front"
              }
            }"#
        )
    };
}

const IN_POOL: &str = crate::network::samples::joining!(
    "",
    "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.this.id]"
);

pub(super) const RULE: Rule = Rule {
    name: "outbound-rule-invalid",
    summary: "A load balancer's outbound rule cannot serve the scale set.",
    explanation: "An outbound rule needs a public Standard load balancer. Each of its addresses \
        has 64,000 ports to share among the instances, in multiples of 8. A load-balancing rule \
        that uses the same frontend must turn its own outbound SNAT off.",
    errors: &[
        "LoadBalancingRuleMustDisableSNATSinceSameFrontendIPConfigurationIsReferencedByOutboundRule",
        "SpecifiedAllocatedOutboundPortsForOutboundRuleExceedsTotalNumberOfAvailablePorts",
    ],
    sources: &[learn!("load-balancer/outbound-rules")],
    examples: &[
        Example::fails(Base::Linux, IN_POOL).beside(outbound!("40000")),
        Example::fails(Base::Linux, IN_POOL).beside(outbound!("1001")),
        Example::passes(Base::Linux, IN_POOL).beside(outbound!("1024")),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

const PORTS_PER_ADDRESS: f64 = 64_000.0;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for (balancer, rule) in
        set.ip_configurations().flat_map(|ip| rules_for(set, ip, "outboundRules"))
    {
        out.when(balancer.is_basic() | !is_public(balancer), || {
            Finding::at(rule.field, "An outbound rule needs a public Standard load balancer.")
                .help("Use the Standard SKU with a public frontend, or a NAT gateway instead.")
        });
        let frontends = rule.get("frontendIPConfigurations");
        let names: Vec<_> = frontends.items().filter_map(|it| rule.frontend_name(it)).collect();
        for inbound in balancer.parts("loadBalancingRules") {
            let name = inbound.frontend_name(inbound.get("frontendIPConfiguration"));
            let flag = inbound.get("disableOutboundSnat");
            let fails = !flag.is_true()
                & inbound.owner.exists()
                & name.is_some_and(|it| names.contains(&it));
            out.when(fails, || {
                let message =
                    format!("{flag} must be true, as an outbound rule uses the same frontend.");
                Finding::at(flag, message)
                    .related(rule.field, "This is the outbound rule.")
                    .help("Let the outbound rule provide outbound access.")
                    .fix(Fix::review("Turn its outbound SNAT off").set(flag, true))
            });
        }
        check_ports(set, balancer, rule, out);
    }
}

fn check_ports<'a>(
    set: &ScaleSet<'a>,
    balancer: Balancer<'a>,
    rule: Part<'a>,
    out: &mut Findings<'a>,
) {
    let ports = rule.get("allocatedOutboundPorts");
    let capacity = largest_count(set);
    let using = |most: f64| {
        let count = (most / 8.0).floor() * 8.0;
        (count > 0.0)
            .then(|| Fix::review(format!("Give each instance {count} ports")).set(ports, count))
    };
    out.when_known(
        ports.number(),
        |count| count % 8.0 != 0.0,
        |count| {
            Finding::stating(ports, "but it must be a multiple of 8")
                .help("Round it down.")
                .fix(using(count))
        },
    );
    let has_prefix = balancer.resource.map_or(Truth::UNDECIDED, |it| {
        it.get("properties.frontendIPConfigurations")
            .any(|it| it.get("properties.publicIPPrefix.id").is_set())
    });
    let available =
        rule.get("frontendIPConfigurations").count().map(|it| it as f64 * PORTS_PER_ADDRESS);
    out.when_known(
        ports.number().zip(capacity.number()).zip(available),
        |((each, instances), available)| {
            !has_prefix & (available > 0.0 && each * instances > available)
        },
        |((_, instances), available)| {
            Finding::stating(
                ports,
                format!("but the rule has only {available} ports for all instances"),
            )
            .related(capacity, "The number of instances is set here.")
            .help("Allocate fewer ports, or add a frontend address. Leave room for scaling out.")
            .fix(using(available / instances))
        },
    );
}
