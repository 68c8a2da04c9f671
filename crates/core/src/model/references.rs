//! What a stack declares and reads, beyond the resources and values that the model holds.

use vmsslint_source::graph::Link;
use vmsslint_source::{Cause, Value};

use super::{Reading, Resource, ResourceId, Stack};
use crate::field::Field;

impl<'a> Stack<'a> {
    /// The resource of a type whose attribute a field holds, as Azure reports it once deployed.
    pub(crate) fn read_by(&'a self, field: Field<'a>, kind: &str) -> Option<Resource<'a>> {
        let Reading::Arm(deployment) = self.reading else {
            let entry = self.entry_at(&field.reference()?.address)?;
            return (entry.kind == kind && !entry.is_off()).then(|| Resource::new(self, entry));
        };
        field.value()?.as_unknown().filter(|unknown| unknown.cause == Cause::Runtime)?;
        let expression = field.origin()?.root().span;
        let mut reads = (deployment.referenced.iter())
            .filter(|read| read.call.is_some_and(|call| expression.contains(call)));
        // A loop evaluates one call many times. Of two calls, either may give the value.
        let first = reads.next().filter(|first| reads.all(|read| read.call == first.call))?;
        let target = first.target.symbolic()?;
        if let Some(id) = ResourceId::parse(self.context.arena, &target) {
            return self.find(id).filter(|found| found.kind == kind);
        }
        let target = target.to_ascii_lowercase();
        let name = target.strip_prefix(&format!("{kind}/")).unwrap_or(&target);
        self.of_kind(kind).find(|resource| {
            let own = resource.get("name").value().and_then(Value::symbolic);
            own.is_some_and(|own| own.eq_ignore_ascii_case(name))
        })
    }
}

impl<'a> Resource<'a> {
    /// The references that are written in a part of its Terraform block.
    pub(crate) fn links_in(self, part: Field<'a>) -> impl Iterator<Item = &'a Link> {
        let place = part.origin().and_then(|origin| Some((origin.span, self.node()?)));
        place.into_iter().flat_map(|(span, (graph, node))| {
            graph.links.iter().filter(move |link| link.from == node && span.contains(link.span))
        })
    }
}

impl Reading {
    /// The types of all its resources and data sources, as written, also those that the model does
    /// not know. `None` if they cannot be listed.
    pub(crate) fn declared_kinds(&self) -> Option<Vec<&str>> {
        let nodes = || Some(self.wiring()?.graph.nodes.iter().filter(|node| node.is_product));
        let Self::Terraform(configuration) = self else {
            return Some(nodes()?.map(|node| &*node.name).collect());
        };
        let blocks = nodes().into_iter().flatten().filter_map(|node| node.name.rsplit('.').nth(1));
        let azapi = configuration.resources.iter().filter(|it| &*it.kind == "azapi_resource");
        let azapi = azapi.filter_map(|it| it.body.get("type")?.as_str()?.split('@').next());
        Some(
            blocks.chain(azapi).chain(configuration.planned_kinds.iter().map(|it| &**it)).collect(),
        )
    }
}
