//! The syntax of `.bicep` and `.bicepparam` files. Parsing always gives a tree and its problems.

mod brackets;
mod cursor;
mod expression;
mod statement;
mod text;
mod types;
mod uses;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::{Data, Extent, FileId, Mode, Problem, Sources, Span};

use self::cursor::Parser;
pub(crate) use self::cursor::{is_name, starts_statement};
pub(crate) use self::uses::Use;

pub(crate) struct File {
    pub(crate) id: FileId,
    pub(crate) name: String,
    /// In written order. A nested resource follows the one that it is in.
    pub(crate) declarations: Vec<Declaration>,
    /// The declarations of each name, but for outputs.
    names: FxHashMap<Rc<str>, Vec<usize>>,
    /// The names that are used and not declared.
    pub(crate) undeclared: Vec<(Rc<str>, Span)>,
    /// The function, in lower case, that gives what the file is deployed to.
    pub(crate) target_scope: String,
    pub(crate) comments: Vec<Span>,
    pub(crate) problems: Vec<Problem>,
    /// Whether some of the text could not be read, or is no declaration.
    pub(crate) is_damaged: bool,
    /// The headers of the modules that deploy it, once a project has been made of its files.
    pub(crate) callers: RefCell<Vec<Span>>,
}

pub(crate) struct Declaration {
    pub(crate) role: Role,
    pub(crate) name: Rc<str>,
    pub(crate) name_span: Span,
    /// From the keyword to the name, or to the type or path after it.
    pub(crate) header: Span,
    /// All of it, with its decorators.
    pub(crate) span: Span,
    pub(crate) decorators: Vec<Node>,
    /// The string that gives a resource's type or another file's path.
    pub(crate) target: Option<Node>,
    /// The type of a parameter or output, or what a `type` stands for.
    pub(crate) kind: Option<Node>,
    pub(crate) value: Option<Node>,
    /// The resource that it is written in.
    pub(crate) owner: Option<usize>,
    pub(crate) uses: Vec<Use>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Role {
    Parameter,
    /// `param name = value`, in a parameter file.
    Assignment,
    Variable,
    Resource,
    Existing,
    /// Members of a resource that are pasted without it.
    Fragment,
    Module,
    Output,
    Type,
    /// Its value is a lambda.
    Function,
    /// With the name in the other file, or none for `*`.
    Import(Option<Rc<str>>),
    Using,
    Extends,
    TargetScope,
    Extension,
    /// Metadata, tests and the like, which deploy nothing.
    Other,
}

/// An expression or a type.
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    pub(crate) parts: Vec<Node>,
    /// How many levels lie below it.
    height: u16,
}

/// Each says what the parts of the node are.
pub(crate) enum Kind {
    Literal(Data),
    /// An interpolated string: its pieces.
    Text,
    Name(Rc<str>),
    /// Items, spreads and gaps.
    List,
    /// Members and spreads.
    Object(Extent),
    /// A key and a value. In a type, its decorators follow.
    Member,
    Spread,
    /// The arguments.
    Call(Rc<str>),
    /// What it is called on, and then the arguments.
    Method(Rc<str>),
    /// The operands, for the ARM function of this name.
    Operator(&'static str),
    /// A value and a key or index.
    Select {
        is_safe: bool,
        from_end: bool,
    },
    /// The resource before `::`.
    Child(Rc<str>),
    /// The body.
    Lambda(Vec<Rc<str>>),
    /// The list and the body, with names for the item and perhaps the index.
    For(Vec<Rc<str>>),
    /// The condition and the body of a resource or module.
    If,
    /// What is in parentheses, or before a `!`.
    Same,
    /// Text that is left out or broken.
    Gap,
    Union,
    Optional,
    ArrayOf,
}

impl File {
    /// Parses a file, once for all readings and edits.
    pub(crate) fn of(sources: &Sources, id: FileId, mode: Mode) -> Rc<Self> {
        let source = sources.file(id);
        let parse = || Rc::new(Self::parse(&source.name, &source.text, id, mode));
        source.reading(parse).cloned().unwrap_or_else(parse)
    }

    /// A file that has been read as Bicep.
    pub(crate) fn parsed(sources: &Sources, id: FileId) -> Option<&Self> {
        sources.file(id).kept::<Rc<Self>>().map(|it| &**it)
    }

    /// Goes by the brackets, unless they do not add up and the indentation explains as much.
    pub(crate) fn parse(name: &str, text: &str, id: FileId, mode: Mode) -> Self {
        let read = |by_indentation| Parser::new(text, id, mode, by_indentation).statements();
        let mut parser = read(false);
        if parser.damage > 0 && !parser.is_too_deep {
            let guided = read(true);
            parser = if guided.damage <= parser.damage { guided } else { parser };
        }
        let mut scopes = parser.declarations.iter().filter(|it| it.role == Role::TargetScope);
        let scope = scopes.find_map(|it| it.value.as_ref()?.text()).unwrap_or("resourceGroup");
        let mut file = Self {
            target_scope: scope.to_ascii_lowercase(),
            id,
            name: name.to_owned(),
            problems: parser.take_problems(),
            declarations: if parser.is_too_deep { Vec::new() } else { parser.declarations },
            names: FxHashMap::default(),
            undeclared: Vec::new(),
            comments: parser.comments,
            is_damaged: parser.damage > 0,
            callers: RefCell::default(),
        };
        file.resolve(mode);
        file
    }

