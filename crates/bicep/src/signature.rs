//! What the types and decorators of a file's parameters say, in the words of ARM.

use std::rc::Rc;

use vmsslint_arm::values::in_place_of;
use vmsslint_source::{Data, Extent, Hop, Marks, Origin, Syntax, Value};

use crate::project::Project;
use crate::syntax::{Declaration, File, Kind, Node, Role};

/// The most names that are followed from one type.
const LONGEST_CHAIN: usize = 32;

/// A type without the names, parentheses and question marks around it.
struct Resolved<'p> {
    file: &'p File,
    node: &'p Node,
    is_nullable: bool,
    is_secure: bool,
    /// The `type` declarations on the way.
    through: Vec<&'p Declaration>,
}

impl Project {
    /// The `parameters` of the template that a file compiles to. Defaults are not evaluated.
    pub(crate) fn signature(&self, file: &File) -> Value {
        let declared = |it: &Declaration| (it.name.clone(), self.declared(file, it));
        let extent = if file.is_damaged { Extent::Partial } else { Extent::Closed };
        Value::object_of_extent(file.all(Role::Parameter).map(declared).collect(), extent)
    }

    /// The ARM declaration of one parameter.
    pub(crate) fn declared(&self, file: &File, parameter: &Declaration) -> Value {
        let resolved = parameter.kind.as_ref().map(|node| self.resolve(file, node));
        let through = resolved.iter().flat_map(|it| &it.through).copied();
        let all: Vec<_> = [parameter].into_iter().chain(through).collect();
        let decorator = |name| all.iter().find_map(|it| it.decorator(name));
        let is_secure =
            decorator("secure").is_some() || resolved.as_ref().is_some_and(|it| it.is_secure);
        let kind = match (resolved.as_ref().map_or("", |it| base(it.node)), is_secure) {
            ("object", true) => "secureobject",
            (_, true) => "securestring",
            (kind, false) => kind,
        };
        let mut members: Vec<(Rc<str>, Value)> = vec![("type".into(), kind.into())];
        let decorators: Vec<_> = all.iter().flat_map(|it| &it.decorators).collect();
        members.extend(limits(&decorators, resolved.as_ref().map(|it| it.node)));
        let mut add =
            |key: &str, value: Option<Value>| members.extend(value.map(|it| (key.into(), it)));
        add("nullable", resolved.as_ref().filter(|it| it.is_nullable).map(|_| true.into()));
        add("defaultValue", parameter.value.as_ref().map(|_| Value::NULL));
        Value::object(members)
            .at(Origin::new(parameter.span, crate::CODE).with_key(parameter.name_span))
    }

    /// A value with what its type says of its parts: which are secrets, what a fix may give them,
    /// and where none may be added. `may_go_on` is asked for each step.
    pub(crate) fn typed(
        &self,
        file: &File,
        kind: &Node,
        value: &Value,
        may_go_on: &dyn Fn() -> bool,
    ) -> Value {
        let Resolved { file, node, is_secure, through, .. } = self.resolve(file, kind);
        if is_secure {
            return value.clone().marked(Marks::SENSITIVE);
        }
        let part = |kind: &Node, decorators: &[Node], is_named: bool, value: &Value| {
            let value = self.typed(file, kind, value, may_go_on);
            let value = self.limited(file, kind, decorators, is_named, value);
            let sensitive = decorators.iter().any(|it| it.calls("secure"));
            value.marked(Marks { sensitive, defaulted: false })
        };
        let rebuilt = match (&node.kind, &value.data) {
            (_, Data::List(_) | Data::Object(_)) if !may_go_on() => return value.clone(),
            (Kind::Union, Data::Object(_)) => {
                let fitting =
                    node.parts.iter().filter(|it| may_be(self.resolve(file, it).node, value));
                return fitting
                    .fold(value.clone(), |value, it| self.typed(file, it, &value, may_go_on));
            }
            (Kind::ArrayOf, Data::List(list)) => Value::list(
                list.items.iter().map(|it| part(&node.parts[0], &[], false, it)).collect(),
            ),
            (Kind::Object(_), Data::Object(object)) => {
                let member = |(key, value): &(Rc<str>, Value)| {
                    let named = |key: &str| node.parts.iter().find(|it| it.key() == Some(key));
                    let value = match named(key).or_else(|| named("*")) {
                        Some(it) => {
                            part(&it.parts[1], &it.parts[2..], it.key() != Some("*"), value)
                        }
                        None => value.clone(),
                    };
                    (key.clone(), value)
                };
                Value::object_of_extent(object.members.iter().map(member).collect(), object.extent)
            }
            _ => return value.clone(),
        };
        let mut value = in_place_of(value, rebuilt);
        // The compiler refuses a member that a sealed type lacks, so no fix may edit the object.
        if through.iter().any(|it| it.decorator("sealed").is_some()) {
            let closed = |it: Origin| Origin { syntax: Syntax::GENERATED, ..it.root().clone() };
            value.origin = value.origin.map(closed);
        }
        value
    }

