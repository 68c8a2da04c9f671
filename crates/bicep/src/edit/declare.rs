//! Adds parameters and resources.

use vmsslint_source::{Change, Mode, New, Origin, Sources, Span};

use super::Editor;
use super::spelling::{quoted, symbol_for};
use crate::syntax::{Declaration, File, Node, Role};

/// A resource that a fix adds.
pub(super) struct Added {
    /// A name from its type that the file does not use.
    pub(super) symbol: String,
    kind: String,
    /// How a template would refer to it.
    pub(super) id: New,
}

impl File {
    pub(super) fn added(&self, body: &New) -> Option<Added> {
        let New::String(kind) = member(body, "type")? else { return None };
        let symbol = symbol_for(kind, &|name| self.find(name, None).is_some());
        let id = New::Call("resourceId", vec![kind.as_str().into(), member(body, "name")?.clone()]);
        Some(Added { symbol, kind: kind.clone(), id })
    }
}

/// The changes that hand each new parameter down from the files that deploy its own as a module.
pub(super) fn from_callers(sources: &Sources, changes: &[Change]) -> Option<Vec<Change>> {
    let mut found = Vec::new();
    for change in changes {
        let Change::Declare { near, name, description, sensitive } = change else { continue };
        let (mut files, mut done) = (vec![near.span.file], 0);
        while let Some(&id) = files.get(done) {
            done += 1;
            let file = File::of(sources, id, Mode::Paste);
            for &header in file.callers.borrow().iter().filter(|_| file.find(name, None).is_none())
            {
                found.push(passing(
                    File::of(sources, header.file, Mode::Paste).around(header)?,
                    name,
                )?);
                if !files.contains(&header.file) {
                    files.push(header.file);
                    found.push(Change::Declare {
                        near: Origin::new(header, crate::CODE),
                        name: name.clone(),
                        description: description.clone(),
                        sensitive: *sensitive,
                    });
                }
            }
        }
    }
    Some(found)
}

/// The change that gives a module its caller's parameter of the same name.
fn passing(module: &Declaration, name: &str) -> Option<Change> {
    let (body, value) = (module.body()?, New::Expression(name.into()));
    let (into, key, value) = match body.member("params") {
        Some(given) => (given, name, value),
        None => (body, "params", New::Object(vec![(name.into(), value)])),
    };
    Some(Change::Insert { into: Origin::new(into.span, crate::CODE), key: key.into(), value })
}

impl Editor<'_> {
    pub(super) fn declare(&mut self, name: &str, description: &str, is_secret: bool) -> Option<()> {
        if let Some(at) = self.file.find(name, None) {
            return (self.file.declarations[at].role == Role::Parameter).then_some(());
        }
        let end = self.source.line_end();
        let secure = if is_secret { ["@secure()", end].concat() } else { String::new() };
        let text = format!("@description({}){end}{secure}param {name} string", quoted(description));
        match self.file.all(Role::Parameter).last() {
            Some(last) => {
                let rest = &self.source.text[last.span.end as usize..];
                let at = last.span.end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
                self.put(at..at, format!("{end}{end}{text}"));
            }
            None => {
                let is_body = |it: &&Declaration| it.is_symbol() || it.role == Role::Variable;
                let at = self.above(self.file.declarations.iter().find(is_body)?)?;
                self.put(at..at, format!("{text}{end}{end}"));
            }
        }
        Some(())
    }

    /// Where a declaration starts, with the comments right above it.
    fn above(&self, declaration: &Declaration) -> Option<usize> {
        let mut at = self.source.line_start(declaration.span.start as usize);
        while let Some(line) = at.checked_sub(1).map(|end| self.source.line_start(end))
            && self.source.text[line..at].trim_start().starts_with(['/', '#'])
            && !self.source.text[line..at].contains("*/")
        {
            at = line;
        }
        (declaration.role != Role::Fragment).then_some(at)
    }

    pub(super) fn add_resource(&mut self, before: Span, body: &New) -> Option<()> {
        let (New::Object(members), New::String(version)) = (body, member(body, "apiVersion")?)
        else {
            return None;
        };
        let own = members.iter().filter(|(key, _)| key != "type" && key != "apiVersion");
        let body = self.spelled(&New::Object(own.cloned().collect()), Some(""))?;
        let outwards = std::iter::successors(self.file.around(before), |it| {
            Some(&self.file.declarations[it.owner?])
        });
        let (at, end) = (self.above(outwards.last()?)?, self.source.line_end());
        let Added { symbol, kind, .. } = self.added.as_ref()?;
        self.put(at..at, format!("resource {symbol} '{kind}@{version}' = {body}{end}{end}"));
        Some(())
    }

    /// Whether a change puts the new resource in a `dependsOn`, which its symbolic name makes needless.
    pub(super) fn only_waits_for_added(&self, change: &Change, path: &[&Node]) -> bool {
        let Some(Added { id, .. }) = &self.added else { return false };
        match change {
            Change::Insert { key, value: New::List(ids), .. } => {
                key == "dependsOn" && ids.iter().all(|it| it == id)
            }
            Change::Append { item, .. } => {
                item == id && path.iter().any(|it| it.key() == Some("dependsOn"))
            }
            _ => false,
        }
    }
}

fn member<'n>(object: &'n New, key: &str) -> Option<&'n New> {
    let New::Object(members) = object else { return None };
    members.iter().find(|it| it.0 == key).map(|it| &it.1)
}
