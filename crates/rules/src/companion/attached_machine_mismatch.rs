use super::zones_within;
use crate::image::other_region;
use crate::model::is_specialty;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "attached-machine-mismatch",
    summary: "A virtual machine cannot join the scale set that it names.",
    explanation: "The scale set must be Flexible, without a single placement group. The machine \
        must be in its resource group and region, and in one of its zones if it has any. The \
        machine cannot be in an availability set. With automatic zone placement, only a machine \
        that already exists can join.",
    errors: &[
        "referenced Virtual Machine Scale Set … does not have orchestration mode set to 'Flexible'",
        "The Virtual Machine Scale Set … referenced by the Virtual Machine does not exist",
        "VmssDoesNotSupportAttaching",
        "belongs to an Availability Set and attaching to a Virtual Machine Scale Set is not \
         supported",
    ],
    sources: &[learn!("virtual-machine-scale-sets/virtual-machine-scale-sets-attach-detach-vm")],
    examples: &[
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_linux_virtual_machine" "this" {
              name                         = "member"
              resource_group_name          = "example"
              location                     = "westeurope"
              virtual_machine_scale_set_id = azurerm_linux_virtual_machine_scale_set.this.id
            }"#,
        ),
        Example::fails(Base::Arm, "").beside(MACHINE),
        Example::fails(Base::ArmFlexible, r#""zones": ["1", "2"]"#).beside(MACHINE),
        Example::fails(
            Base::ArmFlexible,
            r#""apiVersion": "2026-03-01", "placement.zonePlacementPolicy": "Auto""#,
        )
        .beside(MACHINE),
        Example::fails(Base::Orchestrated, "platform_fault_domain_count = 2").beside(
            r#"
            resource "azurerm_linux_virtual_machine" "this" {
              name                         = "member"
              resource_group_name          = "example"
              location                     = "westeurope"
              size                         = "Standard_L8s_v3"
              virtual_machine_scale_set_id = azurerm_orchestrated_virtual_machine_scale_set.this.id
            }"#,
        ),
        Example::passes(Base::ArmFlexible, r#""zones": ["2", "3"]"#).beside(MACHINE),
    ],
    ..Rule::error(Check::Resource(check))
};

const MACHINE: &str = r#"
    {
      "type": "Microsoft.Compute/virtualMachines",
      "apiVersion": "2024-07-01",
      "name": "member",
      "location": "westeurope",
      "zones": ["3"],
      "dependsOn": ["example"],
      "properties": {
        "virtualMachineScaleSet": {
          "id": "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]"
        }
      }
    }"#;

fn check<'a>(machine: Resource<'a>, out: &mut Findings<'a>) {
    if machine.kind != "microsoft.compute/virtualmachines" {
        return;
    }
    let id = machine.get("properties.virtualMachineScaleSet.id");
    let Some(set) = machine.stack.target(id).and_then(ScaleSet::new) else { return };
    if set.is_data {
        return;
    }
    out.when(id.is_set() & set.is_uniform(), || {
        let message =
            "A virtual machine can only join a Flexible scale set, and this one is Uniform.";
        Finding::at(id, message)
            .related(&set, "This scale set is Uniform.")
            .help("Convert the scale set to Flexible mode, or create the machine on its own.")
    });

    let (own_zones, zones) = (machine.get("zones"), set.get("zones"));
    let (single, domains) = (
        set.get("properties.singlePlacementGroup"),
        set.get("properties.platformFaultDomainCount"),
    );
    let (domain, grouping) =
        (machine.get("properties.platformFaultDomain"), machine.get("properties.availabilitySet"));
    let (location, placement) = (set.get("location"), set.get("placement.zonePlacementPolicy"));
    let [own_group, group] =
        [machine, set.resource].map(|it| Some(it.azurerm?.get("resource_group_name")));
    let is_apart =
        own_group.zip(group).map_or(Truth::NO, |(a, b)| a.is_set() & b.is_set() & !a.equals(b));
    let size = machine.get("properties.hardwareProfile.vmSize");
    let (is_special, has_special) = (is_specialty(size), set.has_specialty_size());
    let is_unlike = size.is_set()
        & set.get("sku.name").is_set()
        & ((is_special & !has_special) | (!is_special & has_special));
    let conflicts = [
        (
            placement,
            placement.is("Auto"),
            "must exist before it joins a scale set with automatic zone placement",
        ),
        (
            domains,
            domains.number().is(|it| it > 1.0) & is_unlike,
            "mixes specialty and general sizes, which needs a fault domain count of 1",
        ),
        (
            zones,
            !placement.is_set() & !zones_within(own_zones, zones),
            "is in a zone that the scale set does not span",
        ),
        (
            zones,
            zones.is_set() & !own_zones.is_set() & zones.count().is(|it| it > 1),
            "needs one of the scale set's zones",
        ),
        (
            location,
            other_region(location, machine.get("location")),
            "is in another region than the scale set",
        ),
        (group.unwrap_or(id), is_apart, "is in another resource group than the scale set"),
        (
            single,
            single.is_true() & !set.has_specialty_size(),
            "cannot join a scale set with a single placement group",
        ),
        (
            domains,
            domain.number().zip(domains.number()).is(|(a, b)| a >= b),
            "is in a fault domain that the scale set does not have; they count from 0",
        ),
        (grouping, grouping.is_set(), "cannot be in both an availability set and a scale set"),
    ];
    for (cause, is_met, what) in conflicts {
        out.when(id.is_set() & set.is_flexible() & is_met & Truth::PROBABLY, || {
            Finding::at(id, format!("This virtual machine {what}."))
                .related(cause, "This is the setting.")
                .help("Make the machine and the scale set agree.")
        });
    }
}
