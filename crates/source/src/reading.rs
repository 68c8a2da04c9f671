//! What the readers of both formats take and give besides values.

use crate::{Edit, Span};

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
    /// False where the text may be deployed all the same.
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
