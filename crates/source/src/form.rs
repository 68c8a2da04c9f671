//! What a rule may ask of the text at a place, and the new forms that it may ask for.

use crate::{Edit, New};

/// How something is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'s> {
    /// A list or an object with each of its parts written out.
    WrittenOut,
    /// One nested block, with no label.
    Block,
    /// An attribute of a resource of this type, read directly.
    Attribute {
        kind: &'s str,
        name: &'s str,
    },
    Other,
}

/// Another way to write what stands at a place.
#[derive(Clone, Copy, Debug)]
pub enum Restatement<'a> {
    /// The same resource's attribute `to`, where `from` is read.
    Attribute { from: &'a str, to: &'a str },
    /// A string with this text before it.
    After(&'a str),
    /// The opposite of a flag.
    Negation,
    /// The first word where a flag is true, and else the second.
    Choice(&'a str, &'a str),
    /// A block as an argument that holds an object, or the JSON of one.
    Argument { is_json: bool },
    /// A list as one `block` for each item, which is its `argument`.
    Blocks { block: &'a str, argument: &'a str },
    /// A string of JSON with each value in it properly escaped, if that is all that it takes.
    EscapedJson,
    /// A resource's declaration with another type.
    Type { from: &'a str, to: &'a str },
}

pub enum Restated {
    Value(New),
    Edits(Vec<Edit>),
}

/// What a fix wants done to a string.
#[derive(Clone, Copy, Debug)]
pub enum Function {
    Base64,
    /// Compresses it first.
    CompressedBase64,
    /// Gives the text of the file that it names.
    File,
    Trim,
}
