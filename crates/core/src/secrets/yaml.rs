//! Adds a file of YAML to an outline, so that a reference to one of its members can be followed.

use rustc_hash::FxHashSet;
use vmsslint_source::looks::is_yaml_name;
use vmsslint_source::yaml::{self, Dialect};
use vmsslint_source::{Data, FileId, Sources, Span, Value};

use super::outline::{Literal, Outline};

/// `None` for any other file, and for one that does not parse.
pub(super) fn document(sources: &Sources, id: FileId) -> Option<Value> {
    let file = Some(sources.file(id)).filter(|it| is_yaml_name(&it.name))?;
    yaml::parse(&file.text, Dialect::Cty, Some(&|range| Span::new(id, range))).ok()
}

impl<'a> Outline<'a> {
    pub(super) fn add_yaml(&mut self, file: usize, document: &'a Value, text: &str) {
        self.settings.insert(file);
        let mut pending = vec![(document, self.push(file, None, ""))];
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
