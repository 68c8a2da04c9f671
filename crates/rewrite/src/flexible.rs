//! What Flexible orchestration cannot do that Uniform can.

use vmsslint_terraform::rewrite::Item;
use vmsslint_terraform::rewrite::expression::literal;

use super::Outcome;
use super::blocks::find_value;
use super::job::Job;

pub(super) fn prepare(job: &mut Job<'_, '_>, source: &mut Item) -> Outcome {
    job.subject.refuse(|it| it.obstacle)?;
    for name in ["single_placement_group", "overprovision"] {
        if source.take(name).is_some_and(|item| item.value.as_deref() != Some("false")) {
            job.ledger.lose(&[name]);
        }
    }
    source.set("single_placement_group", "false");
    // Uniform's counts are mostly refused, above all together with zones.
    if source.value_of("platform_fault_domain_count").is_some_and(|count| count != "1") {
        source.take("platform_fault_domain_count");
        job.ledger.lose(&["platform_fault_domain_count"]);
    }
    job.ledger.remark(
        "Flexible has no `overprovision`, and `single_placement_group` is off. Its instances need \
         an explicit way out to the internet, such as a NAT gateway, and a load balancer has to \
         be Standard.",
    );
    identity(job, source)
}

pub(super) fn finish(job: &mut Job<'_, '_>, block: &mut Item) {
    // The default version of the network API has no auxiliary settings.
    let is_accelerated = find_value(block, "auxiliary_mode").is_some();
    if is_accelerated && job.definition(&["network_api_version"]).is_some() {
        block.set("network_api_version", "\"2022-11-01\"");
        job.ledger.add(&["network_api_version"]);
    }
}

fn identity(job: &mut Job<'_, '_>, source: &mut Item) -> Outcome {
    let Some(identity) = source.get_mut("identity") else { return Ok(()) };
    let is_own = |text: &str| text.contains("SystemAssigned");
    match identity.value_of("type").and_then(literal) {
        Some(kind) if !is_own(kind) => return Ok(()),
        Some("SystemAssigned") => drop(source.take("identity")),
        Some(_) => identity.set("type", "\"UserAssigned\""),
        None => {
            let reason = "Its identity may be system-assigned, which Flexible does not have. \
                Rewrite it as `azapi`.";
            return job.subject.refuse_values(&["identity", "type"], |kind| {
                kind.as_str().is_none_or(is_own).then(|| reason.into())
            });
        }
    }
    job.ledger.lose(&["identity"]);
    job.ledger.remark("Flexible has no system-assigned identity. User-assigned ones stay.");
    Ok(())
}
