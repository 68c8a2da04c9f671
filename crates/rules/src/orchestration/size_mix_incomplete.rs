use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "size-mix-incomplete",
    severity: Severity::Error,
    stage: Stage::Plan,
    summary: "An instance mix requires both the size `Mix` and a SKU profile.",
    explanation: "The profile lists the VM sizes. Ranks are allowed only with the `Prioritized` \
        allocation strategy.",
    errors: &[
        "`sku_profile` must be configured when `sku_name` is set to `Mix`",
        "`sku_profile` can only be configured when `sku_name` is set to `Mix`",
        "`rank` can only be set when `allocation_strategy` is `Prioritized`",
        "either `vm_sizes` or `virtual_machine_size`",
    ],
    sources: &[
        "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/internal/services/compute/orchestrated_virtual_machine_scale_set_resource.go",
    ],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(Base::Orchestrated, r#"sku_name = "Mix""#),
        Example::fails(
            Base::Orchestrated,
            r#"
            sku_profile {
              allocation_strategy = "LowestPrice"
              vm_sizes            = ["Standard_D2s_v5"]
            }"#,
        ),
        Example::passes(Base::Orchestrated, ""),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let (size, profile) = (set.get("sku.name"), set.get("properties.skuProfile"));
    let refused = set.provider_is_witness() & set.is_flexible();
    out.when(size.is("Mix") & !profile.is_set() & refused, || {
        Finding::at(size, format!("{}, which needs {profile}.", size.stated()))
            .help("List the sizes there, or set a single size here.")
    });
    out.when(profile.is_set() & !size.is("Mix") & refused, || {
        Finding::at(profile, format!("{profile} needs the size `Mix`, but {}.", size.stated()))
            .related(size, "The size is set here.")
            .help(format!("Set {size} to `Mix`, or remove the profile."))
            .fix(Fix::review("Use the instance mix").set_here(size, "Mix"))
    });
    let (sizes, strategy) = (profile.get("vmSizes"), profile.get("allocationStrategy"));
    // In the other releases the schema requires the list.
    let is_optional = set.azurerm.map_or(Truth::YES, |tf| tf.release_in(v(4, 75, 0)..v(5, 0, 0)));
    out.when(profile.is_set() & !sizes.is_set() & is_optional & refused, || {
        Finding::at(profile, format!("{profile} lists no sizes.")).help("List one to five sizes.")
    });
    for rank in sizes.items().map(|size| size.get("rank")) {
        out.when(rank.is_set() & !strategy.is("Prioritized") & refused, || {
            Finding::at(
                rank,
                format!("{rank} needs the `Prioritized` strategy, but {}.", strategy.stated()),
            )
            .help("Use that strategy, or remove the ranks.")
            .fix(Fix::review("Use `Prioritized`").set(strategy, "Prioritized"))
        });
    }
}
