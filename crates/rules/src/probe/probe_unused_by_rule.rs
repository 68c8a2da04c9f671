use super::samples::{COMPLETE, IN_POOL, balancer};
use crate::model::Balancer;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "probe-unused-by-rule",
    summary: "No load-balancing rule uses the health probe.",
    explanation: "A load balancer runs a probe only if a rule links it to a backend pool. Without \
        such a rule, the scale set would get no health results, so Azure refuses it.",
    errors: &["CannotUseInactiveHealthProbe", "do not use this probe"],
    sources: &[learn!("load-balancer/load-balancer-common-deployment-errors")],
    examples: &[
        Example::fails(Base::Linux, IN_POOL)
            .beside(balancer!("https", r#"frontend_ip_configuration_name = "front""#)),
        Example::fails(
            Base::Arm,
            crate::network::samples::in_pool!(
                r#""vm.networkProfile.healthProbe.id":
                  "[resourceId('Microsoft.Network/loadBalancers/probes', 'front', 'probe')]","#
            ),
        )
        .beside(super::samples::arm_balancer!("")),
        Example::passes(Base::Linux, IN_POOL).beside(COMPLETE),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (stack, field) = (set.stack, set.health_probe());
    let Some(id) = stack.id(field).value().filter(|id| id.kind().ends_with("/probes")) else {
        return;
    };
    let Some(balancer) = Balancer::of(stack, id) else { return };
    let used = balancer.any_rule(|rule| stack.holds_id(rule.probe(), id));
    out.when(field.is_set() & !used, || {
        let is_joined = |pool: Field<'a>| {
            set.backend_pools().any(|own| stack.id(own).is(|own| stack.holds_id(pool, own)).holds())
        };
        let mut rules = balancer.parts("loadBalancingRules").into_iter();
        let rule = rules.find(|rule| rule.pools().any(is_joined));
        let probe = balancer.parts("probes").into_iter().find(|probe| probe.id.is(id));
        let tying = rule.zip(probe).and_then(|(rule, probe)| {
            let fix = Fix::review("Use the probe in the rule for this backend pool")
                .note("The rule then sends traffic only to instances that pass the probe.")
                .set_here(rule.probe(), probe.id_for(rule.owner)?);
            Some(fix.depending_on(set.resource, rule.owner))
        });
        let finding =
            Finding::at(field, format!("No load-balancing rule uses the probe in {field}."))
                .help(
                    "Use the probe in a rule for the scale set's backend pool, and create that \
                     rule first.",
                )
                .fix(tying);
        rule.into_iter().fold(finding, |it, rule| it.related(rule.field, "This rule could use it."))
    });
}
