//! What the reader has to know of Bicep: declarations, decorators, and names without a prefix.

use rustc_hash::FxHashSet;

use super::super::names::{Meaning, meaning};
use super::super::outline::Use;
use super::super::tokens::Kind;
use super::super::words::looks_made_up;
use super::Reader;

const DECLARING: [&str; 7] = ["param", "var", "output", "type", "func", "resource", "module"];

pub(in super::super) struct State<'a> {
    declared: FxHashSet<&'a str>,
    /// Whether `@secure()` stands before the name that comes next.
    is_secure: bool,
    /// The block of the resource whose body comes next.
    block: Option<&'static str>,
    /// The last token of a declaration's header.
    header_end: Option<usize>,
}

impl<'a> State<'a> {
    pub(in super::super) fn of(text: &'a str) -> Self {
        let words = || text.split(|c| !is_in_name(c)).filter(|word| !word.is_empty());
        let declares =
            |(before, _): &(&str, _)| DECLARING.contains(before) || matches!(*before, "for" | "as");
        let declared =
            words().zip(words().skip(1)).filter(declares).map(|(_, name)| name).collect();
        Self { declared, is_secure: false, block: None, header_end: None }
    }

    /// Whether a value without quotes is code, and not a secret that lacks them.
    pub(in super::super) fn is_reference(&self, value: &str) -> bool {
        let value = value.trim_start_matches(['(', '!']);
        let (name, rest) = value.split_at(value.find(|c| !is_in_name(c)).unwrap_or(value.len()));
        self.declared.contains(name)
            || (!looks_made_up(name)
                && (rest.starts_with(['.', '('])
                    || (rest.is_empty() && meaning(name) != Meaning::Neutral)))
            || (name.starts_with("base64") && rest.starts_with('('))
    }
}

impl<'a> Reader<'a> {
    /// Reads a token of a declaration's header or of a type, and says whether it was one.
    pub(super) fn read_bicep(&mut self, index: usize) -> bool {
        let Some(state) = &self.bicep else { return false };
        let (word, kind) = (self.text(index), self.kind(index));
        let is_type_name = kind == Kind::Text && index > 0 && self.text(index - 1) == "<";
        if is_type_name || state.header_end.is_some_and(|end| index <= end) {
            return true;
        }
        let is_secure = matches!(word, "secure" | "sys.secure") && self.is_decorator(index);
        let is_header = kind == Kind::Word
            && DECLARING.contains(&word)
            && self.kind(index.wrapping_sub(1)) == Kind::Newline
            && self.kind(index + 1) == Kind::Word
            && self.frame.opener != '"';
        if is_header {
            self.declare(word, index);
        }
        self.bicep.iter_mut().for_each(|state| state.is_secure |= is_secure);
        is_header
    }

    fn declare(&mut self, keyword: &str, index: usize) {
        if keyword != "resource" {
            // These stand only at the top, so whatever is still open lacks its closing bracket.
            self.frame = self.outer.drain(..).next().unwrap_or(std::mem::take(&mut self.frame));
        }
        let has_target =
            matches!(keyword, "resource" | "module") && self.kind(index + 2) == Kind::Text;
        let kind = if has_target {
            self.text(index + 2).split('@').next().unwrap_or_default()
        } else {
            ""
        };
        (self.frame.member, self.frame.conditions) = (None, 0);
        if !has_target {
            let entry = self.outline.push(self.file, Some(self.frame.entry), self.text(index + 1));
            self.outline.entries[entry].block =
                if keyword == "output" { keyword } else { "" }.into();
            self.outline.entries[entry].is_type = keyword == "type";
            self.frame.member = Some(entry);
        }
        self.note_secure();
        let block =
            if kind.to_lowercase().ends_with("secrets") { "resource _secret" } else { "resource " };
        let Some(state) = &mut self.bicep else { return };
        state.block = (keyword == "resource").then_some(block);
        state.header_end = Some(index + 1 + usize::from(has_target));
    }

    /// Marks the member in hand if it follows `@secure()`.
    pub(super) fn note_secure(&mut self) {
        if self.bicep.as_mut().is_some_and(|state| std::mem::take(&mut state.is_secure)) {
            self.current().is_secure = true;
        }
    }

    /// The block that a bracket opens, if that is the body of a resource.
    pub(super) fn bicep_block(&mut self, index: usize) -> Option<String> {
        let is_body = self.kind(index) == Kind::Open('{')
            && matches!(self.kind(index.wrapping_sub(1)), Kind::Equals | Kind::Colon | Kind::Close);
        self.bicep.as_mut().filter(|_| is_body)?.block.take().map(str::to_owned)
    }

    /// Makes a list that a loop spells out the value of a variable with the name of its item.
    pub(super) fn declare_loop_item(&mut self, index: usize) -> Option<usize> {
        let is_list = self.bicep.is_some() && self.kind(index) == Kind::Open('[') && index > 1;
        if !is_list || self.kind(index - 1) != Kind::Word || self.text(index - 1) != "in" {
            return None;
        }
        let (top, item) =
            (self.outer.first().unwrap_or(&self.frame).entry, self.loop_item(index - 1));
        Some(self.outline.push(self.file, Some(top), item))
    }

    pub(super) fn bicep_use(&self, path: &[&str]) -> Option<Use> {
        Some(match path {
            [.., "outputs", name] => Use::Output((*name).into()),
            [_, .., name] => Use::Member((*name).into()),
            [name] => {
                let source =
                    self.loops.get(name).map_or(*name, |&collection| self.text(collection));
                match source.rsplit_once('.') {
                    Some((_, member)) => Use::Member(member.into()),
                    None => Use::Declared(source.into()),
                }
            }
            [] => return None,
        })
    }

    pub(super) fn is_decorator(&self, index: usize) -> bool {
        self.bicep.is_some() && index > 0 && self.text(index - 1) == "@"
    }

    pub(super) fn is_bicep_name(&self, index: usize) -> bool {
        let value = self.tokens[index]
            .spill
            .clone()
            .filter(|_| matches!(self.kind(index), Kind::Word | Kind::Other));
        self.bicep
            .as_ref()
            .zip(value)
            .is_some_and(|(state, value)| state.is_reference(&self.text[value]))
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
