//! What a stack declares and reads, beyond the resources and values that the model holds.

use vmsslint_source::graph::Link;
use vmsslint_source::{Cause, Value};

use super::{Resource, ResourceId, Stack};
use crate::field::Field;

impl<'a> Stack<'a> {
    /// The resource of a type whose attribute a field holds, as Azure reports it once deployed.
    pub fn read_by(&'a self, field: Field<'a>, kind: &str) -> Option<Resource<'a>> {
        if self.reading.is_terraform() {
            let entry = self.entry_at(&field.reference()?.address)?;
            return (entry.kind == kind && !entry.is_off()).then(|| Resource::new(self, entry));
        }
        field.value()?.as_unknown().filter(|unknown| unknown.cause == Cause::Runtime)?;
        let expression = field.origin()?.root().span;
        let mut reads = (self.reading.referenced.iter())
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
    pub fn links_in(self, part: Field<'a>) -> impl Iterator<Item = &'a Link> {
        let place = part.origin().and_then(|origin| Some((origin.span, self.node()?)));
        place.into_iter().flat_map(|(span, (graph, node))| {
            graph.links.iter().filter(move |link| link.from == node && span.contains(link.span))
        })
    }
}
