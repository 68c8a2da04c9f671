//! The parts of a resource, which a template may write inside it and Terraform beside it.

use vmsslint_source::{New, Referent};

use super::{Resource, ResourceId, Stack};
use crate::field::Field;
use crate::logic::Truth;

/// A subnet, a security rule, a route, or a probe, rule or pool of a load balancer.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub id: ResourceId<'a>,
    pub field: Field<'a>,
    /// The resource that it is, or that it is written in.
    pub owner: Resource<'a>,
}

/// The type that the model gives to Terraform's resources that attach something to a subnet.
const ASSOCIATION: &str = "microsoft.network/virtualnetworks/subnets/associations";

impl<'a> Stack<'a> {
    /// The resource with an ID, unless it is only looked up.
    pub fn declared(&'a self, id: ResourceId<'a>) -> Option<Resource<'a>> {
        self.find(id).filter(|found| !found.is_data)
    }

    /// The known parts in one list of the resource with an ID: `probes`, `subnets`.
    pub fn parts(&'a self, id: ResourceId<'a>, list: &'a str) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for owner in self.all_with(id).filter(|owner| !owner.is_data) {
            for field in owner.get("properties").get(list).items() {
                let Some(name) = field.get("name").value().and_then(|it| it.symbolic()) else {
                    continue;
                };
                parts.push(Part { id: id.child(self.context.arena, list, &name), field, owner });
            }
        }
        let is_listed =
            |kind: &str| kind.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case(list));
        for owner in self.below(id).filter(|it| !it.is_data && is_listed(it.kind)) {
            // A plan shows a separate part inside its parent too.
            parts.retain(|part| !owner.is_planned() || Some(part.id) != owner.id);
            parts.extend(owner.id.map(|id| Part { id, field: owner.model, owner }));
        }
        parts
    }

    /// The declared part whose ID a field holds.
    pub fn part(&'a self, field: Field<'a>) -> Option<Part<'a>> {
        self.part_with(self.id(field).value()?)
    }

    pub(super) fn part_with(&'a self, id: ResourceId<'a>) -> Option<Part<'a>> {
        let list = id.list();
        match self.declared(id) {
            Some(owner) => Some(Part { id, field: owner.model, owner }),
            None => self.parts(id.parent()?, list).into_iter().find(|part| part.id.is(id)),
        }
    }

    /// Whether a resource may have parts in a list that [`parts`](Self::parts) does not give.
    pub fn has_unseen_parts(&'a self, id: ResourceId<'a>, list: &'a str) -> Truth<'a> {
        let inline = |owner: Resource<'a>| owner.get("properties").get(list).has_unseen_items();
        let kind = format!("{}/{}", id.kind(), list.to_ascii_lowercase());
        let unplaced = self.unplaced(&kind, id).next().is_some();
        Truth::any(self.all_with(id).filter(|it| !it.is_data).map(inline))
            | (Truth::UNDECIDED & unplaced)
            | !self.shows_all()
    }

    /// Like [`is_whole`](Self::is_whole), but undecided if a part of the input is known to be
    /// unread, or changes resources in a way that the model does not follow.
    pub fn shows_all(&self) -> Truth<'a> {
        let is_open = self.reading.incomplete
            || self.declared_kinds().is_some_and(|all| all.contains_key("azapi_update_resource"));
        if is_open { Truth::UNDECIDED } else { self.is_whole() }
    }

    /// The resources of a type whose parent is not known, and may be the one with an ID.
    fn unplaced(
        &'a self,
        kind: &str,
        id: ResourceId<'a>,
    ) -> impl Iterator<Item = Resource<'a>> + use<'a> {
        self.of_kind(kind).filter(move |it| {
            let parent = it.id.and_then(ResourceId::parent);
            !it.is_data
                && it.parent().is_none()
                && parent.is_none_or(|parent| !parent.is(id) && !parent.differs_from(id))
        })
    }
}

impl<'a> Part<'a> {
    /// The field at a path below its `properties`.
    pub fn get(self, path: &'a str) -> Field<'a> {
        self.field.get("properties").get(path)
    }

    /// An expression for its ID, to be written in `user`.
    pub fn id_for(self, user: Resource<'a>) -> Option<New> {
        if self.field == self.owner.model {
            return self.owner.id_for(user);
        }
        user.terraform.is_none().then_some(())?;
        let name = |field: Field<'a>| field.get("name").origin().cloned().map(New::Copy);
        let list = self.field.keys().last().copied()?;
        let written =
            self.owner.get("properties").members().find(|(key, _)| key.eq_ignore_ascii_case(list));
        let kind = format!(
            "{}/{}",
            self.owner.get("type").text().value()?,
            written.map_or(list, |it| it.0)
        );
        let names = vec![name(self.owner.model)?, name(self.field)?];
        let part = Referent { is_awaited: false, header: self.owner.header, name: kind, names };
        Some(New::Reference(part.into()))
    }

    /// Of a subnet: the ID at a path such as `natGateway.id`, and whether there is one.
    pub fn attached(self, path: &'a str) -> (Field<'a>, Truth<'a>) {
        let (stack, own) = (self.owner.stack, self.get(path));
        let of = |it: Resource<'a>| it.get("properties").get(path);
        let attaches = |it: &Resource<'a>| it.kind == ASSOCIATION && !of(*it).is_set().is_no();
        if let Some(association) = stack.below(self.id).find(attaches) {
            return (of(association), association.exists());
        }
        if own.is_set().holds() {
            return (own, own.is_set());
        }
        let unplaced = stack.unplaced(ASSOCIATION, self.id).any(|it| attaches(&it));
        let is_repeated = stack.declarations(self.id) > 1;
        (own, own.is_set() | (Truth::UNDECIDED & (unplaced || is_repeated)) | !stack.shows_all())
    }
}

impl<'a> Stack<'a> {
    /// The ID of the NAT gateway that the input attaches to a subnet, and whether it does.
    pub fn nat_gateway_of(&'a self, subnet: ResourceId<'a>) -> Option<(Field<'a>, Truth<'a>)> {
        let associations = self.below(subnet).filter(|it| it.kind == ASSOCIATION);
        let associated = associations.map(|it| (it.get("properties.natGateway.id"), it.exists()));
        let own = self.part_with(subnet).map(|it| (it.get("natGateway.id"), it.owner.exists()));
        let mut all = associated.chain(own).map(|(id, exists)| (id, id.is_set() & exists));
        all.find(|(_, is_attached)| is_attached.holds())
    }

    /// How often a template declares a part. It may do so again to attach something to it.
    fn declarations(&'a self, id: ResourceId<'a>) -> usize {
        let siblings = id.parent().filter(|_| !self.reading.is_terraform());
        let siblings = siblings.map(|parent| self.parts(parent, id.list())).unwrap_or_default();
        siblings.iter().filter(|part| part.id.is(id)).count()
    }
}
