use super::samples::{COMPLETE, balancer};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "balancer-rule-mismatch",
    summary: "A load-balancing rule refers to a frontend that does not exist, or to too many \
        backend pools.",
    explanation: "A rule or NAT pool names its frontend. Only a Gateway load balancer allows two \
        backend pools in one rule.",
    errors: &[
        "Cannot find FrontEnd IP Configuration with the name",
        "only Gateway SKU Load Balancer can have more than one",
    ],
    sources: &[azurerm!("blob/v5.2.0/internal/services/loadbalancer/lb_rule_resource.go")],
    examples: &[
        Example::fails(Base::Linux, "")
            .beside(balancer!("https", r#"frontend_ip_configuration_name = "public""#)),
        Example::passes(Base::Linux, "").beside(COMPLETE),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(rule: Resource<'a>, out: &mut Findings<'a>) {
    let kinds = ["azurerm_lb_rule", "azurerm_lb_nat_pool", "azurerm_lb_nat_rule"];
    let Some(tf) = rule.azurerm.filter(|tf| kinds.contains(&tf.kind)) else { return };
    let Some(balancer) = rule.parent().filter(|balancer| !balancer.is_data) else { return };
    let (name, frontends) = (
        tf.get("frontend_ip_configuration_name"),
        balancer.get("properties.frontendIPConfigurations"),
    );
    let found = frontends.any(|frontend| frontend.get("name").equals(name));
    out.when(name.is_set() & !found, || {
        let names = frontends.items().filter_map(|frontend| frontend.get("name").text().value());
        Finding::stating(name, "but the load balancer has no such frontend")
            .related(frontends, "These are its frontends.")
            .help("Use the name of one of its `frontend_ip_configuration` blocks.")
            .fixes(
                names.take(3).map(|known| {
                    Fix::review(format!("Use {}", quoted(known))).set_here(name, known)
                }),
            )
    });
    if tf.kind != kinds[0] {
        return;
    }
    let pools = tf.get("backend_address_pool_ids");
    out.when(pools.count().is(|count| count > 1) & !balancer.get("sku.name").is("Gateway"), || {
        let message =
            format!("{pools} can list more than one pool only on a Gateway load balancer.");
        Finding::at(pools, message).help("Write one rule for each pool.")
    });
}
