use vmsslint_source::{FileId, Mode, Span, View};

/// What to read, beyond the files.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub mode: Mode,
    /// Values given for parameters by name, which override parameter files.
    pub parameters: &'a [(String, String)],
    /// Parameter files chosen by the user. With any, no other environment is looked for.
    pub parameter_files: &'a [FileId],
    pub layout: &'a vmsslint_source::Layout,
    /// The resource types to return, asked in lower case. Others are not evaluated.
    pub wanted: fn(&str) -> bool,
    /// A place whose innermost expression's value is wanted in the reading.
    pub probe: Option<Span>,
    pub view: View,
}
