//! What a plan does and does not show.

use serde_json::{Value, json};
use vmsslint_core::analyze;

use crate::support::{paste, verdicts};

/// A plan that creates an orchestrated scale set, as Terraform writes it when `extension` is either
/// left out or `dynamic` over an unknown.
fn creating(settings: Value) -> Value {
    let kind = "azurerm_orchestrated_virtual_machine_scale_set";
    let address = format!("{kind}.this");
    let mut after = json!({"name": "web", "sku_name": "Standard_D2s_v5"});
    after.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    let names = after.as_object().unwrap().keys();
    let expressions: Value = names.map(|name| (name.clone(), json!({}))).collect();
    json!({
        "format_version": "1.2",
        "resource_changes": [{"address": address, "type": kind, "name": "this", "change": {
            "actions": ["create"],
            "after": after,
            "after_unknown": {"extension": true},
            "after_sensitive": {"extension": []},
        }}],
        "configuration": {"root_module": {"resources": [
            {"address": address, "expressions": expressions},
        ]}},
    })
}

/// The severity of one rule's error or warning.
fn severity(plan: &Value, rule: &str) -> Option<String> {
    let verdicts = verdicts(&paste(&plan.to_string()));
    verdicts.iter().find_map(|it| Some(it.strip_suffix(rule)?.trim().to_owned()))
}

#[test]
fn an_extension_that_a_plan_may_hide_causes_no_error() {
    let linux = json!([{"linux_configuration": [{"patch_mode": "AutomaticByPlatform"}]}]);
    for (settings, rule, if_hidden) in [
        (json!({"upgrade_mode": "Rolling"}), "rolling-without-health-signal", Some("warning")),
        (
            json!({"automatic_instance_repair": [{"enabled": true}]}),
            "repairs-without-health-signal",
            Some("warning"),
        ),
        (json!({"os_profile": linux}), "patch-mode-unmet", None),
    ] {
        let mut plan = creating(settings);
        assert_eq!(severity(&plan, rule).as_deref(), if_hidden, "{rule}");
        let change = &mut plan["resource_changes"][0]["change"];
        (change["after"]["extension"], change["after_unknown"]) = (json!([]), json!({}));
        assert_eq!(severity(&plan, rule).as_deref(), Some("error"), "{rule}");
    }
}

#[test]
fn a_plan_is_one_wherever_its_format_version_stands() {
    let plan = creating(json!({})).to_string();
    let late = format!(r#"{{"checks": "{}", {}"#, "x".repeat(10_000), &plan[1..]);
    assert_eq!(analyze(&paste(&late)).scale_sets.len(), 1);
}
