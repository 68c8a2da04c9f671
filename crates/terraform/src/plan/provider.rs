//! What a plan says of the azurerm provider.

use vmsslint_source::{Cause, Provider, Unknown, Value};

use super::{list, members, text};

pub(super) fn read(root: &Value) -> Provider {
    let mut provider = Provider::default();
    let all = root.get("configuration").and_then(|it| it.get("provider_config"));
    for (_, entry) in members(all) {
        if text(entry, "name") != "azurerm" && !text(entry, "full_name").ends_with("/azurerm") {
            continue;
        }
        provider.constraints.extend(entry.get("version_constraint").cloned());
        // The other arguments decide nothing, and may be credentials.
        let features = entry.get("expressions").and_then(|all| all.get("features"));
        if let (Some(features), None) = (features, entry.get("module_address")) {
            let body = Value::object(vec![("features".into(), setting(features))]);
            provider.blocks.push(Value { origin: entry.origin.clone(), ..body });
        }
    }
    provider
}

/// The value of an expression, or the blocks of one type.
fn setting(written: &Value) -> Value {
    let Some(blocks) = written.as_list() else {
        return written.get("constant_value").cloned().unwrap_or_else(|| computed(written));
    };
    let block = |block: &Value| {
        let settings = members(Some(block)).iter().map(|(key, v)| (key.clone(), setting(v)));
        Value { origin: block.origin.clone(), ..Value::object(settings.collect()) }
    };
    Value::list(blocks.iter().map(block).collect())
}

/// A plan names the variables in such an expression, but not what is done with them.
fn computed(written: &Value) -> Value {
    let first = list(written, "references").first().and_then(Value::as_str);
    let unknown = Unknown::named(first.unwrap_or("the provider's features"), Cause::Unevaluated);
    Value { origin: written.origin.clone(), ..unknown.not_null().into() }
}
