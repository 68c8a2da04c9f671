//! Which declarations each one names.

use std::rc::Rc;

use vmsslint_source::{Mode, Problem, ProblemKind, Span};

use super::{File, Kind, Node, Role};

/// Names that need no declaration.
const GIVEN: [&str; 4] = ["sys", "az", "this", "base"];

/// One mention of a declaration in the same file.
pub(crate) struct Use {
    pub(crate) of: usize,
    pub(crate) span: Span,
    /// The key after it, or for a module the one after `outputs`.
    pub(crate) member: Option<Rc<str>>,
}

struct Walk<'f> {
    file: &'f File,
    within: usize,
    locals: Vec<&'f str>,
    uses: Vec<Use>,
    undeclared: Vec<(Rc<str>, Span)>,
}

impl File {
    pub(super) fn resolve(&mut self, mode: Mode) {
        // A paste may both declare a parameter and give it a value.
        for is_assignment in [false, true] {
            for (at, it) in self.declarations.iter().enumerate() {
                let is_named =
                    !it.name.is_empty() && !matches!(it.role, Role::Output | Role::Other);
                if is_named && (it.role == Role::Assignment) == is_assignment {
                    self.names.entry(it.name.clone()).or_default().push(at);
                }
            }
        }
        for within in 0..self.declarations.len() {
            let (locals, uses, undeclared) = Default::default();
            let mut walk = Walk { file: self, within, locals, uses, undeclared };
            self.declarations[within].value.iter().for_each(|value| walk.node(value, [None; 2]));
            let Walk { uses, undeclared, .. } = walk;
            self.declarations[within].uses = uses;
            self.undeclared.extend(undeclared);
        }
        // An extension brings names of its own.
        if self.has(Role::Extension) {
            self.undeclared.clear();
        }
        if mode == Mode::Project && !self.is_damaged {
            // The name is not repeated: it may be a secret without its quotes.
            let message = "This name is not declared in the file.";
            let help = "Declare it, or put it in single quotes if it is text.";
            let problem = |(_, span): &(_, Span)| {
                Problem::new(ProblemKind::Evaluation, *span, message).with_help(help)
            };
            self.problems.extend(self.undeclared.iter().take(50).map(problem));
        }
    }

    /// The declaration that a name, or a path with `::`, stands for.
    pub(crate) fn declaration_of(&self, node: &Node, within: Option<usize>) -> Option<usize> {
        match &node.bare().kind {
            Kind::Name(name) => self.find(name, within),
            Kind::Child(name) => {
                self.child(Some(self.declaration_of(&node.bare().parts[0], within)?), name)
            }
            _ => None,
        }
    }
}

impl<'f> Walk<'f> {
    /// `keys` are the first two that are selected from the node.
    fn node(&mut self, node: &'f Node, keys: [Option<&'f str>; 2]) {
        let outer = self.locals.len();
        let (mut first, mut rest) = ([None; 2], &node.parts[..]);
        match &node.kind {
            Kind::Name(name) if self.locals.contains(&&**name) => {}
            Kind::Name(_) | Kind::Child(_) => {
                match (self.file.declaration_of(node, Some(self.within)), &node.kind) {
                    (Some(of), _) => return self.note(of, node.span, keys),
                    (None, Kind::Name(name)) if !GIVEN.contains(&&**name) => {
                        self.undeclared.push((name.clone(), node.span));
                    }
                    _ => {}
                }
            }
            Kind::Call(name) => {
                let is_function = |&at: &usize| {
                    matches!(self.file.declarations[at].role, Role::Function | Role::Import(_))
                };
                if let Some(of) = self.file.find(name, None).filter(is_function) {
                    self.note(of, node.span, [None; 2]);
                }
            }
            Kind::Same => first = keys,
            Kind::Select { .. } => first = node.key().map_or(keys, |key| [Some(key), keys[0]]),
            Kind::Lambda(names) | Kind::For(names) => {
                let (sources, body) = node.parts.split_at(node.parts.len() - 1);
                sources.iter().for_each(|source| self.node(source, [None; 2]));
                self.locals.extend(names.iter().map(|name| &**name));
                rest = body;
            }
            _ => {}
        }
        rest.iter().for_each(|part| self.node(part, std::mem::take(&mut first)));
        self.locals.truncate(outer);
    }

    fn note(&mut self, of: usize, span: Span, keys: [Option<&str>; 2]) {
        let member = match (&self.file.declarations[of].role, keys) {
            (Role::Module, [Some("outputs"), name]) => name,
            (Role::Resource | Role::Existing, [key, _]) => key,
            _ => None,
        };
        self.uses.push(Use { of, span, member: member.map(Rc::from) });
    }
}
