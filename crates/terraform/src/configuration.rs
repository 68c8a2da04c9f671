use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{FileId, Mode, Presence, Problem, Product, Span, Value, View, Wiring};

use crate::syntax::text::is_identifier;

/// What to read, beyond the files.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub mode: Mode,
    /// Values given as with `-var`.
    pub variables: &'a [(String, String)],
    /// Files given as with `-var-file`. With any, no other environment is looked for.
    pub variable_files: &'a [FileId],
    /// The resource types to return. Others are evaluated only as far as these refer to them.
    pub wanted: fn(&str) -> bool,
    /// A place whose innermost expression's value is wanted in [`Configuration::probed`].
    pub probe: Option<Span>,
    pub view: View,
}

/// One root module, with its child modules, evaluated for one environment.
#[derive(Debug, Default)]
pub struct Configuration {
    /// The folder of the root module, as a prefix of its files' names.
    pub root: String,
    /// The name of the variable file that sets this environment apart, if there is one.
    pub environment: Option<String>,
    /// Whether it is there only because of [`View::has_bare_environments`].
    pub is_bare: bool,
    pub resources: Vec<Resource>,
    /// In a whole view: all that is not among `resources`.
    pub products: Vec<Product>,
    /// The names of the arguments, locals and outputs whose expressions fail.
    pub failures: BTreeSet<String>,
    /// In a plan: the types of all resources, wanted or not.
    pub planned_kinds: BTreeSet<String>,
    /// `None` for a plan.
    pub wiring: Option<Wiring>,
    /// Whether nothing shows that the module is deployed as it is, so that its callers are unknown.
    pub is_library: bool,
    /// Whether it calls a module that is deployed by itself as well.
    pub calls_a_root: bool,
    pub problems: Vec<Problem>,
    /// What the configuration says of the azurerm provider.
    pub provider: Provider,
    pub moved: Vec<Moved>,
    /// The addresses that Terraform lets go of without destroying what is there.
    pub forgotten: Vec<String>,
    /// Whether it was read from a plan.
    pub is_plan: bool,
    /// What a plan does to each resource, by its address.
    pub planned: FxHashMap<Rc<str>, PlannedChange>,
    /// Every comment, with its markers, ordered by file and place.
    pub comments: Vec<Span>,
    /// Whether a required variable of the root module has no value. Values then evidently come
    /// from elsewhere, and may override any default.
    pub lacks_inputs: bool,
    /// Whether resources may exist that are not listed: a module was not read, or a block broke.
    pub incomplete: bool,
    pub probed: Option<(Span, Value)>,
}

/// One instance of a `resource` or `data` block.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The type: `azurerm_subnet`. Empty for a pasted body that has no header.
    pub kind: Rc<str>,
    /// The second label.
    pub name: Rc<str>,
    pub is_data: bool,
    /// The address of the module instance: `module.web["a"]`. Empty in the root module.
    pub module: Rc<str>,
    /// The full address, as in [`vmsslint_source::Reference::address`].
    pub address: Rc<str>,
    /// The block's type and labels.
    pub header: Span,
    /// An object of the attributes and nested blocks, with the whole block as its origin.
    ///
    /// The blocks of one type are a list of objects, even when there is one; the list has no
    /// origin. A `dynamic` block adds what it generates: nothing (the list is still there, with
    /// the marks of `for_each`), or one nullable unknown of shape `Repeated` when `for_each` is
    /// unknown. An attribute that is null stays, as null. Meta-arguments are members too; the
    /// references in `depends_on`, `provider` and `lifecycle` are strings of their source text.
    pub body: Value,
    pub presence: Presence,
}

impl Resource {
    /// The name, if an expression can hold it. A label in quotes may be any text.
    pub fn identifier(&self) -> Option<&str> {
        Some(&*self.name).filter(|name| is_identifier(name))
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
