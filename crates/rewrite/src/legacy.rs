//! What the legacy resource allows and its successors refuse or spell another way.

use vmsslint_api::Target;
use vmsslint_terraform::rewrite::Item;
use vmsslint_terraform::rewrite::expression::{call, literal, operand};

use super::job::Job;
use super::{Outcome, vhd};
use crate::model::Os;

const LINUX: &str = "os_profile_linux_config";
const WINDOWS: &str = "os_profile_windows_config";
const ROLLING: &str = "rolling_upgrade_policy";
const EVICTION: &str = "eviction_policy";

/// Brings the old block into a form whose settings can be carried over one by one.
pub(super) fn prepare(job: &mut Job<'_, '_>, source: &mut Item) -> Outcome {
    let other = if job.subject.os == Some(Os::Windows) { LINUX } else { WINDOWS };
    if source.get(other).is_some() && !job.subject.is_specialized {
        return Err("It has settings for both Linux and Windows, and the new resource is for one \
            of them. Split it in two first."
            .into());
    }
    if other == WINDOWS {
        // Even without this block, passwords are allowed.
        source.enter(&[LINUX]);
    }
    // Every current size is of this tier, and the new resource sends it.
    if let Some(sku) = source.get_mut("sku")
        && sku.value_of("tier") == Some("\"Standard\"")
    {
        sku.take("tier");
        job.ledger.remark("`sku.tier` is left out, as the new resource always sends `Standard`.");
    }
    if source.value_of("automatic_os_upgrade") == Some("false") {
        source.take("automatic_os_upgrade");
        job.ledger.remark("`automatic_os_upgrade` is left out, as it is off by default.");
    }
    if job.target == Target::Uniform {
        let reason = "The new resource refuses automatic OS upgrades in `Manual` mode.";
        job.subject.refuse(|it| (it.upgrades_os && it.is_manual).then_some(reason))?;
    }
    vhd::make_managed(job, source)?;
    priority(job, source);
    rolling_policy(job, source);
    boot_diagnostics(job, source)
}

/// Puts conditions on the new blocks that stand for an attribute of the old one.
pub(super) fn finish(job: &mut Job<'_, '_>, block: &mut Item) {
    let old = &job.subject.block;
    if let Some(policy) = block.get_mut("automatic_os_upgrade_policy")
        && let Some(flag) = old.value_of("automatic_os_upgrade").filter(|it| literal(it).is_none())
    {
        policy.only_if(&call("coalesce", &[flag, "false"]));
    }
    if let Some(id) = block.value_of("source_image_id").map(operand)
        && let Some(reference) = block.get_mut("source_image_reference")
    {
        reference.only_if(&format!("{id} == null"));
    }
    if old.get(LINUX).is_some_and(|linux| linux.repeat.is_some()) && !job.subject.is_specialized {
        let is_flexible = job.target == Target::Flexible;
        let owner =
            block.enter(if is_flexible { &["os_profile", "linux_configuration"] } else { &[] });
        let name = "disable_password_authentication";
        owner.set(name, call("coalesce", &[owner.value_of(name).unwrap_or("null"), "false"]));
    }
}

/// `Low` became `Spot`, which needs an eviction policy, while `Regular` refuses one.
fn priority(job: &mut Job<'_, '_>, source: &mut Item) {
    let priority = source.value_of("priority").unwrap_or("null").to_owned();
    let policy = source.value_of(EVICTION).unwrap_or("\"Deallocate\"").to_owned();
    match literal(&priority) {
        Some(word) if word.eq_ignore_ascii_case("Low") => {
            source.set("priority", "\"Spot\"");
            source.set(EVICTION, policy);
        }
        Some(_) => {
            if source.take(EVICTION).is_some() {
                job.ledger.remark("`eviction_policy` is left out, as it was never sent.");
            }
            return;
        }
        None => {
            // The legacy resource does not mind letter case.
            let is_odd = |word: &str| word != "Low" && word.eq_ignore_ascii_case("Low");
            let values = job.subject.values(&["priority"]);
            let is_low = match values.iter().filter_map(|it| it.as_str()).any(is_odd) {
                true => format!("try({}, \"\") == \"low\"", call("lower", &[&priority])),
                false => format!("{} == \"Low\"", operand(&priority)),
            };
            source.set("priority", format!("{is_low} ? \"Spot\" : \"Regular\""));
            source.set(EVICTION, format!("{is_low} ? {} : null", operand(&policy)));
        }
    }
    job.ledger.remark("A `priority` of `Low` becomes `Spot`, with an `eviction_policy`.");
}

/// The new resource needs the policy in `Rolling` mode, and refuses it in `Manual` mode.
fn rolling_policy(job: &mut Job<'_, '_>, source: &mut Item) {
    let mode = source.value_of("upgrade_policy_mode").unwrap_or("null").to_owned();
    match literal(&mode).map(str::to_ascii_lowercase).as_deref() {
        Some("rolling") => drop(source.enter(&[ROLLING])),
        Some("automatic") => {}
        Some(_) => {
            if source.take(ROLLING).is_some() {
                job.ledger.remark("`rolling_upgrade_policy` is left out, as the mode is `Manual`.");
            }
        }
        None => {
            source.enter(&[ROLLING]).only_if(&format!("{} == \"Rolling\"", operand(&mode)));
            job.ledger.remark("`rolling_upgrade_policy` is written only in `Rolling` mode.");
        }
    }
}

/// The new resource turns boot diagnostics on by having the block.
fn boot_diagnostics(job: &mut Job<'_, '_>, source: &mut Item) -> Outcome {
    const NAME: &str = "boot_diagnostics";
    let Some(block) = source.get_mut(NAME) else { return Ok(()) };
    let Some(enabled) = block.value_of("enabled").map(str::to_owned) else { return Ok(()) };
    match literal(&enabled) {
        Some("true") => return Ok(()),
        Some(_) => drop(source.take(NAME)),
        None if block.repeat.is_some() => {
            return Err("`boot_diagnostics` is `dynamic` and has an `enabled` that varies.".into());
        }
        None => {
            block.set("enabled", "true");
            block.only_if(&call("coalesce", &[&enabled, "true"]));
        }
    }
    job.ledger.remark("`boot_diagnostics` is written only where it is enabled.");
    Ok(())
}
