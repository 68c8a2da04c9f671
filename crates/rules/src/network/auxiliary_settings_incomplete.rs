use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "auxiliary-settings-incomplete",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "A network interface's auxiliary mode and auxiliary SKU must be set together.",
    explanation: "On the orchestrated resource they also need `network_api_version` \
        2022-11-01, which is not the default.",
    errors: &[
        "when `auxiliary_mode` is set, `auxiliary_sku` must also be set",
        "when `auxiliary_sku` is set, `auxiliary_mode` must also be set",
        "can be set only when `network_api_version` is later than",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            network_interface {
              name           = "nic"
              primary        = true
              auxiliary_mode = "AcceleratedConnections"

              ip_configuration {
                name      = "ip"
                primary   = true
                subnet_id = data.azurerm_subnet.this.id
              }
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let api_version = set.vm.get("networkProfile.networkApiVersion");
    for interface in tf.get("network_interface").items() {
        let (mode, sku) = (interface.get("auxiliary_mode"), interface.get("auxiliary_sku"));
        for (given, lacking, usual) in [(mode, sku, "A1"), (sku, mode, "AcceleratedConnections")] {
            out.when(given.is_set() & !lacking.is_set(), || {
                Finding::at(given, format!("{given} needs {lacking} as well."))
                    .help("Set both or neither.")
                    .fix(Fix::review("Remove it").remove(given))
                    .fix(
                        Fix::review(format!("Add `{usual}`"))
                            .note("Accelerated connections are billed.")
                            .set(lacking, usual),
                    )
            });
        }
        out.when(mode.is_set() & sku.is_set() & api_version.is("2020-11-01"), || {
            Finding::at(
                mode,
                format!("{mode} needs a newer network API version, but {}.", api_version.stated()),
            )
            .help(format!("Set {api_version} to `2022-11-01`."))
            .fix(Fix::safe("Use network API 2022-11-01").set(api_version, "2022-11-01"))
        });
    }
}
