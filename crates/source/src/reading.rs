//! What the readers of both formats take and give besides values.

use std::cell::LazyCell;
use std::rc::Rc;

use crate::graph::Graph;
use crate::{Edit, FileId, Glob, Origin, Span, Value};

/// How a reading departs from that of a plain check, to show what an edit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Evaluates the products that are not wanted too.
    pub is_whole: bool,
    /// Takes the variables of a library and the parameters of a template as unknown, whatever their defaults.
    pub is_for_any_caller: bool,
    /// Also reads a root module or template without its named variable or parameter files, if one
    /// of them gives it nothing that it requires.
    pub has_bare_environments: bool,
    /// Set when two states are compared. A result of another resource then differs with what that
    /// is asked for, and a value such as the time differs between the states.
    pub state: Option<State>,
}

/// One side of a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Before,
    After,
}

impl View {
    pub const PLAIN: Self = Self {
        is_whole: false,
        is_for_any_caller: false,
        has_bare_environments: false,
        state: None,
    };
}

/// One instance of something that a deployment makes, shows or checks: a resource, an output, a
/// provider, a variable's validation.
#[derive(Clone, Debug)]
pub struct Product {
    /// The same for all instances of a loop, and in two readings.
    pub declaration: String,
    /// What the user calls it. It holds no secret.
    pub address: Rc<str>,
    pub header: Span,
    pub value: Value,
    pub presence: Presence,
    /// Whether it is a condition that Terraform stops at if it is false.
    pub is_condition: bool,
}

/// How the text of a reading hangs together.
#[derive(Clone, Debug)]
pub struct Wiring {
    /// Made when it is first asked for, and shared by all environments.
    pub graph: Rc<LazyCell<Graph, Box<dyn FnOnce() -> Graph>>>,
    /// The files of the graph that this environment does not read, as their modules are off.
    pub unread_files: Vec<FileId>,
    /// The variable or parameter files.
    pub value_files: Vec<FileId>,
    /// Their entries, each with its key in [`Graph::inputs`].
    pub entries: Vec<(Span, Rc<str>)>,
    pub arguments: Vec<Argument>,
    /// The files that functions read. An edit of one may change anything.
    pub data_files: Vec<FileId>,
    /// What functions asked for, and the input may lack.
    pub wanted: Vec<Wanted>,
}

/// A file, or the files in a folder that match a pattern. Paths are as the input's names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wanted {
    pub path: String,
    pub pattern: Option<Glob>,
    /// Whether the path is the folder of a module.
    pub is_module: bool,
}

/// What a variable or parameter was given, or else its default.
#[derive(Clone, Debug)]
pub struct Argument {
    /// The address of the module instance that takes it. Empty for a root module or template.
    pub module: Rc<str>,
    pub name: Rc<str>,
    pub value: Value,
    /// The `module` block, or the body of the variable file, that could override it.
    pub vacancy: Option<Origin>,
}

impl Wanted {
    pub fn file(path: String) -> Self {
        Self { path, pattern: None, is_module: false }
    }
}

impl Wiring {
    pub fn new(graph: impl FnOnce() -> Graph + 'static) -> Self {
        let graph = Rc::new(LazyCell::new(Box::new(graph) as Box<dyn FnOnce() -> Graph>));
        let (unread_files, value_files, entries, arguments, data_files, wanted) =
            Default::default();
        Self { graph, unread_files, value_files, entries, arguments, data_files, wanted }
    }
}

/// How much is forgiven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Files on disk: what Terraform or Azure cannot parse is an error.
    Project,
    /// Text from a clipboard: prose, fences, dots and fragments are forgiven.
    Paste,
}

/// Whether `count`, `for_each` or `condition` lets a resource be deployed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Presence {
    /// Switched off. It is still evaluated once, with an unknown loop variable.
    Off,
    /// The switch is unknown. It is evaluated once, with an unknown loop variable.
    Maybe,
    On,
}

/// Something wrong with the text itself, or a part of it that could not be read.
#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    /// Names the cause, and never repeats a value from the input.
    pub message: String,
    pub help: Option<String>,
    pub repair: Option<Repair>,
    /// False where the text may be deployed all the same, or a missing file may be only a script.
    pub is_certain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProblemKind {
    /// The text does not parse.
    Syntax,
    /// Smart quotes or no-break spaces, from a word processor or a wiki.
    Typography,
    /// Syntax that only Terraform 0.11 and earlier accept.
    OldSyntax,
    /// It parses, but evaluating it is bound to fail: a cycle, an undeclared parameter.
    Evaluation,
    /// Something that may hold resources was not given: a remote module, a linked template.
    NotChecked,
    /// A file that an expression reads was not given, or cannot be decoded.
    MissingFile,
    /// The evaluation budget ran out, so values became unknown.
    Budget,
    /// Nesting past the limit. The input is refused.
    TooDeep,
}

/// Edits that fix a problem and keep what the author meant.
#[derive(Clone, Debug)]
pub struct Repair {
    pub title: String,
    pub edits: Vec<Edit>,
}

impl Problem {
    pub fn new(kind: ProblemKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), help: None, repair: None, is_certain: true }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn with_repair(self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { repair: Some(Repair { title: title.into(), edits }), ..self }
    }
}
