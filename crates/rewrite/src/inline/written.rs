//! A template and its resources as they are written, with nothing evaluated.

use vmsslint_source::{New, Origin, Sources, Span, Value};

use crate::model::Resource;

pub(super) struct Template<'w> {
    /// The template, or else the resources that were pasted without one.
    pub(super) values: Vec<&'w Value>,
    /// Each comes before its children.
    pub(super) resources: Vec<Written<'w>>,
}

#[derive(Clone)]
pub(super) struct Written<'w> {
    pub(super) object: &'w Value,
    /// Its key in a template with symbolic names.
    pub(super) symbol: Option<&'w str>,
    /// Its evaluated name, where that is known.
    known: Option<String>,
}

impl<'w> Template<'w> {
    /// The innermost template around a place. Each has parameters and variables of its own.
    pub(super) fn around(sources: &'w Sources, place: Span) -> Self {
        let is_loose = |value: &&Value| value.get_ignoring_case("type").is_some();
        let all = || vmsslint_arm::written(sources, place.file);
        let mut values: Vec<_> = match all().find(|it| holds(it, place) && !is_loose(it)) {
            Some(template) => vec![template],
            None => all().filter(is_loose).collect(),
        };
        loop {
            let of = |value: &&'w Value| {
                let own =
                    is_loose(value).then_some(Written { object: value, symbol: None, known: None });
                own.into_iter().chain(resources(value))
            };
            let resources: Vec<_> = values.iter().flat_map(of).collect();
            let holder = resources.iter().rfind(|it| holds(it.object, place));
            match holder.and_then(|it| it.get("properties")?.get_ignoring_case("template")) {
                Some(inner) if holds(inner, place) => values = vec![inner],
                _ => return Self { values, resources },
            }
        }
    }

    pub(super) fn find(&self, resource: Resource<'_>) -> Option<Written<'w>> {
        let found = self.resources.iter().rfind(|it| holds(it.object, resource.header))?;
        let known = resource.get("name").text().value().map(str::to_owned);
        resource.kind.ends_with(&found.kind()).then(|| Written { known, ..found.clone() })
    }

    /// The entries of a `dependsOn` with their places. One that is a variable gives its text.
    pub(super) fn dependencies(
        &self,
        of: &Written<'w>,
    ) -> impl Iterator<Item = (&'w str, &'w Origin)> {
        let variable = |entry: &str| {
            let name = entry.strip_prefix("[variables('")?.strip_suffix("')]")?;
            self.values.first()?.get_ignoring_case("variables")?.get_ignoring_case(name)?.as_str()
        };
        let entries = of.get("dependsOn").and_then(Value::as_list).unwrap_or_default();
        let entries = entries.iter().filter_map(|it| it.as_str().zip(it.origin.as_ref()));
        entries.map(move |(entry, at)| match variable(entry) {
            Some(text) if !self.resources.iter().any(|it| it.text("name") == entry) => (text, at),
            _ => (entry, at),
        })
    }
}

impl<'w> Written<'w> {
    pub(super) fn get(&self, key: &str) -> Option<&'w Value> {
        self.object.get_ignoring_case(key)
    }

    pub(super) fn text(&self, key: &str) -> &'w str {
        self.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    /// The last part of its type, in lower case.
    fn kind(&self) -> String {
        self.text("type").rsplit('/').next().unwrap_or_default().to_lowercase()
    }

    /// The last part of its name, if no input has a say in it.
    pub(super) fn short_name(&self) -> Option<&'w str> {
        let name = self.text("name");
        let last_literal = || name.strip_suffix("')]")?.rsplit('\'').next();
        let end = match name.strip_prefix("[format('").and_then(|it| it.split_once('\'')) {
            _ if !name.starts_with('[') => name.rsplit('/').next(),
            Some(("{0}/{1}", _)) => {
                last_literal().filter(|it| name.ends_with(&format!(", '{it}')]")))
            }
            Some((pattern, _)) => pattern.rsplit_once('/').map(|(_, end)| end),
            None if name.starts_with("[concat(") => {
                last_literal()?.rsplit_once('/').map(|(_, end)| end)
            }
            None => None,
        };
        end.filter(|end| !end.is_empty() && !end.contains('{'))
    }

    /// Whether an entry of `dependsOn`, or the argument of `reference`, names it.
    pub(super) fn is_named(&self, text: &str) -> bool {
        let plain = |text: &str| {
            text.to_lowercase().replace(' ', "").trim_matches(['[', ']', '\'']).to_owned()
        };
        let (text, kind) = (plain(text), self.kind());
        let names = [Some(self.text("name")), self.known.as_deref(), self.short_name()];
        let of_loop = self.get("copy").and_then(|it| it.get_ignoring_case("name")?.as_str());
        if names.iter().chain([&self.symbol, &of_loop]).flatten().any(|it| plain(it) == text) {
            return true;
        }
        // An ID ends in the last part of the name, however both are put together.
        let last = |text: &str| {
            let end = text.trim_end_matches([')', '\'']).rsplit([',', '/']).next();
            end.unwrap_or_default().trim_start_matches('\'').to_owned()
        };
        text.contains(&kind)
            && text.contains("/extensions") == (kind == "extensions")
            && names.iter().flatten().any(|name| last(&plain(name)) == last(&text))
    }

    /// Whether an expression asks for its deployed state.
    pub(super) fn is_read_by(&self, text: &str) -> bool {
        let is_argument = |rest: &str| {
            let mut depth = 0;
            let end = rest.find(|c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth < 0 || (depth == 0 && c == ',')
            });
            self.is_named(&rest[..end.unwrap_or(rest.len())])
        };
        text.starts_with('[') && text.to_lowercase().split("reference(").skip(1).any(is_argument)
    }
}

impl PartialEq for Written<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.object, other.object)
    }
}

fn resources(holder: &Value) -> Vec<Written<'_>> {
    let own = holder.get_ignoring_case("resources").map(parts).unwrap_or_default();
    let with_children =
        |(symbol, object)| [vec![Written { object, symbol, known: None }], resources(object)];
    own.into_iter().flat_map(with_children).flatten().collect()
}

pub(super) fn has_text(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    value.as_str().is_some_and(test) || parts(value).iter().any(|(_, part)| has_text(part, test))
}

/// The members of an object, or the items of a list.
fn parts(value: &Value) -> Vec<(Option<&str>, &Value)> {
    let members = value.members().iter();
    let items = value.as_list().into_iter().flatten().map(|item| (None, item));
    members.map(|(key, member)| (Some(&**key), member)).chain(items).collect()
}

pub(super) fn holds(value: &Value, place: Span) -> bool {
    value.origin.as_ref().is_some_and(|origin| origin.span.contains(place))
}

pub(super) fn copied(value: &Value) -> Option<New> {
    value.origin.as_ref().map(|origin| New::Copy(Origin { key: None, ..origin.clone() }))
}
