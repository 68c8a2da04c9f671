//! Follows the references in a plan's `configuration` to the attributes of resources.
//!
//! A plan lists what an expression refers to, but not the expression. It has no locals at all.

use rustc_hash::FxHashMap;
use vmsslint_source::{Reference, Resource, Value};

use super::{list, members, text};

/// How many variables and outputs are followed for one expression.
const MOST_STEPS: usize = 64;

/// The modules of a configuration, by the names of the calls that lead to them.
pub(super) struct Modules<'v>(FxHashMap<Vec<&'v str>, Module<'v>>);

struct Module<'v> {
    /// The expressions of the call.
    inputs: Option<&'v Value>,
    /// The values of the root module's variables, and the declarations of any other's.
    variables: Option<&'v Value>,
    outputs: Option<&'v Value>,
    resources: FxHashMap<&'v str, &'v Value>,
}

impl<'v> Modules<'v> {
    pub(super) fn of(root: &'v Value) -> Self {
        let top = root.get("configuration").and_then(|it| it.get("root_module"));
        let mut pending: Vec<_> = top.map(|top| (Vec::new(), None, top)).into_iter().collect();
        let mut modules = FxHashMap::default();
        while let Some((path, inputs, module)) = pending.pop() {
            for (name, call) in members(module.get("module_calls")) {
                let path = [&path[..], &[&**name]].concat();
                pending.extend(call.get("module").map(|it| (path, call.get("expressions"), it)));
            }
            let resources = list(module, "resources").iter().map(|it| (text(it, "address"), it));
            let outputs = module.get("outputs");
            let variables = if path.is_empty() { root } else { module }.get("variables");
            let resources = resources.collect();
            modules.insert(path, Module { inputs, variables, outputs, resources });
        }
        Self(modules)
    }

    /// The expressions that the block of a resource has.
    pub(super) fn written<'s>(&'s self, resource: &'s Resource) -> Option<&'s Value> {
        let mode = if resource.is_data { "data." } else { "" };
        let address = format!("{mode}{}.{}", resource.kind, resource.name);
        self.module(&steps(&resource.module))?.resources.get(&*address)?.get("expressions")
    }

    /// The attributes that an expression in a module instance refers to, unless it also refers to
    /// anything else. A boolean can only be a condition, which leaves no doubt about a single one.
    pub(super) fn targets(&self, module: &str, expression: &Value) -> Option<Vec<Reference>> {
        let mut targets = Vec::new();
        let mut is_conditional = false;
        let mut pending = vec![(steps(module), expression)];
        for _ in 0..MOST_STEPS {
            let Some((module, expression)) = pending.pop() else {
                return (!is_conditional || targets.len() == 1).then_some(targets);
            };
            for reference in longest_references(expression)? {
                match &steps(reference)[..] {
                    ["var", name] if self.module(&module)?.is_flag(name) => is_conditional = true,
                    ["var", name] => {
                        let caller = module.get(..module.len().checked_sub(2)?)?.to_vec();
                        pending.push((caller, self.module(&module)?.inputs?.get(name)?));
                    }
                    ["module", call, output] => {
                        let inner = [&module[..], &["module", call]].concat();
                        let output = self.module(&inner)?.outputs?.get(output)?;
                        pending.push((inner, output.get("expression")?));
                    }
                    steps => targets.push(attribute(&module, steps)?),
                }
            }
        }
        None
    }

    fn module<'s>(&'s self, instance: &[&'s str]) -> Option<&'s Module<'s>> {
        let calls = instance.iter().skip(1).step_by(2).filter_map(|call| call.split('[').next());
        let modules: &FxHashMap<Vec<&str>, Module<'_>> = &self.0;
        modules.get(&calls.collect::<Vec<_>>())
    }
}

impl Module<'_> {
    fn is_flag(&self, variable: &str) -> bool {
        let declared = self.variables.and_then(|all| all.get(variable));
        let given = self.inputs.and_then(|all| all.get(variable)?.get("constant_value"));
        let value = given.or_else(|| declared?.get("value")).or_else(|| declared?.get("default"));
        value.is_some_and(|value| value.as_bool().is_some())
    }
}

/// A plan lists each reference with its shorter forms: `a.b.id`, then `a.b`.
fn longest_references(expression: &Value) -> Option<Vec<&str>> {
    let mut longest: Vec<&str> = Vec::new();
    for reference in expression.get("references")?.as_list()?.iter().filter_map(Value::as_str) {
        let rest = longest.last().and_then(|last| last.strip_prefix(reference));
        if !rest.is_some_and(|rest| rest.starts_with(['.', '['])) {
            longest.push(reference);
        }
    }
    Some(longest)
}

fn attribute(module: &[&str], steps: &[&str]) -> Option<Reference> {
    let (resource, attribute) =
        steps.split_at_checked(if *steps.first()? == "data" { 3 } else { 2 })?;
    let kind = resource[resource.len() - 2];
    // A type has its provider's prefix, which `local`, `each` and their like lack.
    (kind.contains('_') && !attribute.is_empty()).then(|| Reference {
        address: [module, resource].concat().join(".").into(),
        kind: kind.into(),
        attribute: attribute.join(".").into(),
        is_converted: false,
    })
}

/// Splits an address at its dots, apart from those in the keys of instances.
fn steps(address: &str) -> Vec<&str> {
    let (mut in_key, mut escaped) = (false, false);
    let steps = address.split_terminator(|character| {
        in_key ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        character == '.' && !in_key
    });
    steps.collect()
}
