use std::ops::Range;

use rustc_hash::FxHashMap;

use super::parse::header;
use super::traversal::traversal_at;
use super::{Item, Segment, parse_block};
use crate::syntax::lexer::lex;
use crate::syntax::token::{Kind, Token, cover, members};

/// What a file declares and which resources it refers to.
#[derive(Debug, Default)]
pub struct Outline {
    /// The places of the top-level blocks by type and labels, such as `resource.a_b.c`, and
    /// of the values of locals, such as `local.a`.
    declared: FxHashMap<String, Vec<Range<usize>>>,
    mentions: FxHashMap<String, Vec<Mention>>,
    /// The `terraform` blocks, each with the offset from which its ranges count.
    pub settings: Vec<(usize, Item)>,
}

/// A reference to a resource.
#[derive(Debug)]
pub struct Mention {
    /// The first two are the resource's type and name.
    pub segments: Vec<Segment>,
    /// The type of the top-level block that it stands in, and the name of the nearest attribute.
    pub block: Range<usize>,
    pub attribute: Range<usize>,
}

impl Outline {
    pub fn read(text: &str) -> Self {
        let mut outline = Self::default();
        for tokens in members(&lex(text).tokens) {
            outline.add_mentions(text, tokens);
            let Some((words, braces)) = header(text, tokens) else { continue };
            if let (true, [_, inside @ .., _]) = (words == ["locals"], braces) {
                for member in members(inside) {
                    let [name, _, value @ ..] = member else { continue };
                    let places = outline.declared.entry(format!("local.{}", &text[name.range()]));
                    places.or_default().extend((!value.is_empty()).then(|| cover(value)));
                }
            }
            let range = cover(tokens);
            if words == ["terraform"] {
                let block = parse_block(&text[range.clone()]);
                outline.settings.extend(block.map(|block| (range.start, block)));
            }
            outline.declared.entry(words.join(".")).or_default().push(range);
        }
        outline
    }

    /// The blocks with a type and labels, given with dots between them.
    pub fn declarations(&self, header: &str) -> &[Range<usize>] {
        self.declared.get(header).map_or(&[], Vec::as_slice)
    }

    /// The references to a resource, given as `type.name`.
    pub fn mentions(&self, address: &str) -> &[Mention] {
        self.mentions.get(address).map_or(&[], Vec::as_slice)
    }

    fn add_mentions(&mut self, text: &str, tokens: &[Token]) {
        let mut attribute = 0..0;
        for (at, pair) in tokens.windows(2).enumerate() {
            if pair[1].kind == Kind::Equals {
                attribute = pair[0].range();
            }
            // Every resource type has its provider's name and an underscore in front.
            if !text[pair[0].range()].contains('_') {
                continue;
            }
            let Some(segments) = traversal_at(text, tokens, at) else { continue };
            let Some(name) = segments.get(1) else { continue };
            let address = text[pair[0].start()..name.name.end].to_owned();
            let (block, attribute) = (tokens[0].range(), attribute.clone());
            self.mentions.entry(address).or_default().push(Mention { segments, block, attribute });
        }
    }
}
