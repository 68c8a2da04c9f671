//! Maintenance configurations that schedule the OS upgrades of a scale set.

use crate::rule::row::prelude::*;

macro_rules! arm_configuration {
    () => {
        r#"{ "type": "Microsoft.Maintenance/maintenanceConfigurations", "apiVersion": "2023-04-01",
          "name": "nights", "location": "westeurope", "properties": { "maintenanceScope": "OSImage",
          "maintenanceWindow": { "duration": "05:00", "recurEvery": "Day" } } }"#
    };
}

macro_rules! configuration {
    () => {
        r#"resource "azurerm_maintenance_configuration" "this" {
  name                = "nights"
  resource_group_name = "example"
  location            = "westeurope"
  scope               = "OSImage"

  window {
    start_date_time = "2030-01-01 00:00"
    time_zone       = "UTC"
    duration        = "05:00"
    recur_every     = "Day"
  }
}"#
    };
}

const CONFIGURATION: ResourceType = ResourceType {
    kind: "microsoft.maintenance/maintenanceconfigurations",
    arm: arm_configuration!(),
    terraform: configuration!(),
};

const ASSIGNMENT: ResourceType = ResourceType {
    kind: "microsoft.maintenance/configurationassignments",
    arm: concat!(
        r#"{ "type": "Microsoft.Maintenance/configurationAssignments", "apiVersion": "2023-04-01",
          "name": "nights", "dependsOn": ["example"], "properties": {
          "resourceId": "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]",
          "maintenanceConfigurationId": "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', 'nights')]" } }, "#,
        arm_configuration!()
    ),
    terraform: concat!(
        r#"resource "azurerm_maintenance_assignment_virtual_machine_scale_set" "this" {
  location                     = "westeurope"
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  virtual_machine_scale_set_id = azurerm_linux_virtual_machine_scale_set.this.id
}

"#,
        configuration!()
    ),
};

const FOR_IMAGES: Row =
    resources(&CONFIGURATION).when(&[is("properties.maintenanceScope", "OSImage")]);

pub(super) const RULES: &[Rule] = &[Rule {
    name: "maintenance-window-unusable",
    summary: "A maintenance configuration cannot schedule the OS upgrades of the scale set.",
    explanation: "The `OSImage` scope needs automatic OS upgrades, and a daily or weekly window \
        of at least five hours.",
    sources: &[learn!("virtual-machines/maintenance-configurations")],
    ..Rule::of(&[
        FOR_IMAGES
            .forbids(like("properties.maintenanceWindow.duration", "04:*|03:*|02:*|01:*|00:*"))
            .says("{it is}, but OS upgrades need at least five hours.")
            .help("Use `05:00` or more.")
            .fixes(&[review("Use five hours").set("it", "05:00")])
            .sample(r#""properties.maintenanceWindow.duration": "02:00""#),
        FOR_IMAGES
            .forbids(like("properties.maintenanceWindow.recurEvery", "Month*|*Month*"))
            .says("{it is}, but OS upgrades need a window at least once a week.")
            .help("Repeat it by `Day` or `Week`."),
        resources(&ASSIGNMENT)
            .when(&[is("properties.maintenanceConfigurationId>properties.maintenanceScope", "OSImage")])
            .requires(on("properties.resourceId>properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade"))
            .at("resource")
            .says("This schedules OS upgrades, but the scale set does not have automatic OS upgrades.")
            .help("Turn them on, or remove the assignment.")
            .fixes(&[])
            .examples(&[
                Example::fails(Base::Linux, "").beside(ASSIGNMENT.terraform),
                Example::fails(Base::Arm, "").beside(ASSIGNMENT.arm),
            ]),
    ])
}];
