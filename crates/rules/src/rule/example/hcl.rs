//! Writes members in ARM's shape into an example's Terraform resource, by the mapping tables.

use vmsslint_source::{Data, Value, json};

use super::arm;
use crate::lower::{Conversion, EACH, Entry, Kind, entries_of};
use crate::provider::{Version, schema};

/// The first resource of a text, with each attribute on one line.
pub(super) struct Resource {
    kind: String,
    entries: Vec<Entry>,
    release: Version,
    original: Item,
    file: Item,
}

/// An attribute, or a block.
#[derive(Clone, Default, PartialEq)]
struct Item {
    name: String,
    value: Option<String>,
    items: Vec<Item>,
}

impl Resource {
    pub(super) fn parse(text: &str, release: Version) -> Option<Self> {
        let file = Item::parse("", &mut text.lines());
        let original = file.items.first()?.clone();
        let kind = original.name.split('"').nth(1)?.to_owned();
        Some(Self { entries: entries_of(&kind), kind, release, original, file })
    }

    pub(super) fn whole(&self) -> String {
        self.file.items.iter().map(|item| item.text(0)).collect::<Vec<_>>().join("\n")
    }

    /// The attributes and blocks that differ from the original, in the notation of examples.
    pub(super) fn changes(&self) -> String {
        let (old, new) = (&self.original, &self.file.items[0]);
        let differs = |item: &&Item| !old.named(&item.name).eq(new.named(&item.name));
        let removed = old.items.iter().filter(|item| new.named(&item.name).next().is_none());
        let removed = removed.map(|item| format!("{} = null\n", item.name));
        new.items.iter().filter(differs).map(|item| item.text(0)).chain(removed).collect()
    }

    /// Writes one member of a patch, whose members come to `tree`. False if it has no attribute.
    pub(super) fn write(&mut self, path: &str, value: &Value, tree: &Value) -> bool {
        match path.split_once(':') {
            Some(("tf", path)) => self.put_own(&arm::keys(path), value),
            Some(("arm", _)) => true,
            _ => self.put(&arm::keys(path), value, tree),
        }
    }

    fn put_own(&mut self, keys: &[&str], value: &Value) -> bool {
        let mut path = Vec::new();
        for key in keys {
            match (key.parse(), path.last_mut()) {
                (Ok(index), Some((_, own))) => *own = index,
                _ => path.push((*key, 0)),
            }
        }
        let names: Vec<_> = path.iter().map(|step| step.0).collect();
        // A sample may name an attribute that only some of the resource types have.
        let (field, body) = (schema::field(&self.kind, &names), &mut self.file.items[0]);
        if field.is_none() && schema::resource(&self.kind).is_some() {
            return true;
        }
        if field.is_some_and(|it| !it.fields.is_empty()) && value.as_str().is_some() {
            body.reach(&path);
            return true;
        }
        let Some(object) = value.as_object() else {
            body.set(&path, (!value.is_null()).then(|| spelled(value)));
            return true;
        };
        body.reach(&path);
        object.members.iter().all(|(key, value)| self.put_own(&[keys, &[key]].concat(), value))
    }

    fn put(&mut self, keys: &[&str], value: &Value, tree: &Value) -> bool {
        let agrees = |entry: &&Entry| {
            let same = |(own, key): (&&str, &&str)| {
                own.eq_ignore_ascii_case(key) || (*own == EACH && key.parse::<u32>().is_ok())
            };
            entry.arm.iter().zip(keys).all(same)
        };
        let is_accepted = |entry: &&Entry| {
            schema::resource(&self.kind).is_none()
                || matches!(entry.kind, Kind::Constant(_))
                || schema::accepts(&self.kind, &entry.terraform, self.release)
        };
        let mut is_written = false;
        for entry in self.entries.iter().filter(agrees).filter(is_accepted) {
            let (path, body) = (self.path_of(entry, keys), &mut self.file.items[0]);
            match entry.kind {
                _ if value.is_null() && entry.arm.len() >= keys.len() => body.set(&path, None),
                Kind::Attribute(attribute) if entry.arm.len() <= keys.len() => {
                    let whole = arm::at(tree, &keys[..entry.arm.len()]);
                    body.set(&path, whole.map(|whole| raised(attribute.conversion, whole)));
                    return true;
                }
                _ if entry.arm.len() == keys.len() => _ = body.reach(&path),
                _ => continue,
            }
            is_written = true;
        }
        match &value.data {
            Data::Object(object) if !object.members.is_empty() => (object.members.iter())
                .all(|(key, value)| self.put(&[keys, &arm::keys(key)].concat(), value, tree)),
            Data::List(list) => (list.items.iter().enumerate())
                .all(|(at, item)| self.put(&[keys, &[&at.to_string()]].concat(), item, tree)),
            _ => is_written,
        }
    }

