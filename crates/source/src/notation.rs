//! What a format tells the search for secrets, which has to read broken text too.

/// How the files of a format are written.
pub struct Notation {
    /// The first that fits is read. A heredoc has the escapes and holes of the first of all.
    pub strings: &'static [Quoting],
    /// A token of its own and its length, given the text before a place and the text from there.
    pub token: fn(&str, &str) -> Option<(Kind, usize)>,
    /// The words that declare the name after them. With any, a name alone is a reference.
    pub keywords: &'static [&'static str],
    /// What the words before a brace, or a keyword with its name and a string, declare.
    pub heading: for<'a> fn(&[&'a str]) -> Option<(&'a str, Block)>,
    /// What a reference stands for, given the names in its path.
    pub reference: for<'a> fn(&[&'a str]) -> Option<Use<'a>>,
    /// Whether a key is only a label, given the keys of the two objects around it, nearest first.
    pub is_label: fn(&[&str]) -> bool,
    /// Whether the file hands whole objects on as inputs.
    pub is_settings: bool,
    /// Words with spaces between them. They hold in every file, as one format can embed another.
    pub terms: &'static [(Term, &'static str)],
}

impl Notation {
    pub const JSON: Self = Self {
        strings: &[Quoting::JSON],
        token: |_, _| None,
        keywords: &[],
        heading: |_| None,
        reference: |_| None,
        is_label: |_| false,
        is_settings: false,
        terms: &[],
    };
}

/// One way to write a string.
#[derive(Clone, Copy)]
pub struct Quoting {
    pub open: &'static str,
    pub close: &'static str,
    pub lines: Lines,
    /// What is text, although it has the closing quote or starts like a hole.
    pub escapes: &'static [&'static str],
    /// What opens code, which a brace closes.
    pub holes: &'static [&'static str],
    /// The strings inside one whose whole content is code. `None` if it is text.
    pub code: fn(&str) -> Option<&'static [Quoting]>,
}

impl Quoting {
    pub const JSON: Self =
        Self { escapes: &["\\\"", "\\\\"], ..Self::plain("\"", Lines::ManyIfClosed) };

    pub const fn plain(quote: &'static str, lines: Lines) -> Self {
        Self { open: quote, close: quote, lines, escapes: &[], holes: &[], code: |_| None }
    }
}

/// How far a string may run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    One,
    ManyInHoles,
    /// One, unless a comma or a bracket follows the closing quote.
    ManyIfClosed,
    Many,
}

/// What a token is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A name, a dotted reference or a number.
    Word,
    /// Literal text without its quotes: a whole string, or one piece of a template.
    Text,
    /// A comment without its markers.
    Comment,
    /// A bracket, or `"` around the pieces of a template or the code in a string.
    Open(char),
    Close,
    Equals,
    Colon,
    Comma,
    Question,
    Comparison,
    /// What makes the call after it a remark on the next declaration.
    Decorator,
    Newline,
    Other,
}

/// What stands under a name or between brackets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Block {
    #[default]
    Value,
    Type,
    /// An input or an output of the module in its folder.
    Input,
    Output,
    /// Values that are for that module alone.
    Locals,
    /// The arguments of another module.
    Call,
    Resource,
    /// A resource whose value or content is a secret.
    Secret,
    /// A resource whose result is made of its arguments.
    Relay,
    /// The arguments of a [`Term::Conceals`].
    Concealed,
    Other,
}

/// What a value is made from.
#[derive(Clone, Copy)]
pub enum Use<'a> {
    /// A variable, local or parameter.
    Declared(&'a str),
    /// An output of a module.
    Output(&'a str),
    /// A member of one of those, or of a loop's item.
    Member(&'a str),
    /// A member, after the name of what holds it.
    MemberOf(&'a str, &'a str),
    /// A value that another file hands on.
    Exposed(&'a str),
    /// A [`Block::Relay`], by the last two words of its heading.
    Relay(&'a str, &'a str),
    /// An item of the nearest [`Term::Collection`].
    Item,
    /// A file, by the end of its path.
    File(&'a str),
}

/// What a word means. Letter case does not count in the names of functions and members.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    /// A function whose arguments pick or test something, and are no part of the result.
    Selects,
    Joins,
    /// A function or decorator that makes a value secret.
    Conceals,
    /// A function whose first argument names a file, a declaration or an environment variable.
    ReadsFile,
    ReadsDeclared,
    ReadsEnvironment,
    /// A function whose second argument names a member of its first.
    ReadsMember,
    /// A member that describes its declaration, holds its value, or holds its default.
    Description,
    Value,
    Default,
    /// A member that makes its declaration secret if it is true, and a `type` that does so.
    SecretFlag,
    SecretType,
    /// A member whose path ends in the name of a declared type, and one that holds such types.
    TypeLink,
    Types,
    /// A member whose own members are declarations, or modules with their arguments.
    Scope,
    Calls,
    /// A member that mirrors a resource, with `true` for each secret.
    Mirror,
    /// A member that repeats its block for each item, and one that has a called module's folder.
    Collection,
    Source,
    /// How an environment variable starts that sets an input.
    InputPrefix,
    /// How a reference starts: always, and as other text may too.
    Root,
    LikelyRoot,
}
