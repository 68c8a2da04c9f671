//! The kinds of text that templates are written in.

use vmsslint_source::{Construct, Syntax};

/// In a template or parameter file, where a string in brackets is an expression.
pub const JSON: Syntax = Syntax::new(b"arj", Construct::Data);
/// A part of an expression, inside its JSON string.
pub const EXPRESSION: Syntax = Syntax::new(b"are", Construct::Expression);