    /// The names that lead to an entry, each with its place among the blocks of that name.
    fn path_of(&self, entry: &Entry, keys: &[&str]) -> Vec<(&'static str, usize)> {
        let step = |(at, &name): (usize, &&'static str)| {
            let is_it = |it: &&Entry| it.terraform == entry.terraform[..=at];
            let list = self.entries.iter().find(is_it).filter(|it| it.arm.last() == Some(&EACH));
            (name, list.and_then(|it| keys.get(it.arm.len() - 1)?.parse().ok()).unwrap_or(0))
        };
        entry.terraform.iter().enumerate().map(step).filter(|step| !step.0.is_empty()).collect()
    }
}

impl Item {
    fn parse(name: &str, lines: &mut std::str::Lines<'_>) -> Self {
        let mut block = Self { name: name.into(), ..Self::default() };
        while let Some(line) = lines.next().map(str::trim).filter(|line| *line != "}") {
            if let Some(name) = line.strip_suffix(" {") {
                block.items.push(Self::parse(name, lines));
            } else if let Some((name, value)) = line.split_once('=') {
                let (name, value) = (name.trim().into(), Some(value.trim().into()));
                block.items.push(Self { name, value, items: Vec::new() });
            }
        }
        block
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.items.iter().filter(move |item| item.name == name)
    }

    fn position(&self, (name, index): (&str, usize)) -> Option<usize> {
        (0..self.items.len()).filter(|&at| self.items[at].name == name).nth(index)
    }

    /// The item at a path, which is added if need be.
    fn reach(&mut self, path: &[(&str, usize)]) -> &mut Self {
        let [step, rest @ ..] = path else { return self };
        let at = self.position(*step).unwrap_or_else(|| {
            self.items.push(Self { name: step.0.into(), ..Self::default() });
            self.items.len() - 1
        });
        self.items[at].reach(rest)
    }

    /// Sets an attribute, or removes an item.
    fn set(&mut self, path: &[(&str, usize)], value: Option<String>) {
        let [step, rest @ ..] = path else { return };
        match (value, self.position(*step)) {
            (Some(value), _) => self.reach(path).value = Some(value),
            (None, Some(at)) if rest.is_empty() => _ = self.items.remove(at),
            (None, Some(at)) => self.items[at].set(rest, None),
            (None, None) => {}
        }
    }

    /// As `terraform fmt` would write it, with an attribute's name padded to a width.
    fn text(&self, width: usize) -> String {
        if let Some(value) = &self.value {
            return format!("{:width$} = {value}\n", self.name);
        }
        let attributes = self.items.iter().filter(|item| item.value.is_some());
        let width = attributes.clone().map(|item| item.name.len()).max().unwrap_or(0);
        let mut body: String = attributes.map(|item| item.text(width)).collect();
        for block in self.items.iter().filter(|item| item.value.is_none()) {
            body += if body.is_empty() { "" } else { "\n" };
            body += &block.text(0);
        }
        let indented = body.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n");
        format!("{} {{\n{}}}\n", self.name, indented.collect::<String>())
    }
}

/// The attribute's value that gives the model this one.
fn raised(conversion: Conversion, value: &Value) -> String {
    let items = value.as_list().unwrap_or_default();
    match conversion {
        Conversion::Negated => (value.as_bool() == Some(false)).to_string(),
        Conversion::Words(yes, _) => (value.as_str() == Some(yes)).to_string(),
        Conversion::Objects(key) => {
            spelled(&Value::list(items.iter().filter_map(|item| item.get(key).cloned()).collect()))
        }
        Conversion::Listed => spelled(items.first().unwrap_or(value)),
        Conversion::Json => format!("jsonencode({})", spelled(value)),
        _ => spelled(value),
    }
}

fn spelled(value: &Value) -> String {
    match &value.data {
        Data::String(text) => match &**text {
            "[parameters('subnetId')]" => "data.azurerm_subnet.this.id".into(),
            "[parameters('credential')]" => "random_password.this.result".into(),
            "[parameters('id')]" => "data.azapi_resource.other.id".into(),
            text if text.starts_with("[data.") => text.trim_matches(['[', ']']).into(),
            _ => json::quoted(text),
        },
        Data::List(list) => {
            format!("[{}]", list.items.iter().map(spelled).collect::<Vec<_>>().join(", "))
        }
        Data::Object(object) => {
            let member = |(key, value): &(_, Value)| {
                let key: &std::rc::Rc<str> = key;
                let is_name = key.bytes().all(|byte| byte.is_ascii_alphabetic());
                let key = if is_name { key.to_string() } else { json::quoted(key) };
                format!("{key} = {}", spelled(value))
            };
            format!("{{ {} }}", object.members.iter().map(member).collect::<Vec<_>>().join(", "))
        }
        _ => json::compact(value).unwrap_or_default(),
    }
}
