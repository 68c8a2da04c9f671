use std::rc::Rc;

use vmsslint_source::{
    FileId, Mode, Presence, Problem, Product, Sources, Span, Value, View, Wiring,
};

/// What to read, beyond the files.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub mode: Mode,
    /// Values given for parameters by name, which override parameter files.
    pub parameters: &'a [(String, String)],
    /// Parameter files chosen by the user. With any, no other environment is looked for.
    pub parameter_files: &'a [FileId],
    /// The resource types to return, asked in lower case. Others are not evaluated.
    pub wanted: fn(&str) -> bool,
    /// A place whose innermost expression's value is wanted in [`Deployment::probed`].
    pub probe: Option<Span>,
    pub view: View,
}

/// One template with its nested deployments, evaluated for one parameter file; or a resource,
/// body or member that stands alone.
#[derive(Debug, Default)]
pub struct Deployment {
    /// The name of the template's file.
    pub root: String,
    /// The name of the parameter file, if there is one.
    pub environment: Option<String>,
    /// Whether it is there only because of [`View::has_bare_environments`].
    pub is_bare: bool,
    pub resources: Vec<Resource>,
    /// In a whole view: all that is not among `resources`.
    pub products: Vec<Product>,
    pub referenced: Vec<Referenced>,
    /// Set for a template that has a file of its own.
    pub wiring: Option<Wiring>,
    /// Whether another format deploys it, and so gives it its text and its parameters.
    pub is_embedded: bool,
    pub problems: Vec<Problem>,
    /// Every comment, with its markers, ordered by file and place.
    pub comments: Vec<Span>,
    /// Whether a required parameter has no value. Values then evidently come from elsewhere, and
    /// may override any default.
    pub lacks_inputs: bool,
    /// Whether resources may exist that are not listed: this is no whole template, or it links one.
    pub incomplete: bool,
    /// Whether the template takes its API versions from an `apiProfile`.
    pub has_api_profile: bool,
    pub probed: Option<(Span, Value)>,
    /// Set when a parameter file certainly belongs to the template, which is whole.
    pub arguments: Option<Arguments>,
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

/// One instance of a resource. Children and the content of nested deployments are listed too.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The full type in lower case, parents included. Empty for a body or member with no `type`.
    pub kind: Rc<str>,
    /// The full name, parents included: `web/health`. May be partly or wholly unknown.
    pub name: Value,
    /// What `resourceId` gives for it, so that IDs compare as [`Value::symbolic`] text.
    pub id: Value,
    /// The `type` member, or else the start of the body.
    pub header: Span,
    /// The evaluated object, with keys as written and `copy` loops expanded. A loop of unknown
    /// length gives one nullable unknown item of shape `Repeated`.
    pub body: Value,
    pub presence: Presence,
}

impl Resource {
    /// The name as it is written, without its quotes.
    pub fn written_name<'s>(&self, sources: &'s Sources) -> &'s str {
        let name = self.body.get_ignoring_case("name").filter(|name| !name.is_null());
        let written = name.and_then(|name| name.origin.as_ref());
        written.map_or("", |origin| sources.text(origin.span).trim_matches('"'))
    }

    /// The name when it is known and no secret, and else the expression that gives it.
    pub fn shown_name<'s>(&'s self, sources: &'s Sources) -> &'s str {
        let known = self.name.as_str().filter(|_| !self.name.marks.sensitive);
        let name = known.unwrap_or_else(|| self.written_name(sources));
        if name.is_empty() { "(unnamed)" } else { name }
    }
}
