use super::samples::{COMPLETE, IN_POOL};
use crate::model::Balancer;
use crate::network::samples::joining;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "probe-rule-not-awaited",
    summary: "The scale set does not wait for the rule that uses its health probe.",
    explanation: "Nothing in the scale set refers to the rule, so Terraform may create the scale \
        set first or destroy the rule first. Azure refuses both. Whether this happens depends on \
        timing.",
    errors: &["CannotUseInactiveHealthProbe", "CannotRemoveRuleUsedByProbeUsedByVMSS"],
    sources: &[azurerm!("issues/4398")],
    examples: &[
        Example::fails(Base::Linux, IN_POOL).beside(COMPLETE),
        Example::fails(
            Base::Linux,
            joining!(
                "health_probe_id = azurerm_lb_probe.this.id\n\
                 depends_on = [azurerm_lb_rule.this2]\n",
                "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.this.id]"
            ),
        )
        .beside(COMPLETE),
        Example::passes(
            Base::Linux,
            joining!(
                "health_probe_id = azurerm_lb_probe.this.id\n\
                 depends_on = [azurerm_lb_rule.this]\n",
                "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.this.id]"
            ),
        )
        .beside(COMPLETE),
        Example::passes(Base::Linux, "").beside(COMPLETE),
    ],
    ..Rule::advice(Check::Provider(check))
};

fn check<'a>(set: &ScaleSet<'a>, _: Azurerm<'a>, out: &mut Findings<'a>) {
    let probe = set.health_probe();
    let Some(id) = set.stack.id(probe).value().filter(|_| !set.is_planned()) else { return };
    let mut rules =
        Balancer::of(set.stack, id).map_or_else(Vec::new, |it| it.parts("loadBalancingRules"));
    rules.retain(|rule| set.stack.holds_id(rule.probe(), id).holds());
    let Some(rule) = rules.first().filter(|rule| rule.owner.local_address(set.resource).is_some())
    else {
        return;
    };
    out.when(!rules.iter().any(|rule| set.depends_on(rule.owner)), || {
        let message = format!(
            "The scale set does not wait for {}, which its health probe needs.",
            quoted(rule.owner.address)
        );
        Finding::at(probe, message)
            .related(rule.owner, "This rule must be created first and destroyed last.")
            .help("Add the rule to `depends_on`.")
            .fix(Fix::safe("Depend on the rule").depending_on(set.resource, rule.owner))
    });
}
