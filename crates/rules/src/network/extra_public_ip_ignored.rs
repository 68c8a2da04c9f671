use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "extra-public-ip-ignored",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Only the first `public_ip_address` block of an IP configuration is sent.",
    explanation: "The provider accepts several and drops the rest without an error, so every \
        later plan wants to add them again.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/virtual_machine_scale_set.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            network_interface {
              name    = "nic"
              primary = true

              ip_configuration {
                name      = "ip"
                primary   = true
                subnet_id = data.azurerm_subnet.this.id

                public_ip_address {
                  name = "first"
                }
                public_ip_address {
                  name = "second"
                }
              }
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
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
