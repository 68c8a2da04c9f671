//! Goes through JSON that is too large to build values from.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use super::parse::DEEPEST;
use super::tokens::{Bracket, Kind, Tokens};
use crate::Mode;

/// A key, and the place of its value.
pub type Member<'t> = (Cow<'t, str>, Range<usize>);

struct Open<'t> {
    start: usize,
    bracket: Bracket,
    key: Option<Cow<'t, str>>,
    members: Vec<Member<'t>>,
}

/// Shows the members of each object, inner ones first, and how many objects and lists lie around
/// it. It stops at the end of the first value, or at what is no JSON.
pub fn each_object<'t>(text: &'t str, mut visit: impl FnMut(&[Member<'t>], usize)) {
    let (mut tokens, mut open) =
        (Tokens::new(text, Dialect::Strict, Mode::Project), Vec::<Open<'t>>::new());
    loop {
        let token = tokens.next();
        let wants_key = |it: &&mut Open<'t>| it.bracket == Bracket::Object && it.key.is_none();
        let value = match (token.kind, open.last_mut().filter(wants_key)) {
            (Kind::Comma | Kind::Colon, _) => continue,
            (Kind::Text(key), Some(object)) => {
                object.key = Some(key);
                continue;
            }
            (Kind::Open(bracket), None) => {
                open.push(Open {
                    start: token.range.start,
                    bracket,
                    key: None,
                    members: Vec::new(),
                });
                if open.len() > DEEPEST {
                    return;
                }
                continue;
            }
            (Kind::Close(_), _) => {
                let Some(closed) = open.pop() else { return };
                if closed.bracket == Bracket::Object {
                    visit(&closed.members, open.len());
                }
                closed.start..token.range.end
            }
            (Kind::Text(_) | Kind::Scalar(_) | Kind::Elision, _) => token.range,
            _ => return,
        };
        let Some(around) = open.last_mut() else { return };
        around.members.extend(around.key.take().map(|key| (key, value)));
    }
}
