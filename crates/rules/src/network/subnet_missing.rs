use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "subnet-missing",
    summary: "An IPv4 configuration has no subnet.",
    explanation: "The schema makes the subnet optional because IPv6 configurations do not need \
        one, but every instance needs an address from a subnet.",
    sources: &[LINUX_DOCS],
    examples: &[
        Example::fails_in_both(
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.ipConfigurations.0":
              { "properties.subnet": null }"#,
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for ip in set.ip_configurations().filter(|_| !set.azurerm.is_some_and(Azurerm::is_legacy)) {
        let subnet = ip.get("properties.subnet.id");
        let is_only = ip.parent().map_or(Truth::NO, |list| list.count().is(|count| count == 1));
        let is_needed = ip.get("properties.primary").is_true() | is_only | Truth::PROBABLY;
        let fails = !subnet.is_supplied()
            & !ip.get("properties.privateIPAddressVersion").is("IPv6")
            & is_needed;
        out.when(fails, || {
            let in_input =
                set.stack.of_kind("microsoft.network/virtualnetworks/subnets").take(3).filter_map(
                    |found| {
                        Some(
                            Fix::review(format!("Use {}", quoted(found.address)))
                                .set_here(subnet, found.id_for(set.resource)?),
                        )
                    },
                );
            let asking = Fix::review("Pass the subnet in as an input");
            Finding::at(ip, format!("This IP configuration has no {subnet}."))
                .help("Set the ID of the instances' subnet.")
                .fixes(in_input)
                .fix(asking.ask_for(
                    set.resource,
                    subnet,
                    "instance_subnet_id",
                    "The subnet of the instances.",
                ))
        });
    }
}
