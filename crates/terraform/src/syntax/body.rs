//! Mends the attributes and blocks of a body, and reports what is wrong with them.

use std::ops::Range;

use rustc_hash::FxHashSet;
use vmsslint_source::{Extent, Mode};

use super::habit::Habit;
use super::header::name_length;
use super::mender::Mender;
use super::outline::{Block, Flaw, Form, Item};
use super::text::{is_identifier, margin};
use super::token::{Kind, OPEN_QUOTE, Token, cover, unquoted};
use super::tree::Graft;
use super::unclosed::unclosed;

/// What is left of some items for the parser.
#[derive(Default)]
pub(super) struct Mended {
    /// From the first item that stays to the last.
    range: Option<Range<usize>>,
    attributes: usize,
    blocks: usize,
    pub(super) grafts: Vec<Graft>,
}

impl Mender<'_> {
    /// Mends the items of the block that starts at `owner`, or of the file.
    pub(super) fn items(&mut self, items: &[Item<'_>], owner: Option<usize>) -> Mended {
        let mut mended = Mended::default();
        let mut names = FxHashSet::default();
        let mut after_error = false;
        for item in items {
            let (range, errors) = (cover(item.tokens), self.errors);
            let stays = match &item.form {
                Form::Comma => {
                    self.comma(item.tokens[0]);
                    continue;
                }
                Form::Elision => {
                    if item.tokens[0].kind == Kind::Gap && self.mode == Mode::Project {
                        continue;
                    }
                    self.dots(range.clone());
                    false
                }
                // The lines after a fault are often its remains.
                Form::Junk(None | Some(Flaw::At(_))) if after_error => {
                    self.errors += 1;
                    false
                }
                Form::Junk(flaw) => self.junk(item, *flaw),
                Form::Brace => self.refuse(range.clone(), "This `}` has no matching `{`."),
                _ if mended
                    .range
                    .as_ref()
                    .is_some_and(|r| !self.has_line_end(r.end..range.start)) =>
                {
                    self.refuse(item.tokens[0].range(), "This must start on a new line.")
                }
                Form::Attribute { name, .. } if !names.insert(unquoted(self.text, name)) => {
                    self.refuse(cover(name), "This argument is already set above.")
                }
                Form::Attribute { name, value, flaw } => {
                    mended.attributes += 1;
                    self.name(name) && self.attribute(name, value, *flaw, owner)
                }
                Form::Block(block) => {
                    mended.blocks += 1;
                    let name = &item.tokens[..name_length(item.tokens).unwrap_or(1)];
                    self.name(name) && self.block(item, block, &mut mended.grafts)
                }
            };
            let is_block = matches!(item.form, Form::Block(_));
            after_error = self.errors > errors && !is_block;
            if after_error || !stays {
                self.mark(owner, Extent::Partial);
            }
            if stays {
                mended.range = Some(mended.range.map_or(range.start, |r| r.start)..range.end);
            } else {
                self.blank(range);
            }
        }
        mended
    }

    /// Reports an item that does not stay.
    fn refuse(&mut self, range: Range<usize>, message: &str) -> bool {
        self.error(range, message);
        false
    }

    fn junk(&mut self, item: &Item<'_>, flaw: Option<Flaw>) -> bool {
        if let Some(flaw) = flaw {
            self.flaw(flaw);
            return false;
        }
        let after_name = name_length(item.tokens).and_then(|length| item.tokens.get(length));
        let message = match after_name.map(|token| token.kind) {
            Some(Kind::Colon) => "An argument is set with `=`, not with `:`.",
            _ => "This is neither an argument (`name = value`) nor a block (`name {`).",
        };
        let line = item.tokens.split(|token| token.kind == Kind::Newline).next();
        self.refuse(cover(line.unwrap_or_default()), message)
    }

    fn comma(&mut self, comma: Token) {
        let mut after = self.copy[comma.end()..].iter().filter(|b| !matches!(b, b' ' | b'\t'));
        if matches!(after.next(), None | Some(b'\r' | b'\n' | b'}')) {
            self.habit(Habit::SharedLine, comma.range(), "");
        } else {
            self.break_line(comma.start(), comma.end(), "  ");
        }
        self.copy[comma.start()] = b'\n';
    }

    /// Proposes a line end for the text from `start` to `end` and the spaces after it.
    fn break_line(&mut self, start: usize, end: usize, indent: &str) {
        let rest = &self.text[end..];
        let end = end + rest.len() - rest.trim_start_matches(' ').len();
        let cure = self.line_break(start) + indent;
        self.habit(Habit::SharedLine, start..end, cure);
    }

    /// A line end, and the margin of the line that holds `offset`.
    pub(super) fn line_break(&self, offset: usize) -> String {
        let margin = margin(&self.file.text[self.file.line_start(offset)..]);
        let margin: String = margin.chars().take(80).collect();
        format!("{}{}", self.file.line_end(), margin.replace('\u{a0}', " "))
    }

    /// Takes the quotes off a name, and says whether it can stay.
    fn name(&mut self, name: &[Token]) -> bool {
        let text = unquoted(self.text, name);
        let [open, close] = name else { return true };
        if !is_identifier(text) {
            let message = "The name of an argument may not be in quotes. A map with such keys \
                           needs `=` before its brace.";
            return self.refuse(cover(name), message);
        }
        self.blank(open.range());
        self.blank(close.range());
        self.habit(Habit::QuotedName, cover(name), text);
        true
    }

    fn attribute(
        &mut self,
        name: &[Token],
        value: &[Token],
        flaw: Option<Flaw>,
        owner: Option<usize>,
    ) -> bool {
        if value.is_empty() {
            return self.refuse(cover(name), "This argument has no value on its line.");
        }
        if let Some(flaw) = flaw {
            self.flaw(flaw);
            self.unread(cover(value));
        } else {
            self.expression(value);
            self.values.push((cover(value), owner));
        }
        true
    }

    fn block(&mut self, item: &Item<'_>, block: &Block<'_>, grafts: &mut Vec<Graft>) -> bool {
        let (range, errors) = (cover(item.tokens), self.errors);
        let labels = &item.tokens[name_length(item.tokens).unwrap_or(1)..block.header.brace];
        for pair in labels.windows(2).filter(|pair| pair[0].kind == OPEN_QUOTE) {
            self.straighten(pair[0], pair[1]);
        }
        let end = range.end - usize::from(block.is_closed);
        let inside = item.tokens[block.header.brace].end()..end;
        let mended = self.items(&block.items, Some(range.start));
        if !block.is_closed {
            self.mark(Some(range.start), Extent::Unclosed);
            self.unclosed(item, block, self.errors > errors);
        } else if block.items.iter().any(|item| unclosed(item).is_some()) {
            self.mark(Some(range.start), Extent::Partial);
        }
        if block.is_closed && self.is_laid_out(&inside, &mended) {
            grafts.extend(mended.grafts);
            return true;
        }
        let stays = !inside.is_empty();
        grafts.extend(stays.then_some(Graft { block: range, inside, grafts: mended.grafts }));
        stays
    }

    /// Whether the braces of a block are where Terraform wants them: on lines apart from its items,
    /// or on one line around a single attribute.
    fn is_laid_out(&mut self, inside: &Range<usize>, mended: &Mended) -> bool {
        let Some(items) = mended.range.clone() else { return true };
        let opens = self.has_line_end(inside.start..items.start);
        let closes = self.has_line_end(items.end..inside.end);
        if opens && closes || !opens && !closes && (mended.attributes, mended.blocks) == (1, 0) {
            return true;
        }
        if !opens {
            self.break_line(inside.start, inside.start, "  ");
        }
        if !self.text[items.end..inside.end].contains('\n') {
            let end = self.text[..inside.end].trim_end_matches(' ').len();
            self.habit(Habit::SharedLine, end..inside.end, self.line_break(inside.start));
        }
        false
    }

    fn has_line_end(&self, range: Range<usize>) -> bool {
        self.copy[range].contains(&b'\n')
    }
}
