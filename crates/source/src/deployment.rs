//! What every front end makes of its files: the resources that are deployed together.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{FileId, Presence, Problem, Product, Span, Value, Wiring};

/// Who turns a reading's resources into requests, whatever language they are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sender {
    /// Terraform's providers. Resources have their types and attributes.
    #[default]
    Terraform,
    /// Azure Resource Manager. Resources have the shape of its requests.
    Template,
}

/// One root module or template, with all that it calls, evaluated for one environment.
#[derive(Debug, Default)]
pub struct Reading {
    pub sender: Sender,
    /// The folder of the root module, as a prefix of its files' names, or the file of the template.
    pub root: String,
    /// The name of the variable or parameter file that sets this environment apart.
    pub environment: Option<String>,
    /// Whether it is there only because of [`crate::View::has_bare_environments`].
    pub is_bare: bool,
    pub resources: Vec<Resource>,
    /// In a whole view: all that is not among `resources`.
    pub products: Vec<Product>,
    /// The names of the arguments, locals and outputs whose expressions fail.
    pub failures: BTreeSet<String>,
    /// `None` for a plan, and for a template that has no file of its own.
    pub wiring: Option<Wiring>,
    pub problems: Vec<Problem>,
    /// Every comment, with its markers, ordered by file and place.
    pub comments: Vec<Span>,
    /// Whether a required input has no value. Values then evidently come from elsewhere, and may
    /// override any default.
    pub lacks_inputs: bool,
    /// Whether resources may exist that are not listed: a part was not read, or a block broke.
    pub incomplete: bool,
    pub probed: Option<(Span, Value)>,
    /// Whether nothing shows that the module is deployed as it is, so that its callers are unknown.
    pub is_library: bool,

    // What only Terraform has.
    /// What the configuration says of the azurerm provider.
    pub provider: Provider,
    /// The variable files that were laid under the environment's own, because of their names.
    pub shared_files: Vec<crate::FileId>,
    /// In a comparison: the arguments that decide the results of each resource and data source
    /// whose results are read, by its address.
    pub asked: FxHashMap<Rc<str>, Value>,
    /// In a comparison: for the address of a resource, an object with what each entry of its
    /// `replace_triggered_by` names.
    pub triggers: FxHashMap<Rc<str>, Value>,
    pub moved: Vec<Moved>,
    /// The addresses that Terraform lets go of without destroying what is there.
    pub forgotten: Vec<String>,
    /// Whether it was read from a plan.
    pub is_plan: bool,
    /// Whether it is the state that a plan starts from.
    pub is_prior: bool,
    /// What a plan does to each resource, by its address.
    pub planned: FxHashMap<Rc<str>, PlannedChange>,
    /// In a plan: the types of all resources, wanted or not.
    pub planned_kinds: BTreeSet<String>,

    // What only a template has.
    pub referenced: Vec<Referenced>,
    /// Whether Terraform deploys it, and so gives it its text and its parameters.
    pub is_embedded: bool,
    /// The files of later front ends that are not read by themselves: templates that its source
    /// deploys as modules, or that were compiled from it.
    pub covers: Vec<FileId>,
    /// Whether it takes its API versions from an `apiProfile`.
    pub has_api_profile: bool,
    /// Set when a parameter file certainly belongs to the template, which is whole.
    pub arguments: Option<Arguments>,
}

impl Reading {
    pub fn environment(&self) -> Option<&str> {
        self.environment.as_deref()
    }

    pub fn wiring(&self) -> Option<&Wiring> {
        self.wiring.as_ref()
    }

    pub fn is_terraform(&self) -> bool {
        self.sender == Sender::Terraform
    }

    /// The types of all its resources and data sources, as written, also those that the model does
    /// not know. `None` if they cannot be listed.
    pub fn declared_kinds(&self) -> Option<Vec<&str>> {
        let nodes = || Some(self.wiring()?.graph.nodes.iter().filter(|node| node.is_product));
        if !self.is_terraform() {
            return Some(nodes()?.map(|node| &*node.name).collect());
        }
        let blocks = nodes().into_iter().flatten().filter_map(|node| node.name.rsplit('.').nth(1));
        Some(blocks.chain(self.planned_kinds.iter().map(|it| &**it)).collect())
    }

    /// The instances of the declaration with this header, switched off or not.
    pub fn declared_at(&self, header: Span) -> impl Iterator<Item = &Resource> {
        self.resources.iter().filter(move |resource| resource.header == header)
    }
}

/// One instance of a resource. Children and the content of modules are listed too.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The type: `azurerm_subnet`, or a template's full type in lower case. Empty for a pasted body
    /// that has none.
    pub kind: Rc<str>,
    /// What its declaration is called in the text: Terraform's second label, or a template's `name`
    /// as it is written.
    pub name: Rc<str>,
    /// Whether it is only looked up.
    pub is_data: bool,
    /// The address of the module instance: `module.web["a"]`. Empty in the root module.
    pub module: Rc<str>,
    /// What the user calls this instance: the full address, as in [`crate::Reference::address`], or
    /// its name in Azure. It holds no secret.
    pub address: Rc<str>,
    /// In a template: what `resourceId` gives for it, so that IDs compare as [`Value::symbolic`]
    /// text.
    pub id: Option<Value>,
    /// The block's type and labels, the `type` member, or else the start of the body.
    pub header: Span,
    /// The evaluated object, with the whole declaration as its origin. A loop of unknown length
    /// gives one nullable unknown item of shape `Repeated`.
    ///
    /// In Terraform, the blocks of one type are a list of objects, even when there is one; the list
    /// has no origin. A `dynamic` block that generates nothing leaves the list, with the marks of
    /// `for_each`. An attribute that is null stays, as null. Meta-arguments are members too; the
    /// references in `depends_on`, `provider` and `lifecycle` are strings of their source text.
    pub body: Value,
    pub presence: Presence,
}

impl Resource {
    /// The name, if an expression can hold it. A label in quotes may be any text.
    pub fn identifier(&self) -> Option<&str> {
        let starts_well = self.name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let is_plain = self.name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        (starts_well && is_plain).then_some(&self.name)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Provider {
    /// The version constraints of every module, from `required_providers` and provider blocks.
    pub constraints: Vec<Value>,
    /// The version in the lock file.
    pub locked: Option<Value>,
    /// The bodies of the root module's `provider "azurerm"` blocks, shaped like [`Resource::body`].
    pub blocks: Vec<Value>,
}

/// What Terraform will do to one resource instance.
#[derive(Clone, Debug)]
pub struct PlannedChange {
    /// In order: `no-op`, `create`, `update`, `delete` or `forget`. A replacement is two.
    pub actions: Vec<String>,
}

/// A `moved` block, with both addresses made absolute.
#[derive(Clone, Debug)]
pub struct Moved {
    pub from: String,
    pub to: String,
}

/// One call of `reference` or of a `list` function.
#[derive(Debug)]
pub struct Referenced {
    /// The header of the resource that calls.
    pub header: Span,
    pub call: Option<Span>,
    /// The name or ID of the resource that is read.
    pub target: Value,
}

/// What a template asks for and what its parameter file gives, both as written.
#[derive(Clone, Debug)]
pub struct Arguments {
    /// The template's `parameters` object.
    pub declared: Value,
    /// The parameter file's object of `{ "value": … }` members.
    pub given: Value,
}
