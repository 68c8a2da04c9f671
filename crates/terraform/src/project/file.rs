//! One file, parsed and lowered.

use std::rc::Rc;

use vmsslint_source::{Extent, FileId, Mode, Origin, Problem, Sources, Span, paths};

use crate::kinds;
use crate::syntax;
use crate::tree::{Attribute, Block, Item, Lowering};

/// What reading a text gave besides its content.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub problems: Vec<Problem>,
    pub comments: Vec<Span>,
    /// Whether a part could not be read.
    pub incomplete: bool,
}

#[derive(Debug)]
pub(crate) struct File {
    pub id: FileId,
    /// The top-level blocks. A body without a header is a `resource` block without labels.
    pub blocks: Vec<Block>,
    /// The attributes outside any block.
    pub attributes: Vec<Attribute>,
    /// Every name that follows `var.`.
    pub variables: Vec<Rc<str>>,
    pub notes: Notes,
}

impl Notes {
    pub(crate) fn is_clean(&self) -> bool {
        !self.incomplete && self.problems.is_empty()
    }

    pub(crate) fn append(&mut self, mut other: Notes) {
        self.problems.append(&mut other.problems);
        self.comments.append(&mut other.comments);
        self.incomplete |= other.incomplete;
    }
}

impl File {
    pub(crate) fn configuration(sources: &Sources, id: FileId, mode: Mode) -> Self {
        Self::read(sources, id, mode, |lowering, json| lowering.json_configuration(json))
    }

    /// A file of variable values, all of which end up in [`File::attributes`].
    pub(crate) fn values(sources: &Sources, id: FileId, mode: Mode) -> Self {
        let mut file =
            Self::read(sources, id, mode, |lowering, json| lowering.json_variables(json));
        for block in std::mem::take(&mut file.blocks).into_iter().filter(is_headless) {
            file.attributes.extend(into_attributes(block));
        }
        file
    }

    fn read(
        sources: &Sources,
        id: FileId,
        mode: Mode,
        lower_json: fn(&mut Lowering<'_>, &vmsslint_source::Value) -> Vec<Item>,
    ) -> Self {
        let (blocks, attributes, variables) = Default::default();
        let mut file = Self { id, blocks, attributes, variables, notes: Notes::default() };
        if !is_json(sources, id) {
            file.add_hcl(sources, mode);
            return file;
        }
        match syntax::parse_json(sources, id) {
            Ok(json) => {
                let mut lowering = Lowering::of_file(id, &sources.file(id).text, 0, None);
                file.add(lower_json(&mut lowering, &json));
                file.variables = lowering.variables;
            }
            Err(problem) => {
                file.notes.problems.push(problem);
                file.notes.incomplete = true;
            }
        }
        file
    }

    fn add_hcl(&mut self, sources: &Sources, mode: Mode) {
        let text = &sources.file(self.id).text;
        let mut parsed = syntax::parse(sources, self.id, mode);
        for chunk in std::mem::take(&mut parsed.chunks) {
            let mut lowering = Lowering::of_file(self.id, text, chunk.offset, Some(&parsed));
            let items = lowering.body("resource", &chunk.body);
            self.variables.append(&mut lowering.variables);
            match chunk.headless {
                Some(span) => self.blocks.push(headless(span, items)),
                None => self.add(items),
            }
        }
        let (problems, comments) = (parsed.problems, parsed.comments);
        self.notes = Notes { problems, comments, incomplete: parsed.incomplete };
    }

    fn add(&mut self, items: Vec<Item>) {
        for item in items {
            match item {
                Item::Attribute(attribute) => self.attributes.push(attribute),
                Item::Block(block) => self.blocks.push(block),
            }
        }
    }
}

/// Whether a file is JSON by its name, or is a pasted object with a quoted first key.
pub(super) fn is_json(sources: &Sources, id: FileId) -> bool {
    let file = sources.file(id);
    let inside = file.text.trim_start().strip_prefix('{');
    paths::split(&file.name).1.ends_with(".json")
        || inside.is_some_and(|inside| inside.trim_start().starts_with('"'))
}

fn headless(span: Span, items: Vec<Item>) -> Block {
    let origin = Origin::new(span, kinds::BLOCK);
    Block { kind: "resource".into(), labels: Vec::new(), origin, items, extent: Extent::Partial }
}

pub(crate) fn is_headless(block: &Block) -> bool {
    &*block.kind == "resource" && block.origin.key.is_none() && block.labels.is_empty()
}

pub(crate) fn into_attributes(block: Block) -> impl Iterator<Item = Attribute> {
    block.items.into_iter().filter_map(|item| match item {
        Item::Attribute(attribute) => Some(attribute),
        Item::Block(_) => None,
    })
}
