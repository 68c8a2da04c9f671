use crate::advice::PSRULE;
use crate::network::samples::in_ip;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "public-ip-on-instances",
    severity: Severity::Advice,
    stage: Stage::Runtime,
    summary: "Every instance has a public IP address.",
    explanation: "Each public address is an entry point that must be secured. Use a load balancer \
        for inbound traffic, a NAT gateway for outbound traffic, and Azure Bastion for admin \
        access.",
    errors: &[],
    sources: &[PSRULE],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Arm, in_ip!(r#""publicIPAddressConfiguration": { "name": "ip" }"#)),
        Example::passes(Base::Arm, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for ip in set.ip_configurations() {
        let address = ip.get("properties.publicIPAddressConfiguration");
        out.when(address.is_set(), || {
            let fix = Fix::review("Remove the public addresses")
                .note("The instances may then need a NAT gateway to reach the internet.")
                .remove(address);
            Finding::at(address, format!("{address} exposes each instance to the internet."))
                .help("Use a load balancer and a NAT gateway instead.")
                .fix(fix)
        });
    }
}
