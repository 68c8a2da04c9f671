//! A place in a resource, which may be written, defaulted, absent or unknown.

#[cfg(debug_assertions)]
pub mod asked;
mod counterpart;
mod items;
mod naming;
mod reading;

use vmsslint_source::{Data, Extent, LEFT_OUT, Marks, Origin, Value};

pub use counterpart::{Counterpart, Mapping};
pub use naming::quoted;

use crate::arena::Arena;
use crate::logic::Doubt;

/// A place in a resource. Any path can be asked for; the answer says what is known of it.
#[derive(Clone, Copy)]
pub struct Field<'a>(&'a Node<'a>);

#[derive(Clone, Copy)]
struct Node<'a> {
    tree: &'a Tree<'a>,
    parent: Option<(Field<'a>, Step<'a>)>,
    state: State<'a>,
    /// Those of this value and of all that contain it.
    marks: Marks,
    /// Whether the step is a path of several keys. The fields on the way are made when asked for.
    leaps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

#[derive(Clone, Copy)]
enum State<'a> {
    /// Something stands here, if only a null or an unknown.
    Holds(&'a Value),
    Absent {
        unclosed: bool,
    },
    /// Inside an unknown, or missing from a body that is only partly shown.
    Unknown(&'a str),
}

/// What the fields of one resource share.
#[derive(Clone, Copy)]
pub struct Tree<'a> {
    pub arena: &'a Arena,
    pub dialect: Dialect<'a>,
    /// Holds for every object in the tree, whatever its own extent.
    pub extent: Extent,
    /// Whether a value from elsewhere may override an input's default.
    pub doubts_defaults: bool,
    /// False for a paste.
    pub is_whole_file: bool,
}

#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// A Terraform body as written. A key asked of a list of blocks is asked of the first.
    Terraform,
    /// ARM's shape, as written in a template or an `azapi` body. Keys ignore case.
    Arm,
    /// ARM's shape, lowered from a Terraform body.
    Lowered(&'a Mapping<'a>),
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Value, tree: Tree<'a>) -> Self {
        let (arena, state) = (tree.arena, State::Holds(value));
        let (tree, marks) = (arena.keep(tree), value.marks);
        Self(arena.keep(Node { tree, parent: None, state, marks, leaps: false }))
    }

    /// The field at a path of keys with dots between them.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn get(self, path: &'a str) -> Self {
        #[cfg(debug_assertions)]
        asked::note(self, path.split('.'));
        let (mut node, mut start) = (*self.0, 0);
        // Rules ask for hundreds of paths. Only the end of each is kept, which saves most memory.
        for key in path.as_bytes().split(|&byte| byte == b'.') {
            if node.is_block_list() {
                return path.split('.').fold(self, Self::member);
            }
            node = node.inner(node.member(&path[start..start + key.len()]));
            node.leaps = start > 0;
            start += key.len() + 1;
        }
        Self(node.tree.arena.keep(Node { parent: Some((self, Step::Key(path))), ..node }))
    }

    /// The member with one key, which may hold dots.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn member(self, key: &'a str) -> Self {
        if self.0.is_block_list() {
            return self.item(0).member(key);
        }
        let member = self.child(Step::Key(key), self.0.member(key));
        // A key that is there may be one of the user's own.
        #[cfg(debug_assertions)]
        asked::note(self, member.value().is_none().then_some(key).into_iter());
        member
    }

    /// The item of a list at an index.
    pub fn item(self, index: usize) -> Self {
        let item = self.value().and_then(Value::as_list).and_then(|items| items.get(index));
        self.child(Step::Index(index), item.map_or_else(|| self.0.inside(), State::Holds))
    }

    /// The items that a list is known to have. To ask whether there is one of some kind, use
    /// [`any`](Self::any), which allows for those that are not known.
    pub fn items(self) -> impl Iterator<Item = Self> {
        items::Items::of(self)
    }

    /// The members that an object is known to have, with their keys as written.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let members = self.value().map_or(&[][..], Value::members);
        (members.iter())
            .map(move |(key, value)| (&**key, self.child(Step::Key(key), State::Holds(value))))
    }

    /// What stands here, if anything does: also a null or an unknown.
    pub fn value(self) -> Option<&'a Value> {
        if let State::Holds(value) = self.0.state { Some(value) } else { None }
    }

    pub fn origin(self) -> Option<&'a Origin> {
        self.value()?.origin.as_ref()
    }

    pub fn parent(self) -> Option<Self> {
        let (start, _) = self.0.parent?;
        Some(self.leap().map_or(start, |(way, _)| start.get(way)))
    }

    /// The last step of the path to this field.
    pub fn step(self) -> Option<Step<'a>> {
        self.leap().map(|(_, key)| Step::Key(key)).or(self.0.parent.map(|(_, step)| step))
    }

    /// This field and those that contain it, up to the resource.
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |field| field.parent())
    }

    /// The steps from the resource to this field.
    pub fn path(self) -> Vec<Step<'a>> {
        let mut path = Vec::new();
        let mut node = self.0;
        while let Some((start, step)) = node.parent {
            match step {
                Step::Key(keys) if node.leaps => path.extend(keys.rsplit('.').map(Step::Key)),
                _ => path.push(step),
            }
            node = start.0;
        }
        path.reverse();
        path
    }

    /// The keys of [`path`](Self::path).
    pub fn keys(self) -> Vec<&'a str> {
        let key = |step| if let Step::Key(key) = step { Some(key) } else { None };
        self.path().into_iter().filter_map(key).collect()
    }

    pub fn follow(self, step: Step<'a>) -> Self {
        match step {
            Step::Key(key) => self.member(key),
            Step::Index(index) => self.item(index),
        }
    }

    pub fn tree(self) -> &'a Tree<'a> {
        self.0.tree
    }

    /// What a conclusion from this field's value, or from its absence, rests on.
    pub fn doubt(self) -> Option<&'a Doubt<'a>> {
        let may_be_in_the_rest = match self.0.state {
            State::Absent { unclosed } => unclosed,
            State::Holds(value) => value.origin.is_none() && self.tree().extent == Extent::Unclosed,
            State::Unknown(_) => false,
        };
        let overridable = self.0.marks.defaulted && self.tree().doubts_defaults;
        overridable.then_some(&Doubt::Default).or(may_be_in_the_rest.then_some(&Doubt::Unclosed))
    }

    /// What would decide this field, when it is unknown.
    pub fn needs(self) -> Option<&'a str> {
        self.0.needs()
    }

    /// [`needs`](Self::needs), as the reason that a condition or a value is open.
    pub fn lack(self) -> Option<&'a Doubt<'a>> {
        Some(self.tree().arena.keep(Doubt::Needs(self.needs()?)))
    }

    /// The path that leads to the parent and the last key, if the parent was leapt over.
    fn leap(self) -> Option<(&'a str, &'a str)> {
        match self.0.parent {
            Some((_, Step::Key(path))) if self.0.leaps => path.rsplit_once('.'),
            _ => None,
        }
    }

    fn child(self, step: Step<'a>, state: State<'a>) -> Self {
        Self(self.tree().arena.keep(Node { parent: Some((self, step)), ..self.0.inner(state) }))
    }
}

