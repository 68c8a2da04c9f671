use crate::rule::prelude::*;

const KIND: &str = "microsoft.insights/autoscalesettings";

/// The scale set that a resource drives, if it is an autoscale setting, and whether it is on.
pub(crate) fn driven(setting: Resource<'_>) -> Option<(ScaleSet<'_>, Truth<'_>)> {
    (setting.kind == KIND).then_some(())?;
    let set = ScaleSet::new(setting.stack.target(setting.get("properties.targetResourceUri"))?)?;
    Some((set, !setting.get("properties.enabled").is_false()))
}

/// The `capacity` of each profile of an autoscale setting.
pub(super) fn capacities(setting: Resource<'_>) -> impl Iterator<Item = Field<'_>> {
    let profiles = (setting.kind == KIND).then(|| setting.get("properties.profiles").items());
    profiles.into_iter().flatten().map(|profile| profile.get("capacity"))
}

/// An autoscale setting for the examples, with its least and most instances.
macro_rules! autoscale {
    ($minimum:literal, $maximum:literal) => {
        concat!(
            r#"
            resource "azurerm_monitor_autoscale_setting" "this" {
              name                = "example"
              resource_group_name = "example"
              location            = "westeurope"
              target_resource_id  = azurerm_linux_virtual_machine_scale_set.this.id

              profile {
                name = "always"

                capacity {
                  default = 2
                  minimum = "#,
            $minimum,
            "
                  maximum = ",
            $maximum,
            "
                }
              }
            }"
        )
    };
}

pub(crate) use autoscale;
