use rustc_hash::FxHashMap;

use super::samples::{balancer, in_pool, joining, lb};
use crate::model::Stack;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "basic-balancer-shared",
    summary: "A Basic load balancer is shared by more than one scale set.",
    explanation: "A Basic load balancer supports only one scale set, even with a separate backend \
        pool for each. If no SKU is set, a load balancer is Basic in a template and before azurerm \
        4.0.",
    errors: &["is using different Availability Set than other Virtual Machines connected to the \
         Load Balancer"],
    sources: &["https://github.com/Azure/vm-scale-sets/issues/11"],
    examples: &[
        Example::fails(Base::Arm, TWO_SETS).beside(balancer!("front", "Basic")),
        Example::fails(
            Base::Linux,
            joining!(
                "count = 2\nname = \"web${count.index}\"\n",
                "load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.front.id]"
            ),
        )
        .beside(lb!("front", "Basic")),
        Example::passes(Base::Arm, TWO_SETS).beside(balancer!("front", "Standard")),
    ],
    ..Rule::error(Check::Stack(check))
};

const TWO_SETS: &str =
    in_pool!(r#""name": "[concat('web', copyIndex())]", "copy": { "name": "sets", "count": 2 },"#);

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let mut first_users = FxHashMap::default();
    for set in stack.scale_sets().filter(|set| set.exists().holds()) {
        for (balancer, pool) in set.balancers() {
            let (first, first_pool) = *first_users.entry(balancer.id).or_insert((set, pool));
            let both_join = pool.is_set() & first_pool.is_set() & (first.resource != set.resource);
            out.when(balancer.is_basic() & both_join, || {
                let other = quoted(first.address);
                let message =
                    format!("{pool} uses a Basic load balancer that {other} already uses.");
                Finding::at(pool, message)
                    .related(first_pool, "The other scale set uses it here.")
                    .help("Use a Standard load balancer, or one for each scale set.")
                    .fix(balancer.upgrading())
                    .yields_on(pool, "basic-balancer-too-small")
            });
        }
    }
}