impl<'a> Node<'a> {
    /// A part of this one, not yet linked to it.
    fn inner(&self, state: State<'a>) -> Self {
        let own = if let State::Holds(value) = state { value.marks } else { Marks::NONE };
        Self { tree: self.tree, parent: None, state, marks: self.marks | own, leaps: false }
    }

    fn is_block_list(&self) -> bool {
        let has_items = |value: &Value| value.as_list().is_some_and(|items| !items.is_empty());
        matches!(self.tree.dialect, Dialect::Terraform)
            && matches!(self.state, State::Holds(value) if has_items(value))
    }

    fn member(&self, key: &str) -> State<'a> {
        let State::Holds(value @ Value { data: Data::Object(object), .. }) = self.state else {
            return self.inside();
        };
        let found = match self.tree.dialect {
            Dialect::Terraform => value.get(key),
            _ => value.get_ignoring_case(key),
        };
        found.map_or_else(|| self.lacking(object.extent), State::Holds)
    }

    fn needs(&self) -> Option<&'a str> {
        match self.state {
            State::Holds(value) => value.as_unknown().map(|unknown| &*unknown.needs),
            State::Absent { .. } => None,
            State::Unknown(needs) => Some(needs),
        }
    }

    /// The state of a member that an object of this extent does not have.
    fn lacking(&self, extent: Extent) -> State<'a> {
        match extent.max(self.tree.extent) {
            Extent::Partial => State::Unknown(LEFT_OUT),
            extent => State::Absent { unclosed: extent == Extent::Unclosed },
        }
    }

    /// The state of anything asked of a field that has no such part.
    fn inside(&self) -> State<'a> {
        match (self.needs(), self.state) {
            (Some(needs), _) => State::Unknown(needs),
            (None, State::Holds(_)) => State::Absent { unclosed: false },
            (None, state) => state,
        }
    }
}

impl PartialEq for Field<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree(), other.tree()) && self.path() == other.path()
    }
}
