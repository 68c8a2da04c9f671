//! The order that `dependsOn` and `reference` give the resources of a deployment.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use vmsslint_source::graph::{Graph, Purpose};
use vmsslint_source::{Reading, Value};

use crate::values::field;

/// The types of the resources that wait for themselves or for one that does, and a number
/// for each dependency that is none of the resources.
pub(crate) fn flaws(deployment: &Reading) -> BTreeSet<String> {
    let listed = deployment.resources.iter().map(|it| (it.header, &it.body));
    let all: Vec<_> =
        listed.chain(deployment.products.iter().map(|it| (it.header, &it.value))).collect();
    let mut graph = Graph::default();
    let mut named = FxHashMap::<_, Vec<_>>::default();
    for &(header, body) in &all {
        let node = graph.add(last_part(field(body, "type")).unwrap_or_default(), header, true);
        let of_loop = field(body, "copy").and_then(|copy| field(copy, "name"));
        for name in [field(body, "name"), of_loop].into_iter().filter_map(last_part) {
            named.entry(name).or_default().push(node);
        }
    }
    let mut referenced = FxHashMap::<_, Vec<_>>::default();
    for read in &deployment.referenced {
        referenced.entry(read.header).or_default().push(&read.target);
    }
    for (from, &(header, body)) in all.iter().enumerate() {
        let stated =
            field(body, "dependsOn").into_iter().flat_map(Value::children).map(|it| (it, true));
        // `reference` may also read a resource that is deployed elsewhere.
        let implied = referenced.remove(&header).into_iter().flatten().map(|it| (it, false));
        for (entry, must_exist) in stated.chain(implied) {
            let text = entry.symbolic().unwrap_or_default().to_ascii_lowercase();
            let mut parts = text.rsplit('/');
            let (name, kind) = (parts.next().unwrap_or_default(), parts.next());
            if must_exist && !named.contains_key(name) {
                graph.dangling.insert(graph.dangling.len().to_string());
            }
            for &to in named.get(name).into_iter().flatten() {
                if to != from && kind.is_none_or(|kind| kind == graph.nodes[to].name) {
                    graph.join(from, to, None, Purpose::Waits);
                }
            }
        }
    }
    graph.flaws().clone()
}

/// What follows the last slash of a name or type, in lower case.
fn last_part(value: Option<&Value>) -> Option<String> {
    Some(value?.symbolic()?.rsplit('/').next()?.to_ascii_lowercase())
}
