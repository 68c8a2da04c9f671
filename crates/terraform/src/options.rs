use vmsslint_source::{FileId, Mode, Span, View};

/// What to read, beyond the files.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub mode: Mode,
    /// Values given as with `-var`.
    pub variables: &'a [(String, String)],
    /// Files given as with `-var-file`. With any, no other environment is looked for.
    pub variable_files: &'a [FileId],
    pub layout: &'a vmsslint_source::Layout,
    /// The resource types to return. Others are evaluated only as far as these refer to them.
    pub wanted: fn(&str) -> bool,
    /// A place whose innermost expression's value is wanted in the reading.
    pub probe: Option<Span>,
    pub view: View,
}
