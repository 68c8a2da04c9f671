//! JSON text of which parts are unknown.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::json::{self, Dialect, Options};
use vmsslint_source::{
    Data, Extent, FileId, HOLE_END, HOLE_START, Part, ProblemKind, Span, Syntax, Unknown, Value,
};

use vmsslint_source::json::JsonError;

/// Starts the number of a hole that stands outside any string.
const BARE: char = '=';

/// JSON in which each hole is spelled as its number, inside a string or as one.
#[derive(Default)]
pub(super) struct Stencil {
    pub(super) text: String,
    holes: usize,
    in_string: bool,
    escaped: bool,
    /// Where the last hole starts that stands outside a string, until what follows it is seen.
    pending: Option<usize>,
    /// Where the first hole starts that may be more or less than a value or a piece of a string.
    first_doubt: Option<usize>,
}

impl Stencil {
    pub(super) fn push(&mut self, character: char) {
        if !character.is_whitespace() && !matches!(character, ',' | '}' | ']') {
            self.first_doubt = self.first_doubt.or(self.pending);
        }
        self.pending = self.pending.filter(|_| character.is_whitespace());
        self.in_string ^= character == '"' && !self.escaped;
        self.escaped = self.in_string && character == '\\' && !self.escaped;
        self.text.push(character);
    }

    pub(super) fn push_hole(&mut self) {
        let (start, number) = (self.text.len(), self.holes);
        self.holes += 1;
        let is_plain = match self.in_string {
            true => !self.escaped && !self.text.ends_with("\\u"),
            false => self.expects_value(),
        };
        if !is_plain {
            self.first_doubt = self.first_doubt.or(self.pending).or(Some(start));
        }
        self.escaped = false;
        if self.in_string {
            self.text += &format!("{HOLE_START}{number}{HOLE_END}");
        } else {
            self.pending = Some(start);
            self.text += &format!("\"{HOLE_START}{BARE}{number}{HOLE_END}\"");
        }
    }

    /// After a comma or an opening bracket, a hole may also be several entries, or none.
    fn expects_value(&self) -> bool {
        self.text.trim_end().ends_with(':')
    }

    /// The data, or `None` if it takes the holes to tell whether the text is JSON.
    pub(super) fn parse(&self, file: FileId) -> Result<Option<Value>, JsonError> {
        let place = |range| Span::new(file, range);
        let options =
            Options { syntax: Syntax::GENERATED, dialect: Dialect::Strict, place: &place };
        let problem = match json::parse(&self.text, options) {
            Ok(data) => return Ok(Some(data)),
            Err(problem) => problem,
        };
        // What comes before a doubtful hole is wrong only if it fails before its very end.
        let is_in_doubt = self.first_doubt.or(self.pending).is_some_and(|doubt| {
            let before = self.text[..doubt].trim_end();
            problem.span.range().end >= before.len() || self.opens(problem.span)
        });
        if is_in_doubt || problem.kind == ProblemKind::TooDeep {
            return Ok(None);
        }
        Err(JsonError { message: problem.message })
    }

    /// Whether a fault is a bracket that is left open, which a later hole might close.
    fn opens(&self, span: Span) -> bool {
        matches!(self.text.get(span.range()), Some("{" | "["))
    }
}

/// Puts the unknowns back into the data of a stencil, and gives each part the origin of its
/// counterpart in `places`.
pub(super) fn fill(data: &Value, holes: &[Rc<Unknown>], places: Option<&Value>) -> Value {
    let mut value = match &data.data {
        Data::String(text) if text.contains(HOLE_START) => fill_string(text, holes),
        Data::List(list) => {
            let places = places.and_then(Value::as_list).filter(|p| p.len() == list.items.len());
            let items = list.items.iter().enumerate();
            Value::list(items.map(|(at, v)| fill(v, holes, places.map(|p| &p[at]))).collect())
        }
        Data::Object(object) => {
            let places = places.and_then(Value::as_object).into_iter().flat_map(|o| &o.members);
            let places: FxHashMap<_, _> = places.map(|(key, place)| (key, place)).collect();
            let members: Vec<_> = (object.members.iter())
                .filter(|(key, _)| !key.contains(HOLE_START))
                .map(|(key, value)| (key.clone(), fill(value, holes, places.get(key).copied())))
                .collect();
            let is_whole = members.len() == object.members.len();
            Value::object_of_extent(members, if is_whole { object.extent } else { Extent::Partial })
        }
        other => other.clone().into(),
    };
    value.origin = places.and_then(|place| place.origin.clone());
    value
}

fn fill_string(text: &str, holes: &[Rc<Unknown>]) -> Value {
    let hole = |number: &str| holes.get(number.parse::<usize>().ok()?);
    let whole = text.strip_prefix([HOLE_START]).and_then(|rest| rest.strip_suffix(HOLE_END));
    if let Some(hole) = whole.and_then(|number| hole(number.strip_prefix(BARE)?)) {
        return Unknown::derived("jsondecode", [&Unknown::clone(hole).into()]).into();
    }
    let pieces = text.split([HOLE_START, HOLE_END]).enumerate();
    Value::joined(pieces.map(|(index, piece)| match hole(piece).filter(|_| index % 2 == 1) {
        Some(hole) => Part::Hole(hole.clone()),
        None => Part::Known(piece.into()),
    }))
}
