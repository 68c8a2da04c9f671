//! The steps that Undo and Redo take. A step is a whole session, so no change can be left out.

use std::rc::Rc;

use crate::workspace::Session;

/// Past this many bytes of typed versions, the oldest runs of typing become one step.
const TYPING_LIMIT: usize = 64 << 20;

/// The same, for their number.
const STEP_LIMIT: usize = 500;

#[derive(Clone, Default)]
pub struct History {
    /// The latest is last.
    past: Vec<Step>,
    future: Vec<Step>,
    /// The user is still typing, so the next key joins the last step.
    is_typing: bool,
}

#[derive(Clone)]
struct Step {
    /// What taking the step leads to.
    session: Rc<Session>,
    is_typed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl History {
    pub fn can_go(&self, direction: Direction) -> bool {
        !(if direction == Direction::Back { &self.past } else { &self.future }).is_empty()
    }

    /// Notes a change, given the session from before it.
    pub fn record(&mut self, before: Session, is_typed: bool) {
        self.future.clear();
        if std::mem::replace(&mut self.is_typing, is_typed) && is_typed {
            return;
        }
        let limit = STEP_LIMIT.min(TYPING_LIMIT / before.current.size().max(1));
        self.past.push(Step { session: before.into(), is_typed });
        if self.past.len() > limit
            && let Some(at) = self.past.windows(2).position(|it| it[0].is_typed && it[1].is_typed)
        {
            self.past.remove(at + 1);
        }
    }

    pub fn end_typing(&mut self) {
        self.is_typing = false;
    }

    /// The session one step away from `now`.
    pub fn go(&mut self, direction: Direction, now: &Session) -> Option<Session> {
        self.end_typing();
        let (from, to) = match direction {
            Direction::Back => (&mut self.past, &mut self.future),
            Direction::Forward => (&mut self.future, &mut self.past),
        };
        let Step { session, is_typed } = from.pop()?;
        to.push(Step { session: now.clone().into(), is_typed });
        Some(Session::clone(&session))
    }
}

#[cfg(test)]
mod tests {
    use vmsslint_api::File;

    use super::*;
    use crate::workspace::Workspace;

    #[test]
    fn long_typing_keeps_the_first_text_and_the_latest_steps() {
        let session = |number: usize| Session {
            current: Workspace::borrow(&[File::new("a", number.to_string())], &[]),
            shelf: Vec::new(),
        };
        let mut history = History::default();
        for number in 0..2 * STEP_LIMIT {
            history.record(session(number), true);
            history.end_typing();
        }
        let texts: Vec<_> = std::iter::from_fn(|| history.go(Direction::Back, &session(0)))
            .map(|it| it.current.after.active().text.to_string())
            .collect();
        assert_eq!((texts.len(), &*texts[0], &*texts[STEP_LIMIT - 1]), (STEP_LIMIT, "999", "0"));
    }
}
