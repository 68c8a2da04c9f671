use super::scaling;
use super::setting::{capacities, driven};
use crate::network::samples::{IN_NAT_POOL, nat_pool};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "autoscale-maximum-out-of-reach",
    stage: Stage::Runtime,
    summary: "Autoscale may ask for more instances than the scale set can have.",
    explanation: "The instance count is limited to 100 in a single placement group, and by the \
        addresses in the subnet and the ports in a NAT pool. The deployment succeeds, but scaling \
        out fails later, under load.",
    sources: &[learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups")],
    examples: &[
        Example::fails(Base::Linux, "").beside(scaling!(200)),
        Example::fails(Base::Linux, IN_NAT_POOL).beside(concat!(
            nat_pool!(50009),
            "\n",
            scaling!(20)
        )),
        Example::passes(Base::Linux, "single_placement_group = false").beside(scaling!(200)),
    ],
    ..Rule::warning(Check::Resource(check))
};

fn check<'a>(setting: Resource<'a>, out: &mut Findings<'a>) {
    let Some((set, is_on)) = driven(setting) else { return };
    let (single, room) = (set.get("properties.singlePlacementGroup"), set.room_in_subnets());
    for maximum in capacities(setting).map(|capacity| capacity.get("maximum")) {
        let lowering = |to: f64| Fix::review(format!("Lower the maximum to {to}")).set(maximum, to);
        let fits_group = room.is_none_or(|(_, room)| room >= 100.0);
        let fails = is_on
            & set.has_one_placement_group()
            & maximum.number().is(|most| most > 100.0)
            & fits_group;
        out.when(fails, || {
            let message = format!(
                "{}, but the scale set uses a single placement group, which allows at \
                 most 100 instances.",
                maximum.stated()
            );
            Finding::at(maximum, message)
                .related(single, "This sets the limit.")
                .help(format!("Set {single} to `false`, or lower the maximum."))
                .fix(Fix::several_placement_groups(&set))
                .fix(lowering(100.0))
        });
        for pool in set.nat_pools() {
            let is_short = |(most, ports): (f64, f64)| is_on & (most > ports);
            out.when_known(maximum.number().zip(pool.ports()), is_short, |(_, ports)| {
                let [_, last] = pool.port_range();
                let message = format!("{}, but the NAT pool has {ports} ports.", maximum.stated());
                Finding::at(maximum, message)
                    .related(last, "The range ends here.")
                    .help("Widen the range of frontend ports, or lower the maximum.")
                    .fix(lowering(ports))
            });
        }
        let Some((prefix, room)) = room else { continue };
        out.when(is_on & maximum.number().is(|most| most > room), || {
            Finding::stating(maximum, format!("but the subnet has room for {room} instances"))
                .related(prefix, "Azure reserves five of these addresses.")
                .help("Use a larger subnet, or lower the maximum.")
                .fix(lowering(room))
        });
    }
}
