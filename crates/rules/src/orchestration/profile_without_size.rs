use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "profile-without-size",
    severity: Severity::Warning,
    stage: Stage::Create,
    summary: "Without `sku_name`, the orchestrated resource drops its whole VM profile.",
    explanation: "The provider then creates an empty scale set, meant for virtual machines that \
        are attached one by one. It does not send the image, disks, network, extensions or \
        `instances`, and reports no error.",
    errors: &[],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
    ],
    check: Check::Provider(check),
    examples: &[
        Example::fails(Base::Orchestrated, "sku_name = null"),
        Example::passes(Base::Orchestrated, ""),
    ],
};

const DROPPED: [&str; 7] = [
    "os_profile",
    "os_disk",
    "network_interface",
    "source_image_reference",
    "source_image_id",
    "extension",
    "identity",
];

fn check<'a>(_: &ScaleSet<'a>, tf: Azurerm<'a>, out: &mut Findings<'a>) {
    let size = tf.get("sku_name");
    let Some(dropped) = DROPPED.iter().map(|name| tf.get(name)).find(|it| it.is_set().holds())
    else {
        return;
    };
    out.when(
        !size.is_set().unless_by_default()
            & dropped.is_set()
            & tf.is_orchestrated()
            & !tf.get("sku_profile").is_set(),
        || {
            Finding::at(
                dropped,
                format!(
                    "Without {size}, the provider silently drops {dropped} and the rest of the VM \
                     profile."
                ),
            )
            .help(format!("Set {size}, for example to `Standard_D2s_v5`."))
            .fix(
                Fix::review("Use `Standard_D2s_v5`")
                    .note("Instances are then created and billed.")
                    .set(size, "Standard_D2s_v5"),
            )
        },
    );
}
