//! Which resources are deployed before which.

use vmsslint_source::Value;
use vmsslint_source::graph::NodeId;

use super::{Resource, ResourceId, Stack};
use crate::fix::Fix;
use crate::logic::Truth;

impl<'a> Resource<'a> {
    /// Whether another resource is deployed first, as this one depends on it, directly or not.
    pub fn waits_for(self, needed: Self) -> Truth<'a> {
        if self.terraform.is_some() {
            let is_known = self.node().is_some() && needed.node().is_some();
            return (Truth::UNDECIDED & !is_known) | self.depends_on(needed);
        }
        let (mut seen, mut next, mut is_open) = (vec![self], 0, false);
        while let Some(&user) = seen.get(next) {
            next += 1;
            let stated = user.get("dependsOn");
            is_open |= !stated.has_unseen_items().is_no();
            let reads = self.stack.reading.referenced.iter().filter(|it| it.header == user.header);
            let entries = stated.items().filter_map(|entry| Some((entry.value()?, true)));
            for (entry, must_exist) in entries.chain(reads.map(|read| (&read.target, false))) {
                let named = self.stack.named_by(entry);
                if named.contains(&needed) {
                    return Truth::YES;
                }
                // What the model lacks may itself wait for anything.
                is_open |= named.is_empty() && (must_exist || entry.as_unknown().is_some());
                let new: Vec<_> = named.into_iter().filter(|it| !seen.contains(it)).collect();
                seen.extend(new);
            }
        }
        Truth::UNDECIDED & (is_open || !self.is_ordered_only_by_name(needed))
    }

    /// Whether both are in one template, so that no deployment around them can set their order.
    fn is_ordered_only_by_name(self, other: Self) -> bool {
        let Some(graph) = self.stack.reading.wiring().map(|it| &it.graph) else { return false };
        let (&[own], &[others]) = (graph.at(self.header), graph.at(other.header)) else {
            return false;
        };
        let is_deployment = |node: &NodeId| {
            graph.nodes[*node].name.eq_ignore_ascii_case("Microsoft.Resources/deployments")
        };
        let mut deployments = (0..graph.nodes.len()).filter(is_deployment);
        self.header.file == other.header.file
            && deployments.all(|it| graph.waits_for(own, it) == graph.waits_for(others, it))
    }
}

impl<'a> Stack<'a> {
    /// What an entry of `dependsOn` names: by ID, type and name, name, loop or symbolic name.
    fn named_by(&'a self, entry: &Value) -> Vec<Resource<'a>> {
        let text = entry.symbolic().unwrap_or_default().to_ascii_lowercase();
        if let Some(id) = ResourceId::parse(self.context.arena, &text) {
            let own: Vec<_> = self.all_with(id).collect();
            return if own.is_empty() {
                id.parent().and_then(|it| self.find(it)).into_iter().collect()
            } else {
                own
            };
        }
        let last = text.rsplit('/').next().unwrap_or_default();
        let is_named = |it: &Resource<'a>| {
            let key = it.model.origin().and_then(|origin| origin.key);
            let copy = it.model.value().and_then(|body| body.get_ignoring_case("copy"));
            let names = [
                it.id.and_then(|id| id.path().rsplit('/').next()),
                key.map(|key| self.context.sources.text(key).trim_matches('"')),
                copy.and_then(|copy| copy.get_ignoring_case("name")?.as_str()),
            ];
            let is_of_type =
                !text.starts_with("microsoft.") || it.id.is_some_and(|id| id.path() == text);
            is_of_type && names.into_iter().flatten().any(|name| name.eq_ignore_ascii_case(last))
        };
        self.resources().filter(is_named).collect()
    }
}

impl<'a> Fix<'a> {
    /// Makes a resource depend on another, in any format.
    pub fn awaiting(user: Resource<'a>, needed: Resource<'a>) -> Option<Self> {
        let fix = Self::safe(format!("Depend on {}", crate::field::quoted(needed.address)));
        needed.id_for(user).map(|_| fix.waiting_for(user, needed))
    }
}
