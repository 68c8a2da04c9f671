//! Autoscale settings for the examples.

use crate::rule::row::ResourceType;

/// A Terraform setting with its maximum, or with further blocks for its profile and for itself.
macro_rules! scaling {
    ($most:literal) => {
        $crate::autoscale::scaling!($most, "", "")
    };
    ($profile:expr, $more:expr) => {
        $crate::autoscale::scaling!(10, $profile, $more)
    };
    ($most:literal, $profile:expr, $more:expr) => {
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
      minimum = 2
      maximum = "#,
            $most,
            "\n    }\n",
            $profile,
            "  }\n",
            $more,
            "}"
        )
    };
}

/// The same setting in a template, with the rules of its profile.
macro_rules! in_template {
    ($($rule:expr),*) => {
        concat!(
            r#"{ "type": "Microsoft.Insights/autoscaleSettings", "apiVersion": "2022-10-01",
            "name": "example", "location": "westeurope", "dependsOn": ["example"], "properties": {
              "enabled": true, "targetResourceUri":
                "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]",
              "profiles": [{ "name": "always",
                "capacity": { "minimum": "2", "maximum": "10", "default": "2" }, "rules": ["#,
            $($rule,)*
            "] }] } }"
        )
    };
}

/// A rule on the use of the CPU, in either format.
macro_rules! on_cpu {
    (terraform, $operator:literal, $threshold:literal, $direction:literal) => {
        concat!(
            r#"
    rule {
      metric_trigger {
        metric_name        = "Percentage CPU"
        metric_resource_id = azurerm_linux_virtual_machine_scale_set.this.id
        statistic          = "Average"
        time_aggregation   = "Average"
        time_grain         = "PT1M"
        time_window        = "PT5M"
        operator           = ""#,
            $operator,
            r#""
        threshold          = "#,
            $threshold,
            r#"
      }

      scale_action {
        direction = ""#,
            $direction,
            r#""
        type      = "ChangeCount"
        value     = 1
        cooldown  = "PT5M"
      }
    }
"#
        )
    };
    (arm, $operator:literal, $threshold:literal, $direction:literal) => {
        concat!(
            r#"{ "metricTrigger": { "metricName": "Percentage CPU", "metricResourceUri":
                "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]",
              "statistic": "Average", "timeAggregation": "Average", "timeGrain": "PT1M",
              "timeWindow": "PT5M", "operator": ""#,
            $operator,
            r#"", "threshold": "#,
            $threshold,
            r#" }, "scaleAction": { "direction": ""#,
            $direction,
            r#"", "type": "ChangeCount", "value": "1", "cooldown": "PT5M" } }"#
        )
    };
}

/// Members for the trigger of one of its rules.
macro_rules! trigger {
    ($rule:literal, $members:literal) => {
        concat!(r#""properties.profiles.0.rules."#, $rule, r#".metricTrigger": {"#, $members, "}")
    };
}

pub(crate) use {scaling, trigger};

/// One profile without rules.
pub(super) const SETTING: ResourceType =
    ResourceType { kind: super::setting::KIND, arm: in_template!(), terraform: scaling!(10) };

/// Its first rule scales out, and its second in.
pub(super) const WITH_RULES: ResourceType = ResourceType {
    arm: in_template!(
        on_cpu!(arm, "GreaterThan", 70, "Increase"),
        ",",
        on_cpu!(arm, "LessThan", 30, "Decrease")
    ),
    terraform: scaling!(
        concat!(
            on_cpu!(terraform, "GreaterThan", 70, "Increase"),
            on_cpu!(terraform, "LessThan", 30, "Decrease")
        ),
        ""
    ),
    ..SETTING
};
