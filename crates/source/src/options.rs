use crate::{FileId, Layout, Mode, Span, View};

/// How a front end is to read its files.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    pub mode: Mode,
    /// Values given for inputs by name, which override those in files.
    pub values: &'a [(String, String)],
    /// The files that the user chose to take values from, in any format. With any, no other
    /// environment is looked for.
    pub value_files: &'a [FileId],
    pub layout: &'a Layout,
    /// A place whose innermost expression's value is wanted in [`crate::Reading::probed`].
    pub probe: Option<Span>,
    pub view: View,
    /// Tells the resource types to return, a template's in lower case. Others are evaluated only
    /// as far as these need them.
    pub wanted: fn(&str) -> bool,
    /// Tells those of them that are checked only for the sake of the others around them.
    pub is_companion: fn(&str) -> bool,
    /// Whether a provider may fill in the attribute or block at a path in a resource of a type.
    pub is_computed: fn(&str, &[&str]) -> bool,
}

impl Options<'_> {
    /// Every resource of files on disk, with no values but theirs.
    pub const PLAIN: Self = Self {
        mode: Mode::Project,
        values: &[],
        value_files: &[],
        layout: Layout::NONE,
        probe: None,
        view: View::PLAIN,
        wanted: |_| true,
        is_companion: |_| false,
        is_computed: |_, _| true,
    };
}
