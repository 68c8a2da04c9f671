//! The edits of several fixes together, and edits as the report has them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use vmsslint_api::Position;
use vmsslint_source::{Edit, FileId, Sources, Span};

/// Edits of which no two touch.
#[derive(Default)]
pub(crate) struct EditSet(BTreeMap<Span, Edit>);

impl EditSet {
    /// Whether each of these edits is here already, or touches none that is.
    pub(crate) fn admits(&self, edits: &[Edit]) -> bool {
        edits.iter().all(|edit| {
            let Span { file, start, end } = edit.span;
            let nearest = self.0.range(..=Span { file, start: end, end: u32::MAX }).next_back();
            nearest.is_none_or(|(span, it)| it == edit || span.file != file || span.end < start)
        })
    }

    /// Gives whether any of them is new.
    pub(crate) fn extend(&mut self, edits: &[Edit]) -> bool {
        let known = self.0.len();
        self.0.extend(edits.iter().map(|edit| (edit.span, edit.clone())));
        self.0.len() > known
    }

    /// In text order.
    pub(crate) fn into_vec(self) -> Vec<Edit> {
        self.0.into_values().collect()
    }
}

/// Finds files by the names that a report gives them.
pub(crate) struct Names<'s> {
    sources: &'s Sources,
    ids: FxHashMap<&'s str, FileId>,
}

impl<'s> Names<'s> {
    /// For the first `count` files.
    pub(crate) fn new(sources: &'s Sources, count: usize) -> Self {
        let ids = sources.ids().take(count).map(|id| (&*sources.file(id).name, id)).collect();
        Self { sources, ids }
    }

    /// `None` when the files have no such place.
    pub(crate) fn edit(&self, edit: &vmsslint_api::Edit) -> Option<Edit> {
        let id = *self.ids.get(&*edit.file)?;
        let offset =
            |at: Position| self.sources.file(id).offset(at.line as usize, at.column as usize);
        let span = Span::new(id, offset(edit.range.start)?..offset(edit.range.end)?);
        Some(Edit { span, text: edit.text.clone() })
    }
}
