//! One answer for each scale set: the combined effect, its values and its rollout.

use vmsslint_core::{Pace, Update};
use vmsslint_rules::rule::Base;

use crate::updates::{ADDRESS, compared, listed, text};

const ROLLING: &str = r#"
    instances = 11
    upgrade_mode = "Rolling"
    overprovision = false
    custom_data = base64encode("a=1")
    rolling_upgrade_policy {
      max_batch_instance_percent = 20
      pause_time_between_batches = "PT2M"
      maximum_surge_instances_enabled = false
    }"#;

fn update(before: &str, after: &str) -> Update {
    compared(before, after).updates.unwrap().remove(0)
}

fn resized(before: &str) -> Update {
    update(before, &before.replace("D2s_v5", "D4s_v5"))
}

fn autoscale(maximum: u32) -> String {
    format!(
        "resource \"azurerm_monitor_autoscale_setting\" \"a\" {{\n target_resource_id = {ADDRESS}.id\n \
         profile {{\n capacity {{\n minimum = 2\n maximum = {maximum}\n }}\n }}\n}}\n"
    )
}

#[test]
fn a_rollout_follows_the_mode_and_the_policy() {
    let rolling = text(Base::Linux, ROLLING);
    let pinned = |mode| rolling.replace("Rolling", mode).replace("latest", "22.04.202410020");
    for (before, pace, words) in [
        (
            rolling.clone(),
            Pace::InBatches,
            "6 batches of up to 2, at least 9 in service, 10 minutes of pauses",
        ),
        (
            rolling.replace("_enabled = false", "_enabled = true"),
            Pace::Surge,
            "6 batches of up to 2, at least 11 in service, 10 minutes of pauses",
        ),
        (pinned("Manual"), Pace::OneAtATime, "one at a time, at least 10 in service"),
        (
            pinned("Automatic"),
            Pace::AllAtOnce,
            "possibly all at once, none is sure to stay in service",
        ),
    ] {
        let rollout = resized(&before).rollout.unwrap();
        assert_eq!(
            (rollout.pace, rollout.sentences()),
            (pace, vec![format!("With 11 instances: {words}.")])
        );
    }
    assert_eq!(update(&rolling, &rolling.replace("= 11", "= 12")).rollout, None);
}

#[test]
fn autoscale_gives_a_range_and_an_agent_pool_loses_jobs() {
    let tagged = "tags = { __AzureDevOpsElasticPool = \"a\" }\noverprovision";
    let before = text(Base::Linux, ROLLING).replace("overprovision", tagged) + &autoscale(30);
    let rollout = resized(&before).rollout.unwrap();
    let numbers =
        rollout.batches.iter().map(|it| [it.instances, it.count, it.size, it.paused_seconds]);
    assert_eq!(numbers.collect::<Vec<_>>(), [[2, 2, 1, 120], [30, 5, 6, 480]]);
    assert!(rollout.loses_jobs);
}

#[test]
fn a_sensitive_count_is_not_given_away() {
    let before = text(Base::Linux, ROLLING).replace("= 11\n", "= sensitive(11)\n");
    assert_eq!(resized(&before).rollout.unwrap().batches.len(), 0);
}

#[test]
fn a_lower_autoscale_maximum_deletes_instances() {
    let side = |maximum| text(Base::Linux, "") + &autoscale(maximum);
    assert_eq!(listed(&compared(&side(30), &side(3))), ["capacity.maximum DeletesInstances"]);
    assert_eq!(listed(&compared(&side(3), &side(30))), ["capacity.maximum InPlace"]);
}

#[test]
fn a_reimage_brings_new_custom_data_along() {
    let before = text(Base::Linux, ROLLING);
    let data = before.replace("a=1", "a=2");
    assert!(update(&before, &data).summary.ends_with("run `az vmss reimage`."));
    let report = compared(&before, &data.replace("latest", "22.04.202410020"));
    assert_eq!(listed(&report), ["source_image_reference.version Reimages", "custom_data InPlace"]);
    assert!(!format!("{:?}", report.findings).contains("az vmss reimage"));
}

#[test]
fn a_new_gallery_version_reaches_running_instances_only_with_os_upgrades() {
    let side = |version: &str, upgrades: &str| {
        let lines = "source_image_reference = null\nsource_image_id = azurerm_shared_image.a.id\n\
            automatic_os_upgrade_policy {\n  enable_automatic_os_upgrade = UPGRADES\n}";
        text(Base::Linux, lines).replace("UPGRADES", upgrades)
            + "resource \"azurerm_shared_image\" \"a\" {\n name = \"a\"\n gallery_name = \"g\"\n}\n\
               resource \"azurerm_shared_image_version\" \"a\" {\n image_name = \"a\"\n \
               gallery_name = \"g\"\n name = \""
            + version
            + "\"\n}\n"
    };
    let effects = |new, upgrades| listed(&compared(&side("1.9.0", upgrades), &side(new, upgrades)));
    assert_eq!(effects("1.10.0", "true"), ["source_image_id (newest version) Reimages"]);
    assert_eq!(effects("1.10.0", "false"), ["source_image_id (newest version) NewInstancesOnly"]);
    assert_eq!(effects("1.9.0", "true"), [""; 0]);
}

#[test]
fn a_change_shows_the_tags_and_the_argument_that_differ() {
    let lines = "tags = { team = \"web\", tier = \"gold\" }\nsource_image_reference = null\n\
        source_image_id = data.azurerm_image.a.id";
    let before =
        text(Base::Linux, lines) + "data \"azurerm_image\" \"a\" {\n name = \"app-1\"\n}\n";
    let changes = update(&before, &before.replace("app-1", "app-2").replace("gold", "tin")).changes;
    let note = "In `data.azurerm_image.a`, `name` changes from `app-1` to `app-2`.";
    assert_eq!(changes[0].note.as_deref(), Some(note));
    assert_eq!(
        [&changes[1].from, &changes[1].to].map(|it| it.as_deref().unwrap()),
        ["tier = gold", "tier = tin"]
    );
}
