//! The linked resources that a row can be about.

use crate::field::Field;
use crate::model::Resource;

/// A type of linked resource, with a valid one for examples. Others that it needs may follow it.
pub struct ResourceType {
    /// The ARM type in lower case.
    pub kind: &'static str,
    /// Items of `resources`. For a child type, the first may be its parent, with one inside.
    pub arm: &'static str,
    /// Blocks, with each attribute on one line.
    pub terraform: &'static str,
}

impl ResourceType {
    /// Visits a resource of this type, or those that are written inside their parent.
    pub(super) fn visit<'a>(&self, resource: Resource<'a>, visit: &mut dyn FnMut(Field<'a>)) {
        match self.kind.strip_prefix(resource.kind).filter(|_| !resource.is_data) {
            Some("") => visit(resource.model),
            Some(_) => {
                let lists = resource.get("properties").members();
                let lists = lists.filter(|(key, _)| self.is_listed_in(resource.kind, key));
                lists.flat_map(|(_, list)| list.items()).for_each(visit);
            }
            None => {}
        }
    }

    /// Whether resources of another type hold those of this one in a list: `probes`.
    pub(crate) fn is_listed_in(&self, parent: &str, list: &str) -> bool {
        self.kind.rsplit_once('/').is_some_and(|(own_parent, own_list)| {
            own_parent.eq_ignore_ascii_case(parent) && own_list.eq_ignore_ascii_case(list)
        })
    }
}
