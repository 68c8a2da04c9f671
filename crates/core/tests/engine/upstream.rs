//! Changes that reach a scale set although its own text stays the same.

use vmsslint_core::Report;
use vmsslint_rules::rule::{Base, Example};

use crate::updates::{ADDRESS, compared, listed, text};

/// The report on a text in which `@` goes from one value to another.
fn edited(text: &str, old: &str, new: &str) -> Report {
    compared(&text.replace('@', old), &text.replace('@', new))
}

fn block(header: &str, lines: &str) -> String {
    let (kind, labels) = header.split_once(' ').unwrap();
    format!("{kind} \"{labels}\" \"a\" {{\n{}\n}}\n", lines.replace("; ", "\n"))
}

#[test]
fn a_result_may_change_with_the_arguments_that_decide_it() {
    const PASSWORD: &str = "admin_password = random_password.a.result";
    const ENDPOINT: &str =
        r#"custom_data = base64encode("at ${azurerm_storage_account.a.primary_blob_endpoint}")"#;
    const IMAGE: &str = "source_image_reference = null\nsource_image_id = data.azurerm_image.a.id";
    for (own, header, lines, expected) in [
        (PASSWORD, "resource random_password", "length = 1@", &["admin_password Replaces?"][..]),
        (
            PASSWORD,
            "resource random_password",
            "length = 1@; lifecycle {; ignore_changes = [length]; }",
            &[],
        ),
        (PASSWORD, "resource random_password", "length = 16; depends_on = [a.b@]", &[]),
        (
            "admin_password = data.azurerm_key_vault_secret.a.value",
            "data azurerm_key_vault_secret",
            r#"name = "a@""#,
            &["admin_password Replaces?"],
        ),
        (
            ENDPOINT,
            "resource azurerm_storage_account",
            r#"name = "a@""#,
            &["custom_data Reimages?"],
        ),
        (ENDPOINT, "resource azurerm_storage_account", r#"name = "a"; tags = { a = @ }"#, &[]),
        (IMAGE, "data azurerm_image", r#"name_regex = "a@""#, &["source_image_id Reimages?"]),
        (
            IMAGE,
            "data azurerm_image",
            r#"name = "a"; resource_group_name = "a@""#,
            &["source_image_id Reimages"],
        ),
    ] {
        let both = text(Base::Linux, own) + &block(header, lines);
        assert_eq!(listed(&edited(&both, "1", "2")), expected, "{lines}");
        assert_eq!(listed(&edited(&both, "1", "1")), [""; 0], "{lines}");
    }
    let both = text(Base::Linux, PASSWORD) + &block("resource random_password", "length = 1@");
    let note = edited(&both, "6", "8").updates.unwrap().remove(0).changes.remove(0).note;
    assert_eq!(note.unwrap(), "In `random_password.a`, `length` changes.");
}

#[test]
fn a_trigger_replaces_the_instances_that_name_it() {
    let own = "count = 2\nlifecycle {\n  replace_triggered_by = [terraform_data.a[count.index]]\n}";
    let both = text(Base::Linux, own)
        + &block("resource terraform_data", "count = 2; input = [0, @][count.index]");
    let updates = edited(&both, "1", "2").updates.unwrap();
    let summaries: Vec<_> = updates.iter().map(|it| &*it.summary).collect();
    let replaced = "The change to `lifecycle.replace_triggered_by` replaces the scale set, with all its instances.";
    assert_eq!(summaries, ["Nothing changes.", replaced]);
}

#[test]
fn the_time_is_another_at_each_deployment() {
    for (base, lines, expected) in [
        (Base::Linux, "custom_data = base64encode(timestamp())", "custom_data Reimages?"),
        (Base::Arm, r#""tags.at": "[utcNow()]""#, "tags InPlace?"),
    ] {
        assert_eq!(listed(&edited(&text(base, lines), "", "")), [expected]);
    }
}

#[test]
fn an_id_in_another_resource_group_is_another() {
    let lines = r#"identity {
          type = "UserAssigned"
          identity_ids = ["/subscriptions/1/resourceGroups/@/providers/Microsoft.ManagedIdentity/userAssignedIdentities/a"]
        }"#;
    let both = text(Base::Linux, lines);
    assert_eq!(listed(&edited(&both, "a", "b")), ["identity.identity_ids InPlace"]);
    assert_eq!(listed(&edited(&both, "a", "A")), [""; 0]);
}

#[test]
fn an_id_that_is_partly_known_shows_its_end() {
    let lines = r#""properties.proximityPlacementGroup.id": "[resourceId('Microsoft.Compute/proximityPlacementGroups', '@')]""#;
    let change =
        edited(&text(Base::Arm, lines), "a", "b").updates.unwrap().remove(0).changes.remove(0);
    assert_eq!(change.to.unwrap(), "…/Microsoft.Compute/proximityPlacementGroups/b");
}

#[test]
fn a_template_that_may_give_another_name_may_create_a_second_scale_set() {
    let both = text(Base::Arm, r#""name": "[uniqueString('@')]""#);
    let summary = |new| edited(&both, "a", new).updates.unwrap().remove(0).summary;
    assert!(summary("b").starts_with("`name` may change, and such a change creates a second"));
    assert_eq!(summary("a"), "Nothing changes.");
}

#[test]
fn an_extension_that_is_deployed_twice_is_not_new() {
    let twice = Example::passes(Base::Arm, "").beside(
        r#"{ "type": "Microsoft.Compute/virtualMachineScaleSets/extensions", "name": "example/a",
          "copy": { "name": "twice", "count": 2 }, "properties": { "forceUpdateTag": "@" } }"#,
    );
    let both = twice.info().files.remove(0).text;
    assert_eq!(listed(&edited(&both, "1", "1")), [""; 0]);
    assert_eq!(listed(&edited(&both, "1", "2"))[0], "example/a NewInstancesOnly");
}

#[test]
fn each_autoscale_profile_is_compared_by_itself() {
    let set = text(Base::Linux, "");
    let scaled = |profiles: &[(&str, &str, &str)]| {
        let profile = |(name, least, most): &(&str, &str, &str)| {
            format!(
                "; profile {{; name = \"{name}\"; capacity {{; minimum = {least}; maximum = {most}; }}; }}"
            )
        };
        let lines = format!("target_resource_id = {ADDRESS}.id")
            + &profiles.iter().map(profile).collect::<String>();
        set.clone() + &block("resource azurerm_monitor_autoscale_setting", &lines)
    };
    let before = scaled(&[("day", "2", "30"), ("night", "var.least", "30")]);
    for (after, expected) in [
        (
            scaled(&[("day", "2", "30"), ("night", "var.least", "3")]),
            "capacity.maximum DeletesInstances",
        ),
        (
            scaled(&[("day", "2", "var.most"), ("night", "var.least", "30")]),
            "capacity.maximum DeletesInstances?",
        ),
        (scaled(&[("day", "4", "30"), ("night", "var.least", "30")]), "capacity.minimum InPlace"),
        (set.clone(), "azurerm_monitor_autoscale_setting.a InPlace"),
    ] {
        assert_eq!(listed(&compared(&before, &after)), [expected]);
    }
}
