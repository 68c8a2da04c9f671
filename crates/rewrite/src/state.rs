//! The blocks or commands that hand the live scale set to the new resource.

use vmsslint_api::{File, Target};
use vmsslint_terraform::rewrite::expression::{
    from_template, interpolated, literal, string_inside, tuple_items,
};
use vmsslint_terraform::rewrite::{Item, printed, substituted, traversals};

use super::instance::listed;
use super::job::Job;
use crate::provider::v;

const CLIENT: &str = "azurerm_client_config";

/// Gives whether the user has to do it with commands.
pub(super) fn hand_over(job: &mut Job<'_, '_>, block: &mut Item) -> bool {
    let instances = &job.subject.instances;
    let (lost, kept): (Vec<_>, Vec<_>) =
        instances.iter().partition(|it| it.needs_creating(job.target).is_some());
    if let Some(reason) = lost.first().and_then(|it| it.needs_creating(job.target)) {
        if kept.is_empty() {
            job.ledger.handover = format!(
                "It has to be created anew, because {reason}. Destroy the old one first, or give \
                 the new one another name."
            );
            return false;
        }
        for reason in lost.iter().filter_map(|it| it.needs_creating(job.target)) {
            let those = lost.iter().filter(|it| it.needs_creating(job.target) == Some(reason));
            let names = listed(those.map(|it| &it.name));
            job.ledger.remark(format!("Replaced, because {reason}: {names}."));
        }
    }
    let blocks = if job.target == Target::Azapi { moved(job) } else { imported(job, block) };
    job.ledger.handover = match blocks {
        Ok(sentence) => sentence.into(),
        Err(reason) => format!(
            "No block hands the live scale set over, because {reason}. Before you apply, run \
             `terraform state rm` on each instance of `{}`, and `terraform import` on `{}`.",
            job.subject.address(),
            job.address()
        ),
    };
    blocks.is_err()
}

/// A file beside `file` that tells the preview of a handover by commands.
pub fn handed_over(file: &str, from: &str, to: &str) -> File {
    let block = Item::block(&["moved"], &[("from", from), ("to", to)]);
    File::new(format!("{file}.handover.tf"), printed(&[block]))
}

/// The block by which Terraform forgets a resource, and leaves it in Azure.
pub(super) fn removed(address: &str) -> Item {
    let mut removed = Item::block(&["removed"], &[("from", address)]);
    removed.enter(&["lifecycle"]).set("destroy", "false");
    removed
}

/// What the blocks that were added do, or why there can be none.
type Blocks = Result<&'static str, &'static str>;

/// An expression for the ID of the resource group.
pub(super) fn group_id(job: &mut Job<'_, '_>) -> String {
    let name = job.subject.block.value_of("resource_group_name").unwrap_or("null");
    let name = string_inside(name).map_or_else(|| name.to_owned(), from_template);
    let is_reference = traversals(&name)
        .first()
        .and_then(|segments| segments.last())
        .is_some_and(|last| last.indices.end == name.len());
    if is_reference
        && name.trim_start_matches("data.").starts_with("azurerm_resource_group.")
        && let Some(group) = name.strip_suffix(".name")
    {
        return format!("{group}.id");
    }
    let label = job.subject.module.free_label(&format!("data.{CLIENT}"), job.subject.label);
    let mut client = Item::block(&["data", CLIENT, &label], &[]);
    client.items.extend(job.subject.block.get("provider").cloned());
    job.beside.push(client);
    let subscription = format!("data.{CLIENT}.{label}.subscription_id");
    format!("\"/subscriptions/${{{subscription}}}/resourceGroups/{}\"", interpolated(&name))
}

fn moved(job: &mut Job<'_, '_>) -> Blocks {
    if !job.subject.module.allows_terraform(v(1, 8, 0)..) {
        return Err("`required_version` rules out Terraform 1.8");
    }
    let addresses = [("from", &*job.subject.address()), ("to", &*job.address())];
    job.beside.push(Item::block(&["moved"], &addresses));
    Ok("The `moved` block hands the live scale set over (Terraform 1.8 or later). Read the plan.")
}

fn imported(job: &mut Job<'_, '_>, block: &mut Item) -> Blocks {
    if block.get("admin_ssh_key").is_some() && block.get("admin_password").is_some() {
        ignore_password(job, block);
    }
    if block.get("custom_data").is_some() {
        job.ledger.remark(
            "Azure does not give `custom_data` back, so the first apply sends it again, which may \
             reimage the instances.",
        );
    }
    if job.subject.any(|it| !it.is_in_root_module) {
        return Err("only a root module can hold an `import` block");
    }
    if !job.subject.module.allows_terraform(v(1, 7, 0)..) {
        return Err("`required_version` rules out Terraform 1.7");
    }
    let import = import(job);
    job.beside.extend([removed(&job.subject.address()), import]);
    Ok("The `removed` and `import` blocks hand the live scale set over (Terraform 1.7 or later). \
        Read the plan. Delete both blocks if it is not deployed, or if this folder is called as a \
        module.")
}

fn import(job: &mut Job<'_, '_>) -> Item {
    let source = &job.subject.block;
    let id = format!(
        "\"{}/providers/Microsoft.Compute/virtualMachineScaleSets/{}\"",
        interpolated(&group_id(job)),
        interpolated(source.value_of("name").unwrap_or("null"))
    );
    let counted = |count| format!("{{ for index in range({count}) : index => index }}");
    let (for_each, index) = match (source.value_of("count"), source.value_of("for_each")) {
        (Some(count), _) => (Some(counted(count)), "[each.value]"),
        (_, Some(all)) => (Some(all.to_owned()), "[each.key]"),
        _ => (None, ""),
    };
    let mut import = Item::block(&["import"], &[]);
    import.items.extend(for_each.map(|all| Item::attribute("for_each", all)));
    import.set("to", job.address() + index);
    import.set("id", substituted(&id, "count", &[("index", "each.value")]));
    import
}

/// The importer fills in a stand-in for the password only where there is no SSH key. Without that,
/// the password would seem new, and replace the scale set.
fn ignore_password(job: &mut Job<'_, '_>, block: &mut Item) {
    let lifecycle = block.enter(&["lifecycle"]);
    let old = lifecycle.value_of("ignore_changes").unwrap_or("[]");
    let Some(entries) = tuple_items(old) else { return };
    if entries.iter().any(|entry| literal(entry).unwrap_or(entry) == "admin_password") {
        return;
    }
    let (lead, gap) = match () {
        () if old.starts_with("[\n") => ("\n", ","),
        () if entries.is_empty() => ("", ""),
        () => ("", ", "),
    };
    lifecycle.set("ignore_changes", format!("[{lead}admin_password{gap}{}", &old[1..]));
    job.ledger.remark(
        "`admin_password` is added to `ignore_changes`: an import cannot read it, and setting it \
         would replace the scale set.",
    );
}
