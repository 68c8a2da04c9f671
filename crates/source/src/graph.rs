//! Which declarations of a root module or template refer to which, whatever their values are.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Edit, FileId, Span};

/// A place in the list of a graph's nodes.
pub type NodeId = usize;

/// A front end adds to it, and the first question closes it.
#[derive(Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub places: Vec<Place>,
    /// The variables or parameters that a user gives values to.
    pub inputs: FxHashMap<Rc<str>, NodeId>,
    /// What is referred to and not declared.
    pub dangling: BTreeSet<String>,
    index: OnceCell<Index>,
    flaws: OnceCell<BTreeSet<String>>,
}

/// One declaration. Each call of a module has its own, and all instances of a loop share one.
#[derive(Debug)]
pub struct Node {
    /// As in [`Product::declaration`](crate::Product::declaration).
    pub name: String,
    pub header: Span,
    /// False for what only hands values on, such as a variable.
    pub is_product: bool,
}

/// One reference.
#[derive(Debug)]
pub struct Link {
    pub from: NodeId,
    /// The member of `from` that holds it. `None` if all of `from` depends on it.
    pub within: Option<Rc<str>>,
    pub to: NodeId,
    /// The member of `to` that it names. `None` for all of `to`.
    pub member: Option<Rc<str>>,
    pub span: Span,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Reads,
    /// It only sets the order, as `depends_on` does.
    Waits,
    /// It only names a member, as `ignore_changes` does.
    Names,
}

/// Text that belongs to a node.
#[derive(Debug)]
pub struct Place {
    pub span: Span,
    pub node: NodeId,
    pub part: Piece,
}

/// What an edit at a place can change.
#[derive(Debug)]
pub enum Piece {
    Whole,
    Member(Rc<str>),
    /// The members that the edit adds.
    Body,
}

#[derive(Debug)]
struct Index {
    /// Places in `links`, for each node.
    incoming: Vec<Vec<usize>>,
    outgoing: Vec<Vec<usize>>,
    /// Places in `places` in text order, each with the farthest end in its file so far.
    in_order: Vec<(usize, u32)>,
    by_header: FxHashMap<Span, Vec<NodeId>>,
    files: BTreeSet<FileId>,
}

impl Graph {
    pub fn add(&mut self, name: String, header: Span, is_product: bool) -> NodeId {
        self.nodes.push(Node { name, header, is_product });
        self.nodes.len() - 1
    }

    /// Adds a link from all of `from` that no expression spells out.
    pub fn join(&mut self, from: NodeId, to: NodeId, member: Option<Rc<str>>, purpose: Purpose) {
        let span = self.nodes[from].header;
        self.links.push(Link { from, within: None, to, member, span, purpose });
    }

    pub fn place(&mut self, span: Span, node: NodeId, part: Piece) {
        self.places.push(Place { span, node, part });
    }

    /// The nodes of a block or object: one for each call of its module.
    pub fn at(&self, header: Span) -> &[NodeId] {
        self.index().by_header.get(&header).map_or(&[], Vec::as_slice)
    }

    pub fn links_to(&self, node: NodeId) -> impl Iterator<Item = &Link> {
        self.index().incoming[node].iter().map(|&at| &self.links[at])
    }

