use super::guess::{guesses, unless_misnamed};
use super::walk::{Body, bodies, either, is_lacking};
use crate::provider::{Definition, Fact};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "missing-argument",
    stage: Stage::Plan,
    summary: "An argument or block that the azurerm provider requires is missing or null.",
    explanation: "The provider requires more than Azure does. `os_disk` needs `caching`, for \
        example, and `rolling_upgrade_policy` needs all four of its limits.",
    errors: &[
        "The argument … is required, but no definition was found",
        "At least 1 … blocks are required",
        "required field is not set",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "os_disk {\n  storage_account_type = \"Standard_LRS\"\n}"),
        Example::fails(Base::Linux, "os_disk = null\nnetwork_interface = null"),
        Example::fails(Base::Windows, "instances = null\nlocation = null"),
        Example::passes(Base::Linux, "instances = null"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let bodies = bodies(resource);
    let guesses = guesses(&bodies);
    for &body in &bodies {
        for definition in body.definition.fields.iter().filter(|field| field.ever(Fact::Required)) {
            let field = body.field.member(definition.name);
            // The inputs of a block that may not be generated are null when it is not.
            let absent = is_lacking(field) & !(body.is_pattern() && field.value().is_some());
            if !absent.holds() {
                continue;
            }
            let required = body.on(definition.when(Fact::Required)) & body.is_of_stated_type();
            out.when(absent & required, || {
                unless_misnamed(finding(body, definition, field), &guesses, body, definition.name)
            });
        }
    }
}

fn finding<'a>(body: Body<'a>, definition: &'static Definition, field: Field<'a>) -> Finding<'a> {
    let name = definition.name;
    let what = if definition.ever(Fact::Block) { "block" } else { "argument" };
    let fix = Fix::review(format!("Add `{name}`"));
    let (message, help) = match field.value() {
        None => (format!("{} is missing the required {what} `{name}`.", body.name()), "Add it."),
        Some(_) if field.origin().is_some() => {
            (format!("{field} is required, but is null."), "Give it a value.")
        }
        Some(_) => (
            format!("{} requires a `{name}` block, but `for_each` generates none.", body.name()),
            "Give `for_each` at least one item.",
        ),
    };
    let can_add = field.value().is_none() || field.origin().is_some();
    let fix = can_add.then(|| fill(fix, body, body.definition, definition, field)).flatten();
    let words = |fact| if let Fact::OneOf(words) = fact { Some(words.iter()) } else { None };
    let choice = definition.facts_in(body.release).find_map(words);
    let choice =
        choice.map_or_else(String::new, |words| format!(" Allowed values: {}.", either(words)));
    Finding::at(field, message).help(format!("{help}{choice}")).fix(fix)
}

/// Writes a field of `block` with a usual value, or else with a new variable.
fn fill<'a>(
    fix: Fix<'a>,
    body: Body<'a>,
    block: &Definition,
    definition: &'static Definition,
    field: Field<'a>,
) -> Option<Fix<'a>> {
    if definition.ever(Fact::Block) {
        // Azure needs these two in a network interface, though the provider does not.
        let is_needed = |inner: &&Definition| {
            body.states(inner, Fact::Required) || ["primary", "subnet_id"].contains(&inner.name)
        };
        if definition.name == "features" {
            return Some(fix.set_here(field, New::Block(Vec::new())));
        }
        return definition.fields.iter().filter(is_needed).try_fold(fix, |fix, inner| {
            fill(fix, body, definition, inner, field.item(0).member(inner.name))
        });
    }
    if let Some(value) = usual_value(block.name, definition.name, field) {
        return Some(fix.set_here(field, value));
    }
    let is_ambiguous = !definition.name.contains('_') && definition.name != "location";
    let owner = block.name.trim_start_matches("azurerm_");
    let variable = match is_ambiguous {
        true => format!("{owner}_{}", definition.name),
        false => definition.name.to_owned(),
    };
    let description = format!("The {} of the {owner}", definition.name).replace('_', " ");
    let is_text = !definition.ever(Fact::List);
    is_text.then(|| fix.ask_for(body.resource, field, &variable, &description))
}

/// What most configurations write, or else what Azure takes when the setting is left out.
fn usual_value(block: &str, name: &str, field: Field<'_>) -> Option<New> {
    let blocks = field.parent().and_then(Field::parent);
    let is_alone = blocks.is_none_or(|blocks| blocks.count().value().is_some_and(|n| n <= 1));
    Some(match (block, name) {
        ("os_disk", "caching") if is_ephemeral(field) => "ReadOnly".into(),
        ("os_disk", "caching") => "ReadWrite".into(),
        ("data_disk", "caching") => "None".into(),
        ("os_disk" | "data_disk", "storage_account_type") => "Standard_LRS".into(),
        ("storage_profile_os_disk", "create_option") => "FromImage".into(),
        ("storage_profile_data_disk", "create_option") => "Empty".into(),
        ("diff_disk_settings", "option") => "Local".into(),
        ("source_image_reference", "version") => "latest".into(),
        ("rolling_upgrade_policy", "pause_time_between_batches") => "PT0S".into(),
        ("rolling_upgrade_policy", _) => 20.into(),
        ("network_interface" | "network_profile", "name") if is_alone => "nic".into(),
        ("ip_configuration", "name") if is_alone => "internal".into(),
        (_, "lun") if is_alone => 0.into(),
        (_, "primary") if is_alone => true.into(),
        (_, "enabled" | "automatic_rollback_enabled") => true.into(),
        (_, "disable_automatic_rollback") => false.into(),
        (_, "upgrade_policy_mode") => "Manual".into(),
        (_, "instances" | "capacity" | "platform_fault_domain_count") => 1.into(),
        _ => return None,
    })
}

fn is_ephemeral(caching: Field<'_>) -> bool {
    caching.parent().is_some_and(|disk| disk.member("diff_disk_settings").is_set().holds())
}
