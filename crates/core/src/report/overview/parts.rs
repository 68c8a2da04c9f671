//! The resources around a scale set, and those that it lacks.

use vmsslint_api::{Part, PartRole, Standing, build};

use super::{Shown, autoscale_settings, plain, shown};
use crate::field::Field;
use crate::locate::Locator;
use crate::model::{Balancer, ImageSource, Resource, ResourceId, ScaleSet};
use crate::rule::Place;

/// More would make no picture.
const MOST_PARTS: usize = 24;

/// A part, with the text that findings may be about.
pub(super) struct Node<'a> {
    pub(super) part: Part,
    /// What declares it.
    pub(super) body: Option<Field<'a>>,
    pub(super) resource: Option<Resource<'a>>,
    pub(super) link: Option<Field<'a>>,
}

struct Drawing<'s, 'a> {
    locator: Locator<'a>,
    set: &'s ScaleSet<'a>,
    nodes: Vec<Node<'a>>,
}

pub(super) fn of<'a>(locator: Locator<'a>, set: &ScaleSet<'a>) -> Vec<Node<'a>> {
    let mut drawing = Drawing { locator, set, nodes: Vec::new() };
    drawing.resource(PartRole::ScaleSet, set.resource, None);
    drawing.image();
    drawing.network();
    drawing.extensions();
    for setting in autoscale_settings(set) {
        drawing.resource(
            PartRole::Autoscale,
            setting,
            Some(setting.get("properties.targetResourceUri")),
        );
    }
    for secret in set.vm.get("osProfile.secrets").items() {
        drawing.named(PartRole::Vault, secret.get("sourceVault.id"), 0);
    }
    drawing.nodes
}

/// A marketplace image by its offer and SKU, and any other by its name.
pub(super) fn image_name(set: &ScaleSet<'_>) -> Shown {
    let image = set.image;
    match image.source.value() {
        Some(ImageSource::Platform) => {
            let [offer, sku] = ["offer", "sku"].map(|key| shown(image.reference.get(key)));
            Ok(Some(offer?.into_iter().chain(sku?).collect::<Vec<_>>().join(" ")))
        }
        Some(ImageSource::Vhd) => shown(image.field).map(|_| last_segment(image.field, 0)),
        Some(_) => {
            let is_pinned = image.is(ImageSource::GalleryVersion).holds();
            let version = set.stack.id(image.field).value().and_then(ResourceId::name);
            let version = version.filter(|_| is_pinned && !image.field.is_sensitive());
            let words: Vec<_> = std::iter::once(set.image_name()).chain(version).collect();
            Ok(Some(plain(&words.join(" "))))
        }
        None if (!image.field.is_set()).is_sure() => Ok(None),
        None if image.field.is_set().is_no() => Err("a value from outside the input".into()),
        None => {
            let publisher = image.reference.get("publisher").needs();
            let needs = image.field.needs().or(image.reference.get("id").needs()).or(publisher);
            Err(plain(needs.unwrap_or("one way of naming the image")))
        }
    }
}

/// The name in a written ID, `up` resources above the one that it names.
fn last_segment(field: Field<'_>, up: usize) -> Option<String> {
    let text = field.text().value().filter(|_| !field.is_sensitive())?;
    text.split('?').next()?.rsplit('/').nth(2 * up).map(plain)
}

