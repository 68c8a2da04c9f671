//! The kinds of text that Terraform is written in.

use vmsslint_source::{Construct, Syntax};

/// The block that a `dynamic` generates spans the whole `dynamic` block.
pub const BLOCK: Syntax = Syntax::new(b"tfb", Construct::Block);
pub const EXPRESSION: Syntax = Syntax::new(b"tfe", Construct::Expression);
/// In a `.tf.json` or `.tfvars.json` file.
pub const JSON: Syntax = Syntax::new(b"tfj", Construct::Data);
pub const JSON_IN_HEREDOC: Syntax = Syntax::new(b"tfh", Construct::Data);
pub const JSON_IN_STRING: Syntax = Syntax::new(b"tfs", Construct::Data);

pub(crate) const ALL: &[Syntax] =
    &[BLOCK, EXPRESSION, JSON, JSON_IN_HEREDOC, JSON_IN_STRING, Syntax::YAML];
