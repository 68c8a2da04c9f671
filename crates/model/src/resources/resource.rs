use std::ops::Deref;

use vmsslint_source::graph::{Graph, NodeId};
use vmsslint_source::{New, Presence, Referent, Span, Syntax, Value, without_indices};

use super::blocks::Blocks;
use super::image::Choice;
use super::{Azurerm, ResourceId, Stack};
use crate::directive::{IGNORE, rule_names};
use crate::field::Field;
use crate::logic::Truth;

/// One instance of a resource or data source, of any type that the model knows.
#[derive(Clone, Copy)]
pub struct Resource<'a> {
    pub stack: &'a Stack<'a>,
    entry: &'a Entry<'a>,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Its place among the resources of its reading.
    pub index: usize,
    /// The ARM type, in lower case.
    pub kind: &'a str,
    /// The resource in ARM's shape.
    pub model: Field<'a>,
    /// Set when `model` is this request laid over what is deployed.
    pub(super) request: Option<Field<'a>>,
    /// What the user calls it: its Terraform address, or its name in a template.
    pub address: &'a str,
    pub header: Span,
    pub presence: Presence,
    pub is_data: bool,
    pub id: Option<ResourceId<'a>>,
    /// Set when the azurerm provider manages it.
    pub azurerm: Option<Azurerm<'a>>,
    /// Set when Terraform manages it, through either provider.
    pub terraform: Option<&'a vmsslint_source::Resource>,
    /// The Terraform block as written, meta-arguments included.
    pub terraform_body: Option<Field<'a>>,
    /// Set when the azurerm provider is still to check what is written.
    pub blocks: Option<Blocks<'a>>,
    pub(super) arm_id: Option<&'a Value>,
    /// Set for a scale set.
    pub(super) image: Option<&'a Choice<'a>>,
}

impl<'a> Entry<'a> {
    pub fn is_off(&self) -> bool {
        self.presence == Presence::Off
    }

    /// The model without what an update keeps of the deployed resource.
    pub fn request(&self) -> Field<'a> {
        self.request.unwrap_or(self.model)
    }

    /// Whether a field is, or is missing from, something that an update keeps.
    pub fn inherits(&self, field: Field<'_>) -> bool {
        self.request.is_some() && field.place().is_some_and(|it| it.syntax == Syntax::GENERATED)
    }
}

impl<'a> Resource<'a> {
    pub(super) fn new(stack: &'a Stack<'a>, entry: &'a Entry<'a>) -> Self {
        Self { stack, entry }
    }

    /// The field at an ARM path: `properties.upgradePolicy.mode`.
    pub fn get(self, path: &'a str) -> Field<'a> {
        self.model.get(path)
    }

    /// The resource as it is written: its Terraform block, or its object in a template.
    pub fn declaration(self) -> Field<'a> {
        self.terraform_body.unwrap_or(self.model)
    }

