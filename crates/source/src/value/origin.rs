use std::rc::Rc;

use crate::{Span, Syntax, Value};

/// Where a value is written, and where that expression took it from.
#[derive(Clone, Debug)]
pub struct Origin {
    /// The expression, or a whole block from its type to its closing brace.
    pub span: Span,
    /// The name before it: an attribute's name, a member's key with its quotes, a block's header.
    pub key: Option<Span>,
    pub syntax: Syntax,
    /// Set when the expression only hands on a value that is written somewhere else.
    pub via: Option<Rc<Via>>,
}

/// One step through a variable, local, parameter, module boundary or chosen branch.
#[derive(Debug)]
pub struct Via {
    pub hop: Hop,
    pub origin: Origin,
    /// What declares the values that a parameter may take: an object that may have `allowedValues`,
    /// `minValue` and `maxValue`, as they are written, and `required` for a member that has to stay.
    pub limits: Option<Box<Value>>,
}

/// What an expression takes its value from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hop {
    /// A variable or parameter that a caller may set.
    Input,
    /// A local value, or a template's variable.
    Local,
    /// An output of a module.
    Output,
    /// One of its own parts: the chosen branch, or the argument that a function hands on.
    Branch,
    /// The present item of the loop that repeats a resource or a block.
    LoopItem,
    /// Anything else, such as another resource. A fix does not follow a value there.
    Other,
}

/// Steps kept of a longer trail. Its middle says little, and a bound keeps dropping it shallow.
const LONGEST_TRAIL: usize = 12;

/// Two origins are equal if they are the same text, whatever value it had.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.span == other.span
    }
}

impl Origin {
    pub fn new(span: Span, syntax: Syntax) -> Self {
        Self { span, key: None, syntax, via: None }
    }

    pub fn with_key(self, key: Span) -> Self {
        Self { key: Some(key), ..self }
    }

    /// This place, as one that hands on the value written at `source`.
    pub fn through(self, hop: Hop, mut source: Origin) -> Self {
        if source.trail().count() > LONGEST_TRAIL {
            source.via = source.via.and_then(|via| via.origin.via.clone());
        }
        Self { via: Some(Rc::new(Via { hop, origin: source, limits: None })), ..self }
    }

    /// This place and every one that the value came through, nearest first.
    pub fn trail(&self) -> impl Iterator<Item = &Origin> {
        std::iter::successors(Some(self), |origin| origin.via.as_ref().map(|via| &via.origin))
    }

    /// The place where the value itself is written or computed.
    pub fn root(&self) -> &Origin {
        self.trail().last().unwrap_or(self)
    }

    /// The name together with the value.
    pub fn whole(&self) -> Span {
        self.key.map_or(self.span, |key| key.to(self.span))
    }
}
