use super::samples::{balancer, in_pool, joining, lb};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "basic-balancer-too-small",
    summary: "A Basic load balancer supports only a Uniform scale set in one placement group and \
        one zone.",
    explanation: "If no SKU is set, a load balancer is Basic in a template and before azurerm 4.0.",
    errors: &["VMScaleSetCannotReferenceLoadbalancerWhenLargeScaleOrCrossAZ"],
    sources: &[learn!("load-balancer/load-balancer-common-deployment-errors")],
    examples: &[
        Example::fails(Base::Arm, in_pool!(r#""properties.singlePlacementGroup": false,"#))
            .beside(balancer!("front", "Basic")),
        Example::fails(
            Base::Linux,
            joining!(
                "single_placement_group = false\n",
                "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.front.id]"
            ),
        )
        .beside(lb!("front", "Basic")),
        Example::passes(Base::Arm, in_pool!(r#""properties.singlePlacementGroup": false,"#))
            .beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let single = set.get("properties.singlePlacementGroup");
    let (is_large, cause, why) = set.outgrowing_basic();
    for (balancer, pool) in set.balancers() {
        out.when(balancer.is_basic() & is_large, || {
            let sku = balancer.resource.map(|it| it.get("sku.name"));
            let one_group = Fix::review("Use a single placement group")
                .note("This limits the scale set to 100 instances.")
                .set(single, true);
            let message = format!("{pool} uses a Basic load balancer, but the scale set {why}.");
            let finding = Finding::at(pool, message)
                .related(cause, "This needs a Standard load balancer.")
                .help("Use a Standard load balancer.")
                .fix(balancer.upgrading())
                .fix(
                    (cause == single
                        && set.get("sku.capacity").number().is(|count| count <= 100.0).holds())
                    .then_some(one_group),
                );
            sku.into_iter().fold(finding, |it, sku| it.related(sku, "The load balancer is Basic."))
        });
    }
}
