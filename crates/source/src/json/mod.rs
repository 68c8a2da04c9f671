//! JSON text to values with origins, values to text, and edits that keep the text's layout.

mod build;
mod edit;
mod gaps;
mod parse;
mod print;
mod render;
mod scan;
mod tokens;

pub use build::keep_last_of_each_key;
pub use edit::edits;
pub use parse::{Dialect, Document, Options, data, parse, recover};
pub use print::{compact, pretty, quoted};
pub use render::Spelling;
pub use scan::{Member, each_object};

/// Why a string is not JSON, whatever its unknown parts turn out to be.
#[derive(Clone, Debug)]
pub struct JsonError {
    /// Names the cause, and repeats nothing of the text.
    pub message: String,
}

/// Gives the data in a string of JSON, with origins inside the text that the string is made from.
pub type Decode<'a> = &'a dyn Fn(&crate::Value) -> Result<crate::Value, JsonError>;
