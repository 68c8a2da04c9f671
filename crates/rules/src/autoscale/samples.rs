//! Autoscale settings for the examples.

/// A Terraform setting with the body of its profile, and further blocks of its own.
macro_rules! scaling {
    ($profile:expr $(, $more:expr)?) => {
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
      maximum = 10
    }
"#,
            $profile,
            "  }\n",
            $($more,)?
            "}"
        )
    };
}

/// A Terraform rule: when a metric passes a threshold over a window, scale in a direction.
macro_rules! rule {
    ($metric:literal $operator:ident $threshold:literal, $window:ident, $direction:ident) => {
        concat!(
            r#"
    rule {
      metric_trigger {
        metric_name        = ""#,
            $metric,
            r#""
        metric_resource_id = azurerm_linux_virtual_machine_scale_set.this.id
        statistic          = "Average"
        time_aggregation   = "Average"
        time_grain         = "PT1M"
        time_window        = ""#,
            stringify!($window),
            r#""
        operator           = ""#,
            stringify!($operator),
            r#""
        threshold          = "#,
            $threshold,
            r#"
      }

      scale_action {
        direction = ""#,
            stringify!($direction),
            r#""
        type      = "ChangeCount"
        value     = 1
        cooldown  = "PT5M"
      }
    }
"#
        )
    };
}

/// Terraform rules that scale out above one CPU percentage, and in below another.
macro_rules! on_cpu {
    ($out:literal, $in:literal) => {
        concat!(
            $crate::autoscale::samples::rule!("Percentage CPU" GreaterThan $out, PT5M, Increase),
            $crate::autoscale::samples::rule!("Percentage CPU" LessThan $in, PT5M, Decrease),
        )
    };
}

/// A setting in a template, with a profile for each text of further members.
macro_rules! arm_setting {
    ($first:expr $(, $other:expr)*) => {
        concat!(
            r#"{
  "type": "Microsoft.Insights/autoscaleSettings",
  "apiVersion": "2022-10-01",
  "name": "example",
  "location": "westeurope",
  "dependsOn": ["example"],
  "properties": {
    "targetResourceUri": "[resourceId('Microsoft.Compute/virtualMachineScaleSets', 'example')]",
    "profiles": [
      { "capacity": { "minimum": "2", "maximum": "10", "default": "2" }, "rules": [], "#,
            $first,
            $(r#" },
      { "capacity": { "minimum": "2", "maximum": "4", "default": "2" }, "rules": [], "#, $other,)*
            " }\n    ]\n  }\n}"
        )
    };
}

pub(crate) use {arm_setting, on_cpu, rule, scaling};
