//! The message and the help of a row.

use super::condition::{Answer, MANY, Measure};
use super::judge::{Breach, is_in_text};
use super::{Test, Verb};
use crate::data::regions::Region;

impl Breach<'_, '_> {
    /// Fills in the holes of a text, such as `{it}`. One that means nothing is kept.
    pub(super) fn filled(&self, template: &'static str) -> String {
        let mut parts = template.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (hole, rest) = part.split_once('}').unwrap_or(("", part));
            text += &self.filling(hole).unwrap_or_else(|| format!("{{{hole}}}"));
            text += rest;
        }
        text
    }

    fn filling(&self, hole: &'static str) -> Option<String> {
        Some(match hole.split_once(' ').unwrap_or((hole, "")) {
            ("new", _) => return None,
            ("the", "image") => self.subject.set?.image.to_string(),
            ("the", "date") => Region::listed().to_string(),
            (name, "") => self.field(name)?.to_string(),
            (name, "is") => self.field(name)?.stated(),
            (name, "value") => self.field(name)?.shown(),
            (name, "bare") => self.field(name)?.shown().replace('`', ""),
            (name, "on") => {
                let field = self.field(name)?;
                format!("{field} is on{}", if is_in_text(field) { "" } else { " by default" })
            }
            _ => return None,
        })
    }

    pub(super) fn message(&self) -> String {
        let (row, object) = (self.row, &self.object);
        if !row.message.is_empty() {
            return self.filled(row.message);
        }
        let others =
            self.conditions.iter().filter(|it| it.field.is_none() || it.field != object.field);
        let mut reasons: Vec<_> = others.filter(|it| it.is_related).filter_map(state).collect();
        reasons.extend(row.releases.map(|(_, fixed)| format!("azurerm is older than {fixed}")));
        let (reasons, stands) = (listed(&reasons, "and"), state(object).unwrap_or_default());
        let when = if reasons.is_empty() { String::new() } else { format!(" when {reasons}") };
        let sentence = match (row.verb, object.decisive.test, self.demand(), object.field) {
            (Verb::Unique(_), _, _, Some(field)) => {
                format!("{}, which must be unique, but an earlier item has it too", field.stated())
            }
            (_, Test::Size(_), ..) if !reasons.is_empty() => format!("{reasons}, but {stands}"),
            (_, _, Some(demand), Some(field)) if object.passed => match object.decisive.test {
                Test::Set | Test::Supplied | Test::Flag(_) if is_in_text(field) => {
                    format!("{field} cannot {demand}{when}")
                }
                _ => format!("{stands}, which is not supported{when}"),
            },
            (_, _, Some(demand), Some(field)) if field.is_set().is_no() => {
                format!("{field} must {demand}{when}")
            }
            (_, _, Some(demand), _) => format!("{stands}, but it must {demand}{when}"),
            _ if reasons.is_empty() || stands.is_empty() => {
                format!("{reasons}{stands}, which is not supported")
            }
            _ => format!("{reasons}, which is not supported when {stands}"),
        };
        let mut letters = sentence.chars();
        letters
            .next()
            .map(|c| c.to_ascii_uppercase())
            .into_iter()
            .chain(letters)
            .chain(['.'])
            .collect()
    }

    pub(super) fn help(&self) -> String {
        let (row, object) = (self.row, &self.object);
        if !row.help.is_empty() {
            return self.filled(row.help);
        }
        if let Some((_, fixed_in)) = row.releases {
            return format!("Use azurerm {fixed_in} or later.");
        }
        let first = match (row.verb, object.decisive.test, object.passed, object.field) {
            (Verb::Unique(_), ..) => return "Give each item a value of its own.".into(),
            (_, Test::Size(capability), false, _) => {
                format!("Use a size that supports {}", capability.name)
            }
            (_, Test::Set | Test::Supplied, true, Some(field)) => format!("Remove {field}"),
            (_, Test::Set | Test::Supplied, false, Some(field)) => format!("Set {field}"),
            (_, Test::Flag(flag), passed, Some(field)) => {
                format!("Set {field} to `{}`", flag != passed)
            }
            (_, Test::OneOf(values), false, Some(field)) => {
                format!("Set {field} to {}", choices(values))
            }
            (.., Some(field)) => format!("Change {field}"),
            _ => String::new(),
        };
        let mut others =
            self.conditions.iter().filter(|it| it.is_related).filter_map(|it| it.field);
        match others.find(|&it| is_in_text(it) && Some(it) != object.field) {
            Some(other) if first.is_empty() => format!("Change or remove {other}."),
            Some(other) => format!("{first}, or change {other}."),
            None if first.is_empty() => "Change one of these settings.".into(),
            None => first + ".",
        }
    }

    /// What the object's test asks, to follow "must" or "cannot".
    fn demand(&self) -> Option<String> {
        Some(match self.object.decisive.test {
            Test::Set | Test::Supplied => "be set".into(),
            Test::Flag(flag) => format!("be `{flag}`"),
            Test::OneOf(values) => format!("be {}", choices(values)),
            Test::Like(patterns) => {
                format!("have the form {}", choices(&patterns.replace('*', "…")))
            }
            Test::Characters(others) => {
                let others = others.chars().map(|c| format!("`{c}`"));
                let all: Vec<_> =
                    ["letters".into(), "digits".into()].into_iter().chain(others).collect();
                format!("have only {}", listed(&all, "and"))
            }
            Test::Form(form) => format!("be {}", form.name),
            Test::Within(measure, least, most) => {
                let range = if least == most {
                    least.to_string()
                } else if most == MANY {
                    format!("at least {least}")
                } else if least == -MANY || (least == 0.0 && measure != Measure::Number) {
                    format!("at most {most}")
                } else {
                    format!("between {least} and {most}")
                };
                match measure {
                    Measure::Number => format!("be {range}"),
                    Measure::Minutes => format!("be {range} minutes"),
                    Measure::Items | Measure::Length => format!("have {range}"),
                }
            }
            Test::Equal(other) => format!("be the same as {}", self.subject.field(other)?),
            Test::AtMost(other) => {
                let other = self.subject.field(other)?;
                format!("not exceed {other}, which is {}", other.shown())
            }
            _ => return None,
        })
    }
}

/// How a condition stands, to follow "when".
fn state(answer: &Answer<'_>) -> Option<String> {
    if let Test::Fact(fact) = answer.decisive.test {
        return Some(fact.words[usize::from(!answer.passed)].to_owned())
            .filter(|it| !it.is_empty());
    }
    let field = answer.field?;
    Some(match answer.decisive.test {
        Test::Set | Test::Supplied if answer.passed => format!("{field} is set"),
        Test::Size(capability) => {
            let verb = if answer.passed { "supports" } else { "does not support" };
            format!("the size {} {verb} {}", field.shown(), capability.name)
        }
        Test::Within(measure @ (Measure::Items | Measure::Length), ..) => {
            let amount = measure.of(field).value().unwrap_or_default();
            let unit = if measure == Measure::Items { "item" } else { "character" };
            format!("{field} has {amount} {unit}{}", if amount == 1.0 { "" } else { "s" })
        }
        Test::Flag(flag) if answer.passed && field.is_set().is_no() => {
            format!("{field} defaults to `{flag}`")
        }
        _ => field.stated(),
    })
}

fn choices(values: &str) -> String {
    listed(&values.split('|').map(|value| format!("`{value}`")).collect::<Vec<_>>(), "or")
}

fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => items.concat(),
    }
}