impl<'a> Drawing<'_, 'a> {
    fn image(&mut self) {
        let image = self.set.image;
        let declared = image.definition.or(image.version).or(image.managed);
        let (standing, name) = match image_name(self.set) {
            Ok(Some(name)) if declared.is_some() => (Standing::Declared, name),
            Ok(Some(name)) => (Standing::Outside, name),
            Ok(None) => (Standing::Missing, String::new()),
            Err(needs) => (Standing::Unknown, needs),
        };
        let body = declared.map(Resource::declaration);
        self.add(PartRole::Image, standing, name, (body, declared), Some(image.field));
    }

    fn network(&mut self) {
        let set = self.set;
        for ip in set.ip_configurations() {
            let subnet = ip.get("properties.subnet.id");
            let is_optional = ip.get("properties.privateIPAddressVersion").is("IPv6").holds();
            if !is_optional || !subnet.is_set().is_no() {
                self.named(PartRole::Subnet, subnet, 0);
            }
            for pool in ip.get("properties.applicationGatewayBackendAddressPools").items() {
                self.named(PartRole::Gateway, pool.get("id"), 1);
            }
        }
        for pool in set.backend_pools() {
            let at = self.named(PartRole::LoadBalancer, pool, 1);
            let balancer = set.stack.id(pool).value().and_then(|id| Balancer::of(set.stack, id));
            for probe in balancer.into_iter().flat_map(|balancer| balancer.parts("probes")) {
                let is_signal = set.stack.holds_id(set.health_probe(), probe.id).holds();
                let own = Some(probe.owner).filter(|owner| owner.model == probe.field);
                let body = own.map_or(probe.field, Resource::declaration);
                let name = name_of(probe.field).unwrap_or_else(|| plain(probe.owner.address));
                let role = if is_signal { PartRole::HealthSignal } else { PartRole::Probe };
                let link = is_signal.then(|| set.health_probe());
                if let Some(added) =
                    self.add(role, Standing::Declared, name, (Some(body), own), link)
                {
                    self.nodes[added].part.parent = at.or(Some(0)).map(|at| at as u32);
                }
            }
        }
        let is_drawn = self.nodes.iter().any(|node| node.part.role == PartRole::HealthSignal);
        if !is_drawn && (set.health_probe().is_set().holds() || set.has_health_signal().is_no()) {
            self.named(PartRole::HealthSignal, set.health_probe(), 0);
        }
    }

    fn extensions(&mut self) {
        for extension in self.set.extensions() {
            let is_signal = extension.separate.is_none() && extension.is_health().holds();
            let role = if is_signal { PartRole::HealthSignal } else { PartRole::Extension };
            let kind = shown(extension.get("type")).ok().flatten();
            let name = kind.or_else(|| name_of(extension.field)).unwrap_or_default();
            let body = extension.separate.map_or(extension.field, Resource::declaration);
            self.add(role, Standing::Declared, name, (Some(body), extension.separate), None);
        }
    }

    /// Adds what an ID names, or what holds that if `up` is 1.
    fn named(&mut self, role: PartRole, link: Field<'a>, up: usize) -> Option<usize> {
        let stack = self.set.stack;
        let own = stack.id(link).value();
        let id = if up == 0 { own } else { own.and_then(ResourceId::parent) };
        let declared = if up == 0 { stack.target(link) } else { id.and_then(|id| stack.find(id)) };
        if let Some(resource) = declared {
            return self.resource(role, resource, Some(link));
        }
        let spelled = || id?.name().filter(|_| !link.is_sensitive()).map(plain);
        let (standing, name) = match (last_segment(link, up).or_else(spelled), shown(link)) {
            (Some(name), _) | (_, Ok(Some(name))) => (Standing::Outside, name),
            (_, Err(needs)) => (Standing::Unknown, needs),
            (_, Ok(None)) => (Standing::Missing, String::new()),
        };
        // A template may write a subnet inside its network.
        let holder = id.and_then(ResourceId::parent).and_then(|id| stack.find(id));
        let inline = holder.filter(|_| role == PartRole::Subnet).and_then(|network| {
            network.get("properties.subnets").items().find(|it| it.get("name").is(&name).holds())
        });
        let standing = if inline.is_some() { Standing::Declared } else { standing };
        self.add(role, standing, name, (inline, None), Some(link))
    }

    fn resource(
        &mut self,
        role: PartRole,
        it: Resource<'a>,
        link: Option<Field<'a>>,
    ) -> Option<usize> {
        let name = name_of(it.model).unwrap_or_else(|| plain(it.address));
        self.add(role, Standing::Declared, name, (Some(it.declaration()), Some(it)), link)
    }

    /// The index of the part, which is added unless it is there already or there is no room.
    fn add(
        &mut self,
        role: PartRole,
        standing: Standing,
        name: String,
        (body, resource): (Option<Field<'a>>, Option<Resource<'a>>),
        link: Option<Field<'a>>,
    ) -> Option<usize> {
        let is_same =
            |it: &Node<'a>| it.part.role == role && it.part.name == name && it.body == body;
        let known = self.nodes.iter().position(is_same);
        if known.is_some() || self.nodes.len() == MOST_PARTS {
            return known;
        }
        let locate = |place| self.locator.location(place, self.set.resource);
        let header = resource.map(|resource| Place::Span(resource.header));
        let place = header.or(body.or(link).map(Place::Field))?;
        let link = link.filter(|_| standing != Standing::Missing);
        let part = build!(Part {
            role,
            standing,
            name,
            place: locate(place),
            parent: (!self.nodes.is_empty()).then_some(0),
            link: link.map(|link| locate(Place::Field(link))),
        });
        self.nodes.push(Node { part, body, resource, link });
        Some(self.nodes.len() - 1)
    }
}

/// A template puts the names of a resource's parents before its own.
fn name_of(resource: Field<'_>) -> Option<String> {
    last_segment(resource.get("name"), 0)
}
