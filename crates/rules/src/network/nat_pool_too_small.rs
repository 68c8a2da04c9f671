use super::samples::{IN_NAT_POOL, in_ip, nat_pool};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "nat-pool-too-small",
    summary: "A NAT pool has fewer ports than the scale set has instances.",
    explanation: "Each instance uses one frontend port of the pool, and so does each temporary \
        instance that overprovisioning creates.",
    errors: &["InboundNatPoolFrontendPortRangeSmallerThanRequestedPorts"],
    sources: &["https://github.com/MicrosoftDocs/azure-docs/issues/119323"],
    examples: &[
        Example::fails(Base::Linux, IN_NAT_POOL).beside(nat_pool!(50003)),
        Example::fails(Base::Arm, in_nat_pool!(11)).beside(ARM_POOL),
        Example::passes(Base::Arm, in_nat_pool!(8)).beside(ARM_POOL),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

macro_rules! in_nat_pool {
    ($capacity:literal) => {
        concat!(
            r#""sku.capacity": "#,
            $capacity,
            ",",
            in_ip!(
                r#""loadBalancerInboundNatPools.0.id":
            "[resourceId('Microsoft.Network/loadBalancers/inboundNatPools', 'front', 'ssh')]""#
            )
        )
    };
}
use in_nat_pool;

const ARM_POOL: &str = r#"{
    "type": "Microsoft.Network/loadBalancers", "apiVersion": "2024-05-01", "name": "front",
    "location": "westeurope", "sku": { "name": "Standard" },
    "properties": { "inboundNatPools": [{ "name": "ssh", "properties": { "protocol": "Tcp",
      "frontendPortRangeStart": 50000, "frontendPortRangeEnd": 50009, "backendPort": 22 } }] } }"#;

const HIGHEST_PORT: f64 = 65534.0;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let capacity = set.get("sku.capacity");
    let peak = |count: f64| (count * 1.2).floor();
    for pool in set.nat_pools() {
        let is_short = |(count, ports): (f64, f64)| {
            (set.overprovisions() & Truth::PROBABLY & (peak(count) > ports)) | (count > ports)
        };
        out.when_known(capacity.number().zip(pool.ports()), is_short, |(count, ports)| {
            let [first, last] = pool.port_range();
            let extra = if count > ports { "" } else { ", and overprovisioning adds about 20%" };
            let end = first.number().value().map(|first| first + peak(count));
            let widening = |end| {
                Fix::review(format!("Extend the pool to port {end}"))
                    .note(
                        "These ports must not be used by another pool or rule on the same \
                         frontend.",
                    )
                    .set(last, end)
            };
            let message =
                format!("{}{extra}, but the NAT pool has {ports} ports.", capacity.stated());
            Finding::at(capacity, message)
                .related(last, "The range ends here.")
                .help("Widen the range of frontend ports.")
                .fix(end.filter(|&end| end <= HIGHEST_PORT).map(widening))
        });
    }
}
