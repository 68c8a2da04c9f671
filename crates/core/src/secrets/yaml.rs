//! Adds a file of YAML to an outline, so that a reference to one of its members can be followed.

use rustc_hash::FxHashSet;
use vmsslint_source::yaml::{self, Dialect};
use vmsslint_source::{Data, FileId, Span, Value};

use super::outline::{Literal, Outline};

impl Outline {
    /// Adds nothing of a text that does not parse.
    pub(super) fn add_yaml(&mut self, (file, id): (usize, FileId), text: &str) {
        let place = |range| Span::new(id, range);
        let Ok(document) = yaml::parse(text, Dialect::Terraform, Some(&place)) else { return };
        let mut pending: Vec<(&Value, _)> = vec![(&document, self.push(file, None, ""))];
        let mut opened = FxHashSet::default();
        while let Some((value, entry)) = pending.pop() {
            let Some(span) = value.origin.as_ref().map(|origin| origin.root().span) else {
                continue;
            };
            // Aliases can repeat a collection without end, but hardly under many names.
            let mut is_new = || opened.insert((span, self.entries[entry].meaning as u8));
            match &value.data {
                Data::List(list) if is_new() => {
                    pending
                        .extend(list.items.iter().map(|it| (it, self.push(file, Some(entry), ""))));
                }
                Data::Object(object) if is_new() => {
                    let members = object.members.iter();
                    pending
                        .extend(members.map(|(key, it)| (it, self.push(file, Some(entry), key))));
                }
                Data::List(_) | Data::Object(_) | Data::Null | Data::Bool(_) => {}
                _ => {
                    let quote = usize::from(text[span.range()].starts_with(['"', '\'']));
                    let range = span.range().start + quote..span.range().end - quote;
                    self.literals.extend((!range.is_empty()).then_some(Literal {
                        file,
                        range,
                        entry,
                    }));
                }
            }
        }
    }
}
