//! Reads what `terraform show -json` prints for a saved plan.

mod abridge;
mod bodies;
mod provider;
mod references;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use vmsslint_source::json::{self, Dialect};
use vmsslint_source::{
    FileId, Moved, Options, PlannedChange, Presence, Problem, ProblemKind, Reading, Resource,
    Sources, Span, Syntax, Value,
};

pub(crate) use self::abridge::abridge;
use self::bodies::{Side, Subject};
use self::references::Modules;

/// The resources of a plan, with and without its changes.
///
/// Their bodies hold what the configuration writes, and the `id` where it is known. What the
/// provider fills in is left out, unless it changes.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub after: Reading,
    /// A resource that moves has its old address here, and is in the `moved` of `after`.
    pub before: Reading,
}

/// Reads the plan in a file.
pub(crate) fn read_plan(
    sources: &Sources,
    file: FileId,
    options: Options<'_>,
) -> Result<Plan, Problem> {
    let place = |range| Span::new(file, range);
    let syntax =
        json::Options { syntax: Syntax::GENERATED, dialect: Dialect::Strict, place: &place };
    let root = json::parse(&sources.file(file).text, syntax)?;
    if let Some(message) = refusal(&root) {
        let help = "Run `terraform plan -out=tfplan`, and then `terraform show -json tfplan`.";
        return Err(Problem::new(ProblemKind::Syntax, place(0..1), message).with_help(help));
    }
    let mut plan = Plan::default();
    let modules = Modules::of(&root);
    let is_wanted =
        |entry: &&Value| (options.wanted)(text(entry, "type")) && entry.get("deposed").is_none();
    for entry in list(&root, "resource_changes").iter().filter(is_wanted) {
        plan.add_change(entry, &modules, options);
    }
    // Data sources that were read while planning are only in the state.
    let state = root.get("prior_state").and_then(|state| state.get("values")?.get("root_module"));
    let mut pending: Vec<_> = state.into_iter().collect();
    while let Some(module) = pending.pop() {
        for entry in list(module, "resources").iter().filter(is_wanted) {
            plan.add_data_source(entry, text(module, "address"));
        }
        pending.extend(list(module, "child_modules"));
    }
    let says = |key, flag| root.get(key).and_then(Value::as_bool) == Some(flag);
    for side in [&mut plan.after, &mut plan.before] {
        side.root.clone_from(&sources.file(file).name);
        side.is_plan = true;
        let changes = list(&root, "resource_changes").iter();
        side.planned_kinds = changes.map(|entry| text(entry, "type").to_owned()).collect();
        side.provider = provider::read(&root);
        side.incomplete = says("errored", true) || says("complete", false);
    }
    Ok(plan)
}

fn refusal(root: &Value) -> Option<&'static str> {
    let major = text(root, "format_version").split('.').next();
    if root.get("resource_changes").or(root.get("planned_values")).is_none() {
        return Some(match root.get("values") {
            Some(_) => "This is Terraform's state, not a plan.",
            None => "This JSON is not a Terraform plan.",
        });
    }
    (!matches!(major, Some("" | "0" | "1"))).then_some("This plan's format is newer than 1.x.")
}

impl Plan {
    fn add_change(&mut self, entry: &Value, modules: &Modules<'_>, options: Options<'_>) {
        let module = text(entry, "module_address");
        let (Some(change), Some(resource)) = (entry.get("change"), resource(entry, module)) else {
            return;
        };
        let side = |value, unknown, sensitive| Side {
            value: change.get(value),
            unknown: change.get(unknown),
            sensitive: change.get(sensitive),
        };
        let (old, new) = (
            side("before", "", "before_sensitive"),
            side("after", "after_unknown", "after_sensitive"),
        );
        let subject = Subject { resource: &resource, modules, options };
        let (old, new) = subject.bodies(old, new);
        let previous = entry.get("previous_address").and_then(Value::as_str);
        let to = || resource.address.to_string();
        self.after.moved.extend(previous.map(|from| Moved { from: from.to_owned(), to: to() }));
        let address = previous.map_or(resource.address.clone(), Rc::from);
        self.before.resources.extend(old.map(|body| Resource {
            body,
            address,
            ..resource.clone()
        }));
        self.after.resources.extend(new.map(|body| Resource { body, ..resource.clone() }));
        let actions = list(change, "actions").iter().filter_map(Value::as_str).map(String::from);
        let actions: Vec<_> = actions.collect();
        self.after.forgotten.extend((actions == ["forget"]).then(to));
        self.after.planned.insert(resource.address, PlannedChange { actions });
    }

    fn add_data_source(&mut self, entry: &Value, module: &str) {
        let Some(mut resource) = resource(entry, module).filter(|it| it.is_data) else { return };
        let (value, sensitive) = (entry.get("values"), entry.get("sensitive_values"));
        resource.body = Side { value, unknown: None, sensitive }.marked();
        self.before.resources.push(resource.clone());
        self.after.resources.push(resource);
    }
}

/// A resource instance, without its body.
fn resource(entry: &Value, module: &str) -> Option<Resource> {
    let address = entry.get("address")?;
    Some(Resource {
        kind: text(entry, "type").into(),
        name: text(entry, "name").into(),
        is_data: text(entry, "mode") == "data",
        module: module.into(),
        address: address.as_str()?.into(),
        id: None,
        header: address.origin.as_ref()?.span,
        body: Value::NULL,
        presence: Presence::On,
    })
}

fn text<'v>(object: &'v Value, key: &str) -> &'v str {
    object.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn list<'v>(object: &'v Value, key: &str) -> &'v [Value] {
    object.get(key).and_then(Value::as_list).unwrap_or_default()
}

fn members(object: Option<&Value>) -> &[(Rc<str>, Value)] {
    object.and_then(Value::as_object).map_or(&[], |object| &object.members)
}
