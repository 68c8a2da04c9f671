//! What the text at a place is, for all that do not know its format.

/// A kind of text. Each front end declares its own, and spells the changes to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Syntax {
    /// Three bytes fit in the padding of an origin, of which there are millions.
    tag: [u8; 3],
    construct: Construct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    /// Members under a header, which may be repeated to make a list. It cannot stand as a value.
    Block,
    /// Code that can be copied to the place of another expression, or passed to a function.
    Expression,
    /// JSON or YAML.
    Data,
    /// What a tool wrote or a function computed. Editing it would change nothing.
    Generated,
}

impl Syntax {
    pub const GENERATED: Self = Self::new(b"gen", Construct::Generated);
    /// A file of YAML that a function reads.
    pub const YAML: Self = Self::new(b"yml", Construct::Data);

    /// No other syntax may have the tag.
    pub const fn new(tag: &[u8; 3], construct: Construct) -> Self {
        Self { tag: *tag, construct }
    }

    pub fn is_block(self) -> bool {
        self.construct == Construct::Block
    }

    pub fn is_expression(self) -> bool {
        self.construct == Construct::Expression
    }

    pub fn is_data(self) -> bool {
        self.construct == Construct::Data
    }
}
