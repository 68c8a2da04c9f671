use crate::autoscale::driven;
use crate::image::other_region;
use crate::rule::row::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unfit-for-standby-pool",
    summary: "A standby pool does not fit the scale set that it is attached to.",
    explanation: "The scale set must be Flexible, in the pool's region, and have one fault domain \
        and no other pool. It cannot use an instance mix or automatic zone placement. Together \
        they hold at most 1,000 instances.\n\nSpot instances must all be Spot and be deleted on \
        eviction. Instances with an ephemeral OS disk can only wait running, and running ones \
        distort autoscale's metrics.",
    sources: &[
        learn!("virtual-machine-scale-sets/standby-pools-overview"),
        learn!("virtual-machine-scale-sets/standby-pools-spot-instances"),
        azurerm!(
            "blob/v4.74.0/internal/services/compute/virtual_machine_scale_set_standby_pool_resource.go"
        ),
    ],
    examples: &[
        Example::fails(Base::Arm, "").beside(POOL.arm),
        Example::fails(Base::Orchestrated, "platform_fault_domain_count = 2")
            .beside(POOL.terraform),
        Example::fails(Base::Orchestrated, "priority = \"Spot\"\neviction_policy = \"Deallocate\"")
            .beside(POOL.terraform),
        Example::passes(Base::Orchestrated, "").beside(POOL.terraform),
    ],
    ..Rule::error(
        Check::Resource(check).and(&[
            ELASTICITY
                .always()
                .allows(at_most(".minReadyCapacity", ".maxReadyCapacity"))
                .provider(&["`min_ready_capacity` cannot exceed `max_ready_capacity`"])
                .says("{it is}, but {.maxReadyCapacity is}.")
                .help("The minimum cannot exceed the maximum."),
            ELASTICITY
                .always()
                .allows(between(".maxReadyCapacity", -MANY, 1000.0))
                .says("{it is}, but a pool and its scale set hold at most 1,000.")
                .help("Lower it."),
        ]),
    )
};

const POOL: ResourceType = ResourceType {
    kind: KIND,
    arm: r#"{ "type": "Microsoft.StandbyPool/standbyVirtualMachinePools", "apiVersion": "2025-03-01",
        "name": "standby", "location": "westeurope", "dependsOn": ["example"], "properties": {
          "virtualMachineState": "Deallocated", "elasticityProfile": { "maxReadyCapacity": 5 },
          "attachedVirtualMachineScaleSetId":
            "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]" } }"#,
    terraform: r#"resource "azurerm_virtual_machine_scale_set_standby_pool" "this" {
  name                                  = "example"
  resource_group_name                   = "example"
  location                              = "westeurope"
  virtual_machine_state                 = "Deallocated"
  attached_virtual_machine_scale_set_id = azurerm_orchestrated_virtual_machine_scale_set.this.id

  elasticity_profile {
    min_ready_capacity = 5
    max_ready_capacity = 5
  }
}"#,
};
const ELASTICITY: Scope =
    resources(&POOL).each("properties.elasticityProfile").sample(r#""base": "flexible""#);

const KIND: &str = "microsoft.standbypool/standbyvirtualmachinepools";
const TARGET: &str = "properties.attachedVirtualMachineScaleSetId";

fn check<'a>(pool: Resource<'a>, out: &mut Findings<'a>) {
    let attached = (pool.kind == KIND).then(|| pool.stack.target(pool.get(TARGET))).flatten();
    let Some(set) = &attached.and_then(ScaleSet::new) else { return };
    let (target, state) = (pool.get(TARGET), pool.get("properties.virtualMachineState"));
    out.when(!set.is_flexible() & Truth::PROBABLY, || {
        Finding::at(target, "A standby pool needs a Flexible scale set, and this one is Uniform.")
            .related(set, "This scale set is Uniform.")
            .help("Convert the scale set to Flexible mode, or remove the pool.")
    });

    let (domains, eviction) =
        (set.get("properties.platformFaultDomainCount"), set.vm.get("evictionPolicy"));
    let (mix, priorities) =
        (set.get("properties.skuProfile"), set.get("properties.priorityMixPolicy"));
    let (location, placement) = (set.get("location"), set.get("placement.zonePlacementPolicy"));
    let hibernation = set.get("properties.additionalCapabilities.hibernationEnabled");
    let (hibernates, ephemeral) = (state.is("Hibernated"), set.ephemeral_disk());
    let mut earlier = pool.stack.of_kind(KIND).take_while(|other| *other != pool);
    let rival = earlier.find(|other| pool.stack.target(other.get(TARGET)) == Some(set.resource));
    let conflicts = [
        (
            domains,
            domains.number().is(|it| it > 1.0),
            "with several fault domains",
            Some(New::from(1.0)),
        ),
        (location, other_region(location, pool.get("location")), "in another region", None),
        (mix, mix.is_set(), "with an instance mix", None),
        (placement, placement.is_set(), "with automatic zone placement", None),
        (priorities, priorities.is_set(), "that mixes Spot and regular instances", None),
        (
            eviction,
            set.is_spot() & !eviction.is("Delete"),
            "that deallocates evicted instances",
            Some("Delete".into()),
        ),
        (
            ephemeral,
            ephemeral.is_set() & state.is_set() & !state.is("Running"),
            "with an ephemeral OS disk, unless its instances wait running",
            None,
        ),
        (
            hibernation,
            hibernates & !hibernation.is_true() & set.azurerm.is_none(),
            "that cannot hibernate, if its instances wait hibernated",
            None,
        ),
        (
            rival.map_or(target, |it| it.get(TARGET)),
            rival.map_or(Truth::NO, Resource::exists),
            "that has another pool",
            None,
        ),
    ];
    for (cause, is_met, what, remedy) in conflicts {
        out.when(set.is_flexible() & is_met & Truth::PROBABLY, || {
            Finding::at(target, format!("A standby pool does not support a scale set {what}."))
                .related(cause, "This is the setting.")
                .help("Change the scale set, or remove the pool.")
                .fix(remedy.map(|value| {
                    Fix::review(format!("Change {cause} to suit the pool")).set(cause, value)
                }))
        });
    }

    let settings = pool.stack.of_kind("microsoft.insights/autoscalesettings").filter_map(driven);
    let is_autoscaled =
        Truth::any(settings.map(|(its, is_on)| is_on & (its.resource == set.resource)));
    out.when(set.is_flexible() & is_autoscaled & state.is("Running"), || {
        Finding::at(state, "Autoscale counts the pool's running instances, which are idle.")
            .severity(Severity::Advice)
            .stage(Stage::Runtime)
            .help("Let them wait deallocated.")
    });
}