    /// Whether `needed` is deployed first because `user` refers to it, directly or not.
    pub fn waits_for(&self, user: NodeId, needed: NodeId) -> bool {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![user]);
        while let Some(node) = pending.pop() {
            pending.extend(self.needs(node).filter(|&next| seen.insert(next)));
        }
        seen.contains(&needed)
    }

    /// The names that dangle, and those of the nodes that are on a cycle or behind one.
    pub fn flaws(&self) -> &BTreeSet<String> {
        self.flaws.get_or_init(|| self.stuck().chain(&self.dangling).cloned().collect())
    }

    fn stuck(&self) -> impl Iterator<Item = &String> {
        let all = 0..self.nodes.len();
        let mut open: Vec<_> = all.clone().map(|node| self.needs(node).count()).collect();
        let mut ready: Vec<_> = all.clone().filter(|&node| open[node] == 0).collect();
        while let Some(node) = ready.pop() {
            for link in self.links_to(node).filter(|link| link.purpose != Purpose::Names) {
                open[link.from] -= 1;
                ready.extend((open[link.from] == 0).then_some(link.from));
            }
        }
        all.filter(move |&node| open[node] > 0).map(|node| &self.nodes[node].name)
    }

    /// The nodes whose values may change with these edits, and with these inputs.
    pub fn reach(&self, edits: &[&Edit], inputs: Vec<NodeId>) -> FxHashSet<NodeId> {
        // With each node comes a text that names the members which change, unless all do.
        let mut pending: Vec<(NodeId, Option<&str>)> =
            inputs.into_iter().map(|node| (node, None)).collect();
        for edit in edits {
            pending.extend(self.places_at(edit.span).map(|place| match &place.part {
                Piece::Whole => (place.node, None),
                Piece::Member(name) => (place.node, Some(&**name)),
                Piece::Body => (place.node, Some(&*edit.text)),
            }));
        }
        let mut seen: FxHashSet<_> = pending.iter().copied().collect();
        while let Some((node, changed)) = pending.pop() {
            let is_reached = |link: &&Link| match (changed, &link.member) {
                _ if link.purpose != Purpose::Reads => false,
                (Some(changed), Some(member)) => words(changed).any(|(_, word)| word == &**member),
                _ => true,
            };
            let next = self.links_to(node).filter(is_reached);
            let next = next.map(|link| (link.from, link.within.as_deref()));
            pending.extend(next.filter(|&state| seen.insert(state)));
        }
        seen.into_iter().map(|(node, _)| node).collect()
    }

    /// The nodes that may have all of a node among their values.
    pub fn holders_of(&self, node: NodeId) -> FxHashSet<NodeId> {
        let (mut seen, mut pending) = (FxHashSet::default(), vec![node]);
        while let Some(held) = pending.pop() {
            let links = self
                .links_to(held)
                .filter(|it| it.purpose == Purpose::Reads && it.member.is_none());
            pending.extend(links.map(|link| link.from).filter(|&next| seen.insert(next)));
        }
        seen
    }

    pub fn files(&self) -> &BTreeSet<FileId> {
        &self.index().files
    }

    /// The places that a span overlaps. What is added right beside a place is no part of it.
    fn places_at(&self, span: Span) -> impl Iterator<Item = &Place> {
        let all = &self.index().in_order;
        let last = Span { start: span.end, end: 0, ..span };
        let end = all.partition_point(|&(at, _)| self.places[at].span < last);
        (all[..end].iter().rev().map(|&(at, farthest)| (&self.places[at], farthest)))
            .take_while(move |(place, farthest)| {
                place.span.file == span.file && *farthest > span.start
            })
            .filter_map(move |(place, _)| (place.span.end > span.start).then_some(place))
    }

    fn needs(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let links = self.index().outgoing[node].iter().map(|&at| &self.links[at]);
        links.filter(|link| link.purpose != Purpose::Names).map(|link| link.to)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut incoming = vec![Vec::new(); self.nodes.len()];
            let mut outgoing = incoming.clone();
            for (at, link) in self.links.iter().enumerate() {
                incoming[link.to].push(at);
                outgoing[link.from].push(at);
            }
            let mut in_order: Vec<_> = (0..self.places.len()).map(|at| (at, 0)).collect();
            in_order.sort_by_key(|&(at, _)| self.places[at].span);
            let mut farthest = None;
            for (at, end) in &mut in_order {
                let span = self.places[*at].span;
                farthest = farthest.max(Some((span.file, span.end)));
                *end = farthest.map_or(0, |(_, end)| end);
            }
            let mut by_header = FxHashMap::<_, Vec<_>>::default();
            for (id, node) in self.nodes.iter().enumerate() {
                by_header.entry(node.header).or_default().push(id);
            }
            let files = self.places.iter().map(|place| place.span.file).collect();
            Index { incoming, outgoing, in_order, by_header, files }
        })
    }
}

/// The names in a piece of code, each with its offset.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let parts = text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-'));
    let placed = parts.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word));
    placed.filter(|(_, word)| !word.is_empty())
}
