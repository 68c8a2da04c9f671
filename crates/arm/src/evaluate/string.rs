//! Evaluates one string in brackets.

use std::ops::Range;

use vmsslint_source::{
    Budget, Cause, Edit, Hop, Mode, Problem, ProblemKind, Value, is_placeholder,
};

use super::Context;
use super::site::Site;
use crate::expression::{self, Expression, Fault, Kind, Step};
use crate::values::{in_place_of, span};

const SMART_QUOTES: [char; 2] = ['‘', '’'];
/// Bytes of an expression that take about as long to parse as one step to evaluate.
const PARSED_PER_STEP: usize = 16;

impl Context<'_> {
    /// The value of a string that is bracketed; `None` if it is plain text after all.
    pub(super) fn string(self, text: &str, string: &Value) -> Option<Value> {
        if text.starts_with("[[") {
            return Some(in_place_of(string, text[1..].into()));
        }
        let site = Site::new(self.run.sources, text, string);
        let level = self.run.descend();
        let value = if level.is_some() && self.run.spend(text.len() / PARSED_PER_STEP) {
            match expression::parse(text) {
                Ok(expression) => self.expression(&expression, &site),
                Err(Fault::TooDeep) => self.run.give_up(span(string)),
                Err(Fault::Malformed { at, expected }) => self.malformed(&site, at, expected)?,
            }
        } else {
            self.run.give_up(span(string))
        };
        let value = site.whole(value).marked(string.marks);
        self.run.offer_to_probe(span(string), &value);
        Some(value)
    }

    fn malformed(self, site: &Site<'_>, at: usize, expected: &str) -> Option<Value> {
        let text = site.text;
        if let Some(value) = self.with_straight_quotes(site) {
            return Some(value);
        }
        // Outside a template, such a string may be the plain text of a request.
        let name = text[1..].split_once('(').map(|(name, _)| name.trim());
        if !self.scope.is_template
            && !name.is_some_and(|name| name.chars().all(char::is_alphanumeric))
        {
            return None;
        }
        let is_elided =
            self.run.options.mode == Mode::Paste && (text.contains("...") || text.contains('…'));
        if let Some(place) =
            site.span(&(at..text.len())).filter(|_| !is_elided && !is_placeholder(text))
        {
            let message = format!("This template expression is malformed: expected {expected}.");
            let help =
                "A string in brackets is an expression. Start it with `[[` if it is plain text.";
            self.refuse(Problem::new(ProblemKind::Syntax, place, message).with_help(help));
        }
        Some(self.run.stranger("a well-formed expression", Cause::Unevaluated).into())
    }

    /// Evaluates an expression whose only fault is smart quotes, and reports them.
    fn with_straight_quotes(self, site: &Site<'_>) -> Option<Value> {
        let straight = site.text.replace(SMART_QUOTES, "'");
        let expression = expression::parse(&straight).ok()?;
        let edits: Vec<_> = (site.text.match_indices(SMART_QUOTES))
            .filter_map(|(at, quote)| site.span(&(at..at + quote.len())))
            .map(|span| Edit { span, text: "'".into() })
            .collect();
        let message = "An expression needs straight quotes, and these are smart quotes.";
        let problem = Problem::new(ProblemKind::Typography, edits.first()?.span, message);
        self.run.report(match site.is_exact() {
            true => problem.with_repair("Use straight quotes", edits),
            false => problem,
        });
        let nowhere = Value::NULL;
        let value = self.expression(&expression, &Site::new(self.run.sources, &straight, &nowhere));
        Some(site.handed_on(value, Hop::Branch, &(0..site.text.len())))
    }

    /// The value of an expression. Its origin is the expression's own place.
    pub(super) fn expression(self, expression: &Expression<'_>, site: &Site<'_>) -> Value {
        let range = &expression.range;
        let Some(_level) = self.run.descend() else { return self.past_limit(site, range) };
        let value = match &expression.kind {
            Kind::Text(text) => return site.computed((**text).into(), range),
            Kind::Number(number) => return site.computed((*number).into(), range),
            Kind::Call(name, arguments) => self.call(name, arguments, site, range),
            Kind::Select(base, steps) => self.select(base, steps, site),
        };
        if !Budget::admits(&value) {
            return self.past_limit(site, range);
        }
        if site.is_exact() {
            self.run.offer_to_probe(site.span(range), &value);
        }
        value
    }

    pub(super) fn past_limit(self, site: &Site<'_>, range: &Range<usize>) -> Value {
        site.computed(self.run.give_up(site.span(range)), range)
    }

    fn select(self, base: &Expression<'_>, steps: &[Step<'_>], site: &Site<'_>) -> Value {
        let mut value = self.expression(base, site);
        let mut range = base.range.clone();
        for step in steps {
            let key = self.expression(&step.key, site);
            range.end = step.end;
            value = self.run.select(&value, &key, site.span(&range));
            if site.is_exact() {
                self.run.offer_to_probe(site.span(&range), &value);
            }
        }
        if let Some(id) = self.id_of_part(base, steps, site) {
            return site.computed(id, &range);
        }
        let hop = match base.kind {
            Kind::Call("parameters", _) => Hop::Input,
            Kind::Call("variables", _) => Hop::Local,
            _ => Hop::Branch,
        };
        site.handed_on(value, hop, &range)
    }
}