    /// A member or an item, as handed on by a type that may allow only some values, and that
    /// requires a member which it names.
    fn limited(
        &self,
        file: &File,
        kind: &Node,
        own: &[Node],
        is_named: bool,
        value: Value,
    ) -> Value {
        let Resolved { node, through, is_nullable, .. } = self.resolve(file, kind);
        let decorators = own.iter().chain(through.iter().flat_map(|it| &it.decorators));
        let mut limits = limits(&decorators.collect::<Vec<_>>(), Some(node));
        limits.extend((is_named && !is_nullable).then(|| ("required".into(), true.into())));
        match value.origin.clone().filter(|_| !limits.is_empty()) {
            Some(origin) => value.through(Hop::Branch, origin).among(Some(&Value::object(limits))),
            None => value,
        }
    }

    fn resolve<'p>(&'p self, file: &'p File, node: &'p Node) -> Resolved<'p> {
        let mut it =
            Resolved { file, node, is_nullable: false, is_secure: false, through: Vec::new() };
        for _ in 0..LONGEST_CHAIN {
            let Resolved { file, node, .. } = it;
            if matches!(node.kind, Kind::Optional | Kind::Same) {
                it.is_nullable |= matches!(node.kind, Kind::Optional);
                it.node = &node.parts[0];
                continue;
            }
            let Some((file, named)) = self.named_type(file, node) else { break };
            let Some(next) = &named.kind else { break };
            it.is_secure |= named.decorator("secure").is_some();
            it.through.push(named);
            (it.file, it.node) = (file, next);
        }
        let is_null = |it: &Node| matches!(it.kind, Kind::Literal(Data::Null));
        it.is_nullable |= matches!(it.node.kind, Kind::Union) && it.node.parts.iter().any(is_null);
        it
    }

    fn named_type<'p>(
        &'p self,
        file: &'p File,
        node: &Node,
    ) -> Option<(&'p File, &'p Declaration)> {
        let name = if node.key().is_some() { node.parts[0].name() } else { node.name() };
        let own = &file.declarations[file.find(name?, None)?];
        let (file, named) = match self.imported(file, own, node.key()) {
            Some((file, at)) if node.key().is_some() == (own.role == Role::Import(None)) => {
                (&**file, &file.declarations[at])
            }
            _ => (file, Some(own).filter(|_| node.key().is_none())?),
        };
        (named.role == Role::Type).then_some((file, named))
    }
}

/// What decorators and a type of literals say of the values that are allowed.
fn limits(decorators: &[&Node], kind: Option<&Node>) -> Vec<(Rc<str>, Value)> {
    let argument = |name| constant(decorators.iter().find(|it| it.calls(name))?.parts.last()?);
    let choices = || match kind?.kind {
        Kind::Union => constant(kind?),
        Kind::Literal(_) => {
            constant(kind?).map(|it| in_place_of(&it, Value::list(vec![it.clone()])))
        }
        _ => None,
    };
    let allowed = argument("allowed").or_else(choices).map(|it| ("allowedValues".into(), it));
    let bounds = ["minValue", "maxValue", "minLength", "maxLength"].into_iter();
    allowed
        .into_iter()
        .chain(bounds.filter_map(|name| Some((name.into(), argument(name)?))))
        .collect()
}

/// Whether a type is of objects, and none of its literal members rules this one out.
fn may_be(kind: &Node, object: &Value) -> bool {
    let differs =
        |member: &Node| Some(member.parts[1].text()? != object.get(member.key()?)?.as_str()?);
    kind.is_object() && kind.parts.iter().all(|member| differs(member) != Some(true))
}

/// ARM's name for a type, or nothing if that is not known.
fn base(node: &Node) -> &str {
    match &node.kind {
        Kind::Name(name) if matches!(&**name, "string" | "int" | "bool" | "array" | "object") => {
            name
        }
        Kind::Literal(Data::String(_)) => "string",
        Kind::Literal(Data::Number(_)) => "int",
        Kind::Literal(Data::Bool(_)) => "bool",
        Kind::Object(_) => "object",
        Kind::List | Kind::ArrayOf => "array",
        Kind::Union if node.parts.iter().all(|it| base(it) == base(&node.parts[0])) => {
            base(&node.parts[0])
        }
        _ => "",
    }
}

/// A literal, or a list or union of them.
fn constant(node: &Node) -> Option<Value> {
    let value = match &node.kind {
        Kind::Literal(data) => data.clone().into(),
        Kind::List | Kind::Union => {
            Value::list(node.parts.iter().map(constant).collect::<Option<_>>()?)
        }
        _ => return None,
    };
    Some(value.at(Origin::new(node.span, crate::CODE)))
}
