//! The `azapi_resource` around a request.

use vmsslint_terraform::rewrite::expression::{call, literal};
use vmsslint_terraform::rewrite::{Item, object};

use super::job::Job;
use super::{Outcome, request, settings, state};

const TYPE: &str = "\"Microsoft.Compute/virtualMachineScaleSets@2024-11-01\"";

/// The settings that stay outside `body`, under the names that azurerm has for them.
pub(super) const OUTSIDE_BODY: [&str; 4] = ["name", "location", "tags", "identity"];

pub(super) fn resource(job: &mut Job<'_, '_>) -> Outcome<Item> {
    let source = &job.subject.block;
    if source.get("provider").is_some() {
        return Err("It names an azurerm `provider` configuration, whose subscription and \
            credentials azapi would not share."
            .into());
    }
    let (mut head, mut tail, mut inside) = (Vec::new(), Vec::new(), Vec::new());
    for setting in settings::of(job, source, &[])? {
        match &*setting.item.name {
            "resource_group_name" => {
                let value = Some(state::group_id(job));
                head.push(Item { name: "parent_id".into(), value, ..setting.item });
            }
            "count" | "for_each" => head.insert(0, setting.item),
            name if OUTSIDE_BODY.contains(&name) => head.push(setting.item),
            _ if setting.entry.is_none() => tail.push(setting.item),
            _ => inside.push(setting),
        }
    }
    let mut body = Item::default();
    request::fill(job, inside, &mut body, 0)?;
    add_implied(source, &mut body)?;

    let mut block = Item::block(&["resource", job.kind, &job.label], &[]);
    let is_repeated = head.first().is_some_and(|it| it.name == "count" || it.name == "for_each");
    head.insert(is_repeated.into(), Item::attribute("type", TYPE));
    let body = Item::attribute("body", object(&body.items));
    let apart = |item: Item| Item { above: [vec![String::new()], item.above].concat(), ..item };
    block.items = head.into_iter().chain([body].into_iter().chain(tail).map(apart)).collect();
    job.ledger.remark(
        "azurerm upgrades or reimages the instances after a change to the model. azapi does not.",
    );
    if job.subject.any(|it| it.has_separate_extensions) {
        job.ledger.remark("An update sends `body` alone, which may remove separate extensions.");
    }
    Ok(block)
}

/// Adds the properties that azurerm derives from other settings.
fn add_implied(source: &Item, body: &mut Item) -> Outcome {
    if source.get("edge_zone").is_some() {
        request::put(body, &["extendedLocation", "type"], Item::attribute("", "\"EdgeZone\""))?;
    }
    let path = ["properties", "virtualMachineProfile", "securityProfile", "securityType"];
    security_type(source)?
        .map_or(Ok(()), |kind| request::put(body, &path, Item::attribute("", kind)))
}

fn security_type(source: &Item) -> Outcome<Option<String>> {
    let flags = ["secure_boot_enabled", "vtpm_enabled"].map(|name| source.value_of(name));
    let flags: Vec<_> = flags.into_iter().flatten().filter(|flag| *flag != "false").collect();
    let trusted = match &flags[..] {
        [] => "null".into(),
        flags if flags.contains(&"true") => "\"TrustedLaunch\"".into(),
        flags => {
            let list = format!("[{}]", flags.join(", "));
            format!("{} ? \"TrustedLaunch\" : null", call("anytrue", &[&list]))
        }
    };
    let disk = source.get("os_disk");
    let kind = match disk.and_then(|disk| disk.value_of("security_encryption_type")) {
        None | Some("null") => trusted,
        Some(kind) if literal(kind).is_some() => "\"ConfidentialVM\"".into(),
        Some(_) if disk.is_some_and(|disk| disk.repeat.is_some()) => {
            return Err("A `dynamic` `os_disk` decides its security type.".into());
        }
        Some(kind) => format!("({kind}) != null ? \"ConfidentialVM\" : ({trusted})"),
    };
    Ok((kind != "null").then_some(kind))
}