    /// Whether `count`, `for_each` or `condition` lets it be deployed.
    pub fn exists(self) -> Truth<'a> {
        match self.presence {
            Presence::On => Truth::YES,
            Presence::Maybe => Truth::UNDECIDED,
            Presence::Off => Truth::NO,
        }
    }

    /// For a refusal that is on record only in the azurerm provider: certain there, and probable
    /// in Azure itself.
    pub fn provider_is_witness(self) -> Truth<'a> {
        Truth::PROBABLY | self.azurerm.is_some()
    }

    pub fn parent(self) -> Option<Self> {
        self.stack.find(self.id?.parent()?)
    }

    /// The separate resources of one type below this one, such as the probes of a load balancer.
    pub fn children(self, kind: &'a str) -> impl Iterator<Item = Self> {
        let below = self.id.into_iter().flat_map(move |id| self.stack.below(id));
        below.filter(|child| child.kind == kind && !child.is_data).collect::<Vec<_>>().into_iter()
    }

    /// Whether this is what Azure reports of a deployed resource, which withholds its secrets.
    pub fn is_live(self) -> bool {
        self.get("properties.provisioningState").value().is_some()
    }

    /// Where a template lets a resource carry notes. A bare body is sent to Azure as it is, and
    /// has no place for them.
    pub fn metadata(self) -> Option<Field<'a>> {
        (self.terraform.is_none() && self.get("apiVersion").is_written())
            .then(|| self.get("metadata"))
    }

    /// The rule names under `metadata.vmsslint-ignore`: a list of them, or one string with commas.
    pub fn ignored_in_metadata(self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let listed = self.get("metadata").member(IGNORE);
        listed.items().chain([listed]).flat_map(|field| {
            let names = rule_names(field.text().value().unwrap_or_default());
            names.into_iter().map(move |name| (name, field))
        })
    }

    /// Whether it comes from a plan, where the provider has checked and defaulted it already.
    pub fn is_planned(self) -> bool {
        self.terraform_body.is_some_and(is_from_plan)
    }

    /// Whether `lifecycle.ignore_changes` covers a Terraform attribute, such as `tags["a"]`.
    pub fn ignores_changes_to(self, attribute: &str) -> Truth<'a> {
        let Some(body) = self.terraform_body else { return Truth::NO };
        if self.is_planned() {
            return Truth::UNDECIDED;
        }
        let plain = |path: &str| path.replace("[\"", ".").replace("\"]", "").replace("[0]", "");
        let attribute = plain(attribute);
        let covers = |entry: &str| {
            let rest = attribute.strip_prefix(&plain(entry));
            entry == "*" || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        };
        let ignored = body.get("lifecycle.ignore_changes");
        let all = ignored.value().and_then(Value::as_str) == Some("all");
        ignored.any(|entry| entry.text().is(covers)) | all
    }

    /// The text by which `user` can refer to this resource in Terraform, if they share a module.
    pub fn local_address(self, user: Self) -> Option<&'a str> {
        let (own, other) = (self.terraform?, user.terraform?);
        own.identifier()?;
        let local = own.address.strip_prefix(&*own.module)?.trim_start_matches('.');
        (own.module == other.module && !own.kind.is_empty()).then_some(local)
    }

    /// Whether Terraform deploys another resource first, as this one refers to it, directly or not.
    pub fn depends_on(self, other: Self) -> bool {
        let both = self.node().zip(other.node());
        both.is_some_and(|((graph, user), (_, needed))| graph.waits_for(user, needed))
    }

    /// Its Terraform block in the graph of references.
    pub fn node(self) -> Option<(&'a Graph, NodeId)> {
        let graph: &Graph = &self.stack.reading.wiring()?.graph;
        let name = without_indices(&self.terraform?.address);
        Some((graph, *graph.at(self.header).iter().find(|&&it| graph.nodes[it].name == name)?))
    }

    /// This resource's ID, to be written in `user`.
    pub fn id_for(self, user: Self) -> Option<New> {
        Some(New::Reference(self.referent(user)?.into()))
    }

    pub(crate) fn referent(self, user: Self) -> Option<Referent> {
        let referent = |name: &str, names| Referent {
            is_awaited: false,
            header: self.header,
            name: name.into(),
            names,
        };
        if self.terraform.is_some() {
            return Some(referent(self.local_address(user)?, Vec::new()));
        }
        let kind =
            self.get("type").text().value().filter(|kind| kind.eq_ignore_ascii_case(self.kind))?;
        let name = self.get("name");
        let names = match kind.matches('/').count() {
            1 => vec![New::Copy(name.origin()?.clone())],
            _ => name.text().value()?.split('/').map(New::from).collect(),
        };
        Some(referent(kind, names))
    }
}

impl<'a> Deref for Resource<'a> {
    type Target = Entry<'a>;

    fn deref(&self) -> &Entry<'a> {
        self.entry
    }
}

impl PartialEq for Resource<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry, other.entry)
    }
}

pub(super) fn is_from_plan(body: Field<'_>) -> bool {
    body.origin().is_some_and(|origin| origin.syntax == Syntax::GENERATED)
}
