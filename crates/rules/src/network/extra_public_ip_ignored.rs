use super::samples::joining;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extra-public-ip-ignored",
    summary: "Only the first `public_ip_address` block of an IP configuration is sent.",
    explanation: "The provider accepts several and drops the rest without an error, so every later \
        plan wants to add them again.",
    sources: &[SHARED_CODE],
    examples: &[
        Example::fails(
            Base::Linux,
            joining!(
                "",
                r#"public_ip_address {
      name = "first"
    }
    public_ip_address {
      name = "second"
    }"#
            ),
        ),
        Example::passes(Base::Linux, ""),
    ],
    ..Rule::warning(Check::Provider(check))
};

fn check<'a>(_: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let interfaces = tf.get("network_interface").items();
    for ip in interfaces.flat_map(|interface| interface.get("ip_configuration").items()) {
        for extra in ip.get("public_ip_address").items().skip(1) {
            out.when(extra.is_set(), || {
                Finding::at(extra, format!("The provider sends only the first {extra} block."))
                    .help("Put each public IP address in its own `ip_configuration`.")
                    .fix(Fix::review("Remove the block").remove(extra))
            });
        }
    }
}
