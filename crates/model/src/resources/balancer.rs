//! A load balancer with its parts, which ARM writes inside it and Terraform beside it.

use super::{Part, Resource, ResourceId, ScaleSet, Stack};
use crate::field::Field;
use crate::logic::{Known, Truth};

#[derive(Clone, Copy)]
pub struct Balancer<'a> {
    stack: &'a Stack<'a>,
    pub id: ResourceId<'a>,
    /// The load balancer itself, if it is declared in the input.
    pub resource: Option<Resource<'a>>,
}

pub const GATEWAY: &str = "microsoft.network/applicationgateways";

impl<'a> Balancer<'a> {
    pub const KIND: &'static str = "microsoft.network/loadbalancers";

    /// The load balancer that a resource declares.
    pub fn declared_as(resource: Resource<'a>) -> Option<Self> {
        let id = resource.id.filter(|_| resource.kind == Self::KIND && !resource.is_data)?;
        Some(Self { stack: resource.stack, id, resource: Some(resource) })
    }

    /// The load balancer that a part's ID points into.
    pub fn of(stack: &'a Stack<'a>, part: ResourceId<'a>) -> Option<Self> {
        let id = part.parent().filter(|id| id.kind() == Self::KIND)?;
        Some(Self { stack, id, resource: stack.find(id).filter(|found| !found.is_data) })
    }

    /// The known parts in one of its lists: `probes`, `loadBalancingRules`, `backendAddressPools`.
    pub fn parts(self, list: &'static str) -> Vec<Part<'a>> {
        self.stack.parts(self.id, list)
    }

    /// Whether its SKU is Basic, as that of one without a SKU is.
    pub fn is_basic(self) -> Truth<'a> {
        self.resource.map_or(Truth::UNDECIDED, is_basic)
    }

    /// The public addresses of its frontends that are in the input and are Basic.
    pub fn basic_addresses(self) -> Vec<Resource<'a>> {
        let frontends = |it: Resource<'a>| it.get("properties.frontendIPConfigurations").items();
        let address = |ip: Field<'a>| self.stack.target(ip.get("properties.publicIPAddress.id"));
        let addresses = self.resource.into_iter().flat_map(frontends).filter_map(address);
        addresses.filter(|address| !address.is_data && is_basic(*address).holds()).collect()
    }

    /// Whether some rule passes a test, allowing for the rules that the input does not show.
    pub fn any_rule(self, test: impl Fn(Part<'a>) -> Truth<'a>) -> Truth<'a> {
        let unseen = match self.resource {
            Some(balancer) if balancer.azurerm.is_none() => {
                balancer.get("properties.loadBalancingRules").has_unseen_items()
            }
            Some(_) => !self.stack.is_whole() | self.has_unplaced_rule(),
            None => Truth::UNDECIDED,
        };
        Truth::any(self.parts("loadBalancingRules").into_iter().map(test)) | unseen
    }

    /// Whether a Terraform rule belongs to a load balancer that cannot be told from this one.
    fn has_unplaced_rule(self) -> Truth<'a> {
        let is_unplaced = |rule: Resource<'a>| rule.parent().is_none();
        let unplaced = self
            .stack
            .of_kind("microsoft.network/loadbalancers/loadbalancingrules")
            .any(is_unplaced);
        Truth::UNDECIDED & unplaced
    }
}

fn is_basic(resource: Resource<'_>) -> Truth<'_> {
    resource.get("sku.name").text().or("Basic").is(|sku| sku.eq_ignore_ascii_case("Basic"))
}

impl<'a> Part<'a> {
    /// The IDs of a rule's backend pools.
    pub fn pools(self) -> impl Iterator<Item = Field<'a>> {
        let listed = self.field.get("properties.backendAddressPools").items();
        listed.chain([self.field.get("properties.backendAddressPool")]).map(|pool| pool.get("id"))
    }

    /// The ID of a rule's probe.
    pub fn probe(self) -> Field<'a> {
        self.field.get("properties.probe.id")
    }

    /// The first and the last frontend port of a NAT pool.
    pub fn port_range(self) -> [Field<'a>; 2] {
        ["properties.frontendPortRangeStart", "properties.frontendPortRangeEnd"]
            .map(|path| self.field.get(path))
    }

    /// The frontend that one of its fields refers to. Terraform names it, and a template gives its ID.
    pub fn frontend_name(self, reference: Field<'a>) -> Option<String> {
        let id = self.owner.stack.id(reference.get("id")).value();
        let by_id = id.and_then(|id| Some(id.path().rsplit('/').next()?.to_owned()));
        by_id.or_else(|| Some(reference.get("name").value()?.symbolic()?.to_ascii_lowercase()))
    }

    /// How many frontend ports a NAT pool has, which is how many instances it serves.
    pub fn ports(self) -> Known<'a, f64> {
        let [first, last] = self.port_range().map(Field::number);
        first.zip(last).map(|(first, last)| (last - first + 1.0).max(0.0))
    }
}

