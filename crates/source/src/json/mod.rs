//! JSON text to values with origins, values to text, and edits that keep the text's layout.

mod build;
mod edit;
mod gaps;
mod parse;
mod print;
mod render;
mod tokens;

pub use build::keep_last_of_each_key;
pub use edit::edits;
pub use parse::{Dialect, Document, Options, data, parse, recover};
pub use print::{compact, pretty, quoted};
pub use render::Spelling;
