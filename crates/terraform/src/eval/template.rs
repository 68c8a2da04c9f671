//! String templates, whose known parts stay known.

use vmsslint_source::{Marks, Part, Value};

use super::loops::{Turns, in_turn};
use super::{Evaluator, Scope};
use crate::tree::{Expr, Loop, Piece};
use crate::values::{self, Outcome, Stop};

#[derive(Default)]
struct Text {
    parts: Vec<Part>,
    marks: Marks,
}

impl Evaluator<'_> {
    pub(super) fn template(&mut self, pieces: &[Piece], scope: Scope<'_>) -> Outcome {
        let mut text = Text::default();
        self.render(pieces, &mut text, scope)?;
        Ok(Value::joined(text.parts).marked(text.marks))
    }

    fn render(&mut self, pieces: &[Piece], text: &mut Text, scope: Scope<'_>) -> Outcome<()> {
        self.descend()?;
        let outcome = pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(known) => {
                text.parts.push(Part::Known(known.clone()));
                self.spend_on(known.len())
            }
            Piece::Insert(expression) => {
                let value = self.evaluate(expression, scope)?;
                self.insert(&value, text)
            }
            Piece::If(condition, yes, no) => self.render_if(condition, [yes, no], text, scope),
            Piece::For(head, body) => self.render_for(head, body, text, scope),
        });
        self.depth -= 1;
        outcome
    }

    fn insert(&mut self, value: &Value, text: &mut Text) -> Outcome<()> {
        self.spend(1)?;
        self.spend_on(value.weight())?;
        self.doubts += usize::from(value.may_be_null());
        text.marks |= value.marks;
        text.parts.extend(values::parts(value)?);
        Ok(())
    }

    fn render_if(
        &mut self,
        condition: &Expr,
        [yes, no]: [&[Piece]; 2],
        text: &mut Text,
        scope: Scope<'_>,
    ) -> Outcome<()> {
        let condition = self.evaluate(condition, scope)?;
        text.marks |= condition.marks;
        match values::flag(&condition) {
            Ok(flag) => self.render(if flag { yes } else { no }, text, scope),
            Err(Stop::Undecided) => {
                let (yes, no) = (self.possible_text(yes, scope)?, self.possible_text(no, scope)?);
                let either = self.derive_value("%{if}", &[&condition, &yes, &no], false)?;
                self.insert(&either, text)
            }
            Err(stop) => Err(stop),
        }
    }

    fn render_for(
        &mut self,
        head: &Loop,
        body: &[Piece],
        text: &mut Text,
        scope: Scope<'_>,
    ) -> Outcome<()> {
        let collection = self.evaluate(&head.collection, scope)?;
        text.marks |= collection.marks;
        match self.ordered_turns(&collection, &head.value)? {
            Turns::Known(turns) => turns.iter().try_for_each(|turn| {
                in_turn(head, turn, scope, &mut |scope| self.render(body, text, scope))
            }),
            Turns::Unknown(turn) => {
                let once =
                    in_turn(head, &turn, scope, &mut |scope| self.possible_text(body, scope))?;
                let all = self.derive_value("%{for}", &[&collection, &once], false)?;
                self.insert(&all, text)
            }
        }
    }

    /// Text that may not be rendered at all, so that a failure in it is not certain.
    fn possible_text(&mut self, pieces: &[Piece], scope: Scope<'_>) -> Outcome {
        match self.template(pieces, scope) {
            Err(Stop::Fails) => Ok(Value::NULL),
            outcome => outcome,
        }
    }
}
