use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "ipv6-primary",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "The provider refuses IPv6 as the primary IP configuration.",
    explanation: "The provider accepts IPv6 only in a secondary IP configuration, alongside IPv4.",
    errors: &["an IPv6 Primary IP Configuration is unsupported"],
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
                version   = "IPv6"
                subnet_id = data.azurerm_subnet.this.id
              }
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, _: Azurerm<'a>, out: &mut Findings<'a>) {
    for ip in set.ip_configurations() {
        let (version, primary) =
            (ip.get("properties.privateIPAddressVersion"), ip.get("properties.primary"));
        out.when(version.is("IPv6") & primary.is_true(), || {
            Finding::at(
                version,
                format!("{}, but the primary IP configuration must be IPv4.", version.stated()),
            )
            .related(primary, "This makes it the primary one.")
            .help("Make this one IPv4, and add IPv6 as a second configuration.")
            .fix(Fix::review("Use IPv4").set(version, "IPv4"))
        });
    }
}
