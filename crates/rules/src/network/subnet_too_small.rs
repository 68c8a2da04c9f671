use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "subnet-too-small",
    summary: "The subnet has too few addresses for the instances.",
    explanation: "Azure reserves five addresses in each subnet. Overprovisioning temporarily \
        creates about 20% more instances.",
    errors: &["SubnetIsFull", "does not have enough capacity for … IP addresses"],
    sources: &[learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-placement-groups")],
    examples: &[
        Example::fails(Base::Linux, "instances = 30").beside(SUBNET),
        Example::passes(Base::Linux, "instances = 20").beside(SUBNET),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

const SUBNET: &str = r#"
    data "azurerm_subnet" "this" {
      name                 = azurerm_subnet.this.name
      virtual_network_name = "example"
      resource_group_name  = "example"
    }

    resource "azurerm_subnet" "this" {
      name                 = "instances"
      virtual_network_name = "example"
      resource_group_name  = "example"
      address_prefixes     = ["10.0.0.0/27"]
    }"#;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let capacity = set.get("sku.capacity");
    let Some((prefix, room)) = set.room_in_subnets() else { return };
    let peak = capacity
        .number()
        .map(|count| if set.overprovisions().holds() { (count * 1.2).floor() } else { count });
    out.when(peak.is(|peak| peak > room), || {
        let fits_exactly = capacity.number().is(|count| count <= room).holds();
        let extra = if fits_exactly { ", and overprovisioning adds about 20%" } else { "" };
        let plain = Fix::review("Turn overprovisioning off")
            .set(set.get("properties.overprovision"), false);
        let message =
            format!("{}{extra}, but the subnet has room for {room} instances.", capacity.stated());
        Finding::at(capacity, message)
            .related(prefix, "Azure reserves five of these addresses.")
            .help("Use a larger subnet, or fewer instances.")
            .fix(fits_exactly.then_some(plain))
    });
}