impl<'a> ScaleSet<'a> {
    /// The IDs of the load balancer backend pools that its instances are known to join.
    pub fn backend_pools(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let pools = |ip: Field<'a>| ip.get("properties.loadBalancerBackendAddressPools").items();
        let ids = self.ip_configurations().flat_map(pools).map(|pool| pool.get("id"));
        ids.collect::<Vec<_>>().into_iter()
    }

    /// Whether a Basic load balancer cannot serve it, with the setting and the reason in words.
    pub fn outgrowing_basic(&self) -> (Truth<'a>, Field<'a>, &'static str) {
        let (single, zones) = (self.get("properties.singlePlacementGroup"), self.get("zones"));
        let causes = [
            (self.is_flexible(), self.get("properties.orchestrationMode"), "is Flexible"),
            (single.is_false(), single, "has several placement groups"),
            (zones.count().is(|count| count > 1), zones, "spans zones"),
        ];

        causes.into_iter().find(|(is, ..)| is.holds()).unwrap_or(causes[1])
    }

    /// The NAT pools in the input that its instances take a port from.
    pub fn nat_pools(&self) -> Vec<Part<'a>> {
        let listed = |ip: Field<'a>| ip.get("properties.loadBalancerInboundNatPools").items();
        let declared = |pool: Field<'a>| {
            let id = self.stack.id(pool.get("id")).value()?;
            let pools = Balancer::of(self.stack, id)?.parts("inboundNatPools");
            pools.into_iter().find(|pool| pool.id.is(id))
        };
        let mut pools: Vec<_> =
            self.ip_configurations().flat_map(listed).filter_map(declared).collect();
        // A NAT rule with a range of ports serves a backend pool in the same way.
        let is_joined = |rule: &Part<'a>| {
            let target = self.stack.id(rule.get("backendAddressPool.id")).value();
            let is_it = |id| self.backend_pools().any(|own| self.stack.holds_id(own, id).holds());
            rule.owner.exists().holds() && target.is_some_and(is_it)
        };
        for (balancer, _) in self.balancers() {
            pools.extend(balancer.parts("inboundNatRules").into_iter().filter(is_joined));
        }
        pools
    }

    /// The load balancers of its backend pools, each with the first ID that points into it.
    pub fn balancers(&self) -> Vec<(Balancer<'a>, Field<'a>)> {
        let mut found: Vec<(Balancer<'a>, Field<'a>)> = Vec::new();
        for pool in self.backend_pools() {
            let balancer = self.stack.id(pool).value().and_then(|id| Balancer::of(self.stack, id));
            let new = balancer.filter(|new| !found.iter().any(|(known, _)| known.id.is(new.id)));
            found.extend(new.map(|balancer| (balancer, pool)));
        }
        found
    }
}

impl<'a> Stack<'a> {
    /// The declared application gateway whose backend pool a field names. Terraform exports the
    /// pools as a set, from which any expression may pick one.
    pub fn gateway_of(&'a self, pool: Field<'a>) -> Option<Resource<'a>> {
        let by_id = self.id(pool).value().and_then(|id| self.declared(id.parent()?));
        let by_address = || {
            let address = &*pool.reads().filter(|it| it.top() == "backend_address_pool")?.address;
            self.of_kind(GATEWAY).find(|it| !it.is_data && it.address == address)
        };
        by_id.filter(|it| it.kind == GATEWAY).or_else(by_address)
    }
}
