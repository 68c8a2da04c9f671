//! Builds strings of which some parts may be unknown.

use std::rc::Rc;

use super::unknown::hash;
use crate::{Data, Part, Shape, Unknown, Value};

/// A string that is being put together.
#[derive(Default)]
pub struct Joiner {
    /// Everything up to the last hole.
    parts: Vec<Part>,
    text: String,
}

impl Joiner {
    pub fn text(&mut self, text: &str) -> &mut Self {
        if self.text.capacity() == 0 {
            self.text.reserve(text.len().max(USUAL_LENGTH));
        }
        self.text.push_str(text);
        self
    }

    pub fn part(&mut self, part: &Part) -> &mut Self {
        match part {
            Part::Known(text) => self.text(text),
            Part::Hole(hole) => self.hole(hole),
        }
    }

    /// Adds a string or an unknown, and gives `None` for any other value.
    pub fn value(&mut self, value: &Value) -> Option<&mut Self> {
        Some(match &value.data {
            Data::String(text) => self.text(text),
            Data::Unknown(unknown) => match &unknown.shape {
                Shape::Text(parts) => parts.iter().fold(self, Self::part),
                _ => self.hole(unknown),
            },
            _ => return None,
        })
    }

    /// The string, which is known if all its parts are.
    pub fn finish(mut self) -> Value {
        let hole =
            |part: &Part| if let Part::Hole(hole) = part { Some(hole.clone()) } else { None };
        let Some(first) = self.parts.iter().find_map(hole) else { return self.text.into() };
        self.end_text();
        if self.parts.len() == 1 {
            return Unknown::clone(&first).not_null().into();
        }
        let symbol = self.parts.iter().fold(0, |symbol, part| match part {
            Part::Known(known) => hash(&(symbol, known)),
            Part::Hole(hole) => hash(&(symbol, hole.symbol)),
        });
        let (shape, first) = (Shape::Text(self.parts), Unknown::clone(&first));
        Unknown { symbol, nullable: false, shape, is_derived: true, operation: None, ..first }
            .into()
    }

    fn hole(&mut self, hole: &Rc<Unknown>) -> &mut Self {
        self.end_text();
        self.parts.push(Part::Hole(hole.clone()));
        self
    }

    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.parts.push(Part::Known(self.text.as_str().into()));
            self.text.clear();
        }
    }
}

/// Room for a resource's ID, so that the text seldom has to move.
const USUAL_LENGTH: usize = 128;
