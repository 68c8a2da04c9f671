use rustc_hash::FxHashMap;

use super::samples::{in_pool, joining, lb};
use crate::model::Part;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "balancer-rules-collide",
    summary: "Two load-balancing rules forward to the same port of the same backend pool.",
    explanation: "An instance could not tell their traffic apart, so Azure refuses the second \
        rule, even if it uses a different frontend. With floating IP, packets keep the frontend's \
        address, and the port can be shared.",
    errors: &[
        "RulesUseSameBackendPortProtocolAndPool",
        "with floating IP disabled use the same protocol … and backend port",
    ],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/117762"],
    examples: &[
        Example::fails(Base::Arm, in_pool!("")).beside(two_rules!(80)),
        Example::fails(
            Base::Linux,
            joining!(
                "",
                "load_balancer_backend_address_pool_ids = \
                 [azurerm_lb_backend_address_pool.front.id]"
            ),
        )
        .beside(concat!(
            lb!("front", "Standard"),
            r#"
resource "azurerm_lb_rule" "this" {
  for_each                       = { web = 80, other = 8080 }
  name                           = each.key
  loadbalancer_id                = azurerm_lb.front.id
  frontend_ip_configuration_name = "ip"
  protocol                       = "Tcp"
  frontend_port                  = each.value
  backend_port                   = 8080
  backend_address_pool_ids       = [azurerm_lb_backend_address_pool.front.id]
}"#
        )),
        Example::passes(Base::Arm, in_pool!("")).beside(two_rules!(8080)),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

/// A load balancer whose first rule leads to port 80, and whose second to the one given.
macro_rules! two_rules {
    ($port:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01",
              "name": "front", "location": "westeurope", "sku": { "name": "Standard" },
              "properties": { "backendAddressPools": [{ "name": "pool" }],
                "loadBalancingRules": ["#,
            two_rules!("web", 80, 80), ",", two_rules!("other", 8080, $port), "] } }"
        )
    };
    ($name:literal, $front:literal, $back:literal) => {
        concat!(
            r#"{ "name": ""#, $name, r#"", "properties": { "protocol": "Tcp", "frontendPort": "#,
            $front, r#", "backendPort": "#, $back, r#", "backendAddressPool": { "id":
              "[resourceId('Microsoft.Network/loadBalancers/backendAddressPools', 'front', 'pool')]"
            } } }"#
        )
    };
}
use two_rules;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mut first_rules = FxHashMap::default();
    let balancers = set.balancers();
    for rule in balancers.iter().flat_map(|(balancer, _)| balancer.parts("loadBalancingRules")) {
        let Some(target) = target(set, rule).filter(|_| !is_plain(rule).is_no()) else { continue };
        let first = *first_rules.entry(target).or_insert(rule);
        out.when(is_plain(rule) & is_plain(first) & !first.id.is(rule.id), || {
            let (port, front) = (backend_port(rule), rule.field.get("properties.frontendPort"));
            // The rules of a loop share their text.
            let is_apart =
                port.origin().map(|it| it.span) != backend_port(first).origin().map(|it| it.span);
            let own_port =
                front.number().value().filter(|_| is_apart && front.equals(port).is_no());
            let forwarding = |number| {
                Fix::review(format!("Forward to port {number}"))
                    .note("The instances must listen on this port.")
                    .set_here(port, number)
            };
            Finding::stating(port, "and another rule for the same pool uses that port too")
                .related(backend_port(first), "This rule has the same protocol and port.")
                .help("Use another backend port, or turn floating IP on in both rules.")
                .fix(own_port.map(forwarding))
        });
    }
}

fn backend_port(rule: Part<'_>) -> Field<'_> {
    rule.field.get("properties.backendPort")
}

/// The pool, the protocol and the port that a rule leads to, if all are known.
fn target<'a>(set: &ScaleSet<'a>, rule: Part<'a>) -> Option<(&'a str, String, &'a str)> {
    let pool = rule.pools().find_map(|pool| set.stack.id(pool).value())?;
    let protocol = rule.field.get("properties.protocol").text().value()?;
    Some((pool.path(), protocol.to_ascii_lowercase(), backend_port(rule).text().value()?))
}

/// Whether a rule is deployed, with a backend port and without floating IP.
fn is_plain(rule: Part<'_>) -> Truth<'_> {
    let floats = rule.field.get("properties.enableFloatingIP").is_true();
    rule.owner.exists() & backend_port(rule).is_set() & !floats
}
