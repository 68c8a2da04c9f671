use super::samples::{COMPLETE, IN_POOL};
use crate::model::Balancer;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "probe-without-backend-pool",
    summary: "The scale set has a health probe, but is not in a backend pool of that load \
        balancer.",
    explanation: "A load balancer probes only the members of its backend pools.",
    errors: &[
        "CannotUseHealthProbeWithoutLoadBalancing",
        "cannot use probe … as a HealthProbe because primary IP configuration … of the scale \
         set does not use load balancing",
    ],
    sources: &["https://github.com/Azure/ARO-RP/issues/547"],
    examples: &[
        Example::fails(Base::Linux, "health_probe_id = azurerm_lb_probe.this.id").beside(COMPLETE),
        Example::fails(
            Base::Arm,
            r#""vm.networkProfile.healthProbe.id":
              "[resourceId('Microsoft.Network/loadBalancers/probes', 'front', 'probe')]""#,
        )
        .beside(super::samples::arm_balancer!(
            r#", "probe": { "id":
              "[resourceId('Microsoft.Network/loadBalancers/probes', 'front', 'probe')]" }"#
        )),
        Example::passes(Base::Linux, IN_POOL).beside(COMPLETE),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

const POOLS: &str = "properties.loadBalancerBackendAddressPools";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (stack, probe) = (set.stack, set.health_probe());
    let Some(id) = stack.id(probe).value() else { return };
    let Some(balancer) = Balancer::of(stack, id) else { return };
    let may_be_its = |pool: Field<'a>| {
        stack
            .id(pool.get("id"))
            .is(|id| !id.parent().is_some_and(|parent| parent.differs_from(balancer.id)))
    };
    let joined = set.any_ip_configuration(|ip| ip.get(POOLS).any(may_be_its));
    // Of a probe that is not declared, a paste shows too little to be sure.
    let is_shown =
        Truth::PROBABLY | balancer.resource.is_some() | set.terraform.is_none() | stack.is_whole();
    out.when(probe.is_set() & !joined & !set.is_flexible() & is_shown, || {
        let rules = balancer.parts("loadBalancingRules");
        let probed = rules
            .iter()
            .filter(|rule| stack.holds_id(rule.probe(), id).holds())
            .flat_map(|rule| rule.pools());
        let pools = balancer.parts("backendAddressPools");
        let find = |field| pools.iter().find(|pool| stack.holds_id(field, pool.id).holds());
        let pool = probed
            .filter_map(find)
            .next()
            .or(pools.first())
            .and_then(|pool| pool.id_for(set.resource));
        let list = set.ip_configurations().next().map(|ip| ip.get(POOLS));
        let joining = list.zip(pool).map(|(list, pool)| {
            Fix::review("Join the load balancer's backend pool")
                .note("The instances then get the load balancer's traffic.")
                .push(list, New::object([("id", pool)]))
        });
        let message = format!(
            "{probe} is set, but the instances are not in a backend pool of that load \
             balancer."
        );
        Finding::at(probe, message)
            .help(format!(
                "Add the pool to {}.",
                list.map_or_else(|| "an IP configuration".into(), |it| it.to_string())
            ))
            .fix(joining)
    });
}