    /// The declaration that a name stands for, inside a declaration or else at the top.
    pub(crate) fn find(&self, name: &str, within: Option<usize>) -> Option<usize> {
        let owners = std::iter::successors(within, |&at| self.declarations[at].owner);
        owners.map(Some).chain([None]).find_map(|owner| self.child(owner, name))
    }

    pub(crate) fn child(&self, owner: Option<usize>, name: &str) -> Option<usize> {
        self.names.get(name)?.iter().copied().find(|&at| self.declarations[at].owner == owner)
    }

    pub(crate) fn all(&self, role: Role) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(move |it| it.role == role)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.all(role).next().is_some()
    }

    /// Whether it is a parameter file, or a paste with one in it.
    pub(crate) fn gives_values(&self) -> bool {
        self.declarations
            .iter()
            .any(|it| matches!(it.role, Role::Using | Role::Extends | Role::Assignment))
    }

    /// The declarations that name another file.
    pub(crate) fn links(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(|it| {
            let is_link =
                matches!(it.role, Role::Module | Role::Import(_) | Role::Using | Role::Extends);
            is_link && !it.target().is_empty()
        })
    }

    /// The full type of a resource or module, without its version.
    pub(crate) fn resource_type(&self, at: usize) -> String {
        let declaration = &self.declarations[at];
        let own = declaration.target().split('@').next().unwrap_or_default();
        match declaration.owner.filter(|_| !own.contains('.')) {
            _ if declaration.role == Role::Module => "Microsoft.Resources/deployments".into(),
            Some(owner) => format!("{}/{own}", self.resource_type(owner)),
            None => own.strip_prefix("az:").unwrap_or(own).into(),
        }
    }

    /// The API version of a resource, and where it is written.
    pub(crate) fn api_version(&self, at: usize) -> Option<(&str, Span)> {
        let declaration = &self.declarations[at];
        let Some((_, version)) = declaration.target().split_once('@') else {
            return self.api_version(declaration.owner?);
        };
        let string = declaration.target.as_ref()?.span;
        if string.range().len() != declaration.target().len() + 2 {
            return Some((version, string));
        }
        let end = string.end - 1;
        Some((version, Span { start: end - version.len() as u32, end, ..string }))
    }
}

impl Declaration {
    pub(crate) fn target(&self) -> &str {
        self.target.as_ref().and_then(Node::text).unwrap_or_default()
    }

    /// The call of a decorator, whose last part is its argument.
    pub(crate) fn decorator(&self, name: &str) -> Option<&Node> {
        self.decorators.iter().find(|it| it.calls(name))
    }

    /// The loop of a resource or module.
    pub(crate) fn repetition(&self) -> Option<(&[Rc<str>], &Node)> {
        let value = self.value.as_ref()?;
        if let Kind::For(names) = &value.kind { Some((names, &value.parts[0])) } else { None }
    }

    /// The condition of a resource or module.
    pub(crate) fn condition(&self) -> Option<&Node> {
        self.layers().find(|it| matches!(it.kind, Kind::If)).map(|it| &it.parts[0])
    }

    /// The object of a resource or module, inside its loop and condition.
    pub(crate) fn body(&self) -> Option<&Node> {
        self.layers().last().filter(|it| it.is_object())
    }

    fn layers(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(self.value.as_ref(), |it| {
            matches!(it.kind, Kind::For(_) | Kind::If).then(|| &it.parts[1])
        })
    }

    pub(crate) fn is_deployed(&self) -> bool {
        matches!(self.role, Role::Resource | Role::Module | Role::Fragment)
    }

    /// Whether it stands for something in Azure.
    pub(crate) fn is_symbol(&self) -> bool {
        self.is_deployed() || self.role == Role::Existing
    }
}

impl Node {
    /// The text of a string without interpolation.
    pub(crate) fn text(&self) -> Option<&str> {
        if let Kind::Literal(Data::String(text)) = &self.kind { Some(text) } else { None }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        if let Kind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// The key of a member, or of a selection, if it is spelled out.
    pub(crate) fn key(&self) -> Option<&str> {
        match self.kind {
            Kind::Member => self.parts[0].text(),
            Kind::Select { .. } => self.parts[1].text(),
            _ => None,
        }
    }

    /// The value of an object's member.
    pub(crate) fn member(&self, key: &str) -> Option<&Node> {
        let is_it = |it: &&Node| matches!(it.kind, Kind::Member) && it.key() == Some(key);
        self.parts.iter().rfind(is_it).map(|it| &it.parts[1])
    }

    pub(crate) fn is_object(&self) -> bool {
        matches!(self.kind, Kind::Object(_))
    }

    pub(crate) fn calls(&self, function: &str) -> bool {
        matches!(&self.kind, Kind::Call(name) | Kind::Method(name) if &**name == function)
    }

    /// What is inside its parentheses and before its `!`.
    pub(crate) fn bare(&self) -> &Node {
        if let Kind::Same = self.kind { self.parts[0].bare() } else { self }
    }

    /// Visits it and everything in it.
    pub(crate) fn visit<'n>(&'n self, visitor: &mut dyn FnMut(&'n Node)) {
        visitor(self);
        self.parts.iter().for_each(|part| part.visit(visitor));
    }
}
