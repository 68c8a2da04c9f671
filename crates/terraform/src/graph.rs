//! The references among the declarations of a root module and of the modules that it calls.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::Span;
use vmsslint_source::graph::{Graph, Link, NodeId, Piece, Purpose};

use crate::names::is_rendered;
use crate::project::Module;
use crate::tree::{Block, Item, Mention, mentions, mentions_in};

/// A module, as one chain of `module` blocks leads to it.
pub(crate) struct Call {
    pub module: Rc<Module>,
    /// The place of the calling module in the list, and the name of its block.
    pub caller: Option<(usize, String)>,
}

/// A module in the list, and up to three words that name something in it.
type Key<'m> = (usize, [&'m str; 3]);

/// Beside the node of a `module` block, which comes first, this one stands for all that is in it.
const INSIDE: &str = "*";

/// Callers come before what they call.
pub(crate) fn of(calls: &[Call]) -> Graph {
    let (graph, named, children, prefixes) = Default::default();
    let mut builder = Builder { graph, named, children, prefixes };
    let blocks: Vec<_> = calls.iter().enumerate().map(|(at, it)| builder.declare(at, it)).collect();
    for (at, (call, blocks)) in calls.iter().zip(blocks).enumerate() {
        for (name, local) in &call.module.locals {
            let node = builder.named[&(at, ["local", name, ""])];
            builder.graph.place(local.span(), node, Piece::Whole);
            builder.link(at, (node, None), mentions_in(local));
        }
        for (block, node) in blocks {
            builder.connect(at, block, node);
            if let Some((caller, name)) = &call.caller {
                builder.enclose((*caller, name), block, node);
            }
        }
    }
    builder.graph
}

/// The words by which a block is named, if it takes part in a deployment.
pub(crate) fn name_of(block: &Block) -> Option<[&str; 3]> {
    let (first, second) = (block.label(0), block.label(1));
    Some(match &*block.kind {
        "resource" => [first, second, ""],
        "variable" => ["var", first, ""],
        "provider" => ["provider", first, block.text("alias").unwrap_or_default()],
        kind @ ("data" | "ephemeral" | "module" | "output" | "check" | "import") => {
            [kind, first, second]
        }
        _ => return None,
    })
}

/// A name as the user writes it.
pub(crate) fn joined(prefix: &str, words: [&str; 3]) -> String {
    let mut name = prefix.to_owned();
    for word in words.into_iter().filter(|word| !word.is_empty()) {
        name.extend([if name.is_empty() { "" } else { "." }, word]);
    }
    name
}

struct Builder<'m> {
    graph: Graph,
    named: FxHashMap<Key<'m>, NodeId>,
    /// The module that each `module` block leads to.
    children: FxHashMap<(usize, &'m str), usize>,
    prefixes: Vec<String>,
}

impl<'m> Builder<'m> {
    fn declare(&mut self, at: usize, call: &'m Call) -> Vec<(&'m Block, NodeId)> {
        self.prefixes.push(call.caller.as_ref().map_or_else(String::new, |(caller, name)| {
            self.children.insert((*caller, name), at);
            joined(&self.prefixes[*caller], ["module", name, ""])
        }));
        for (name, local) in &call.module.locals {
            self.add((at, ["local", name, ""]), local.key, false);
        }
        let declare = |block: &'m Block| {
            let words = name_of(block)?;
            let is_product = match words[0] {
                "var" | "module" => false,
                "output" => at == 0,
                _ => true,
            };
            let node = self.add((at, words), block.heading(), is_product);
            match words {
                ["module", name, _] => {
                    _ = self.add((at, ["module", name, INSIDE]), block.header(), false)
                }
                ["var", ..] if at == 0 => {
                    self.graph.inputs.extend(block.labels.first().map(|name| (name.clone(), node)));
                }
                _ => {}
            }
            Some((block, node))
        };
        call.module.blocks.iter().filter_map(declare).collect()
    }

    fn add(&mut self, key: Key<'m>, header: Span, is_product: bool) -> NodeId {
        let node = self.graph.add(joined(&self.prefixes[key.0], key.1), header, is_product);
        self.named.entry(key).or_insert(node);
        node
    }

    fn connect(&mut self, at: usize, block: &'m Block, node: NodeId) {
        let is_call = &*block.kind == "module";
        let child = self.children.get(&(at, block.label(0))).copied().filter(|_| is_call);
        if is_call {
            // What a module that was not read does with its arguments is unknown.
            self.graph.nodes[node].is_product = child.is_none();
            let inside = self.named[&(at, ["module", block.label(0), INSIDE])];
            self.graph.join(inside, node, None, Purpose::Waits);
        }
        self.graph.place(block.origin.span, node, Piece::Body);
        self.graph.place(block.header(), node, Piece::Whole);
        for item in &block.items {
            let name = item.name();
            let argument = child.and_then(|child| self.named.get(&(child, ["var", name, ""])));
            let (owner, within) = match (argument, item) {
                (Some(&variable), _) => (variable, None),
                (_, Item::Block(check)) if &**name == "validation" => {
                    let name = self.graph.nodes[node].name.clone();
                    (self.graph.add(name, check.header(), true), None)
                }
                _ if matches!(&**name, "count" | "for_each" | "default" | "value") => (node, None),
                _ if is_call && child.is_none() || is_rendered(block.label(0)) => (node, None),
                _ => (node, Some(name.clone())),
            };
            self.graph.place(
                item.span(),
                owner,
                within.clone().map_or(Piece::Whole, Piece::Member),
            );
            self.link(at, (owner, within), mentions(&block.kind, item));
        }
    }

    /// Ties a block to the call of its module.
    fn enclose(&mut self, (caller, name): (usize, &'m str), block: &Block, node: NodeId) {
        let [call, inside] = ["", INSIDE].map(|it| self.named[&(caller, ["module", name, it])]);
        // Only a change to all of the call, as by its `count`, changes what is no variable.
        let argument = block.labels.first().filter(|_| &*block.kind == "variable");
        self.graph.join(
            node,
            call,
            Some(argument.cloned().unwrap_or(INSIDE.into())),
            Purpose::Reads,
        );
        let purpose = if &*block.kind == "output" { Purpose::Reads } else { Purpose::Waits };
        let key = (self.children[&(caller, name)], ["module", block.label(0), INSIDE]);
        let whole = self.named.get(&key).filter(|_| &*block.kind == "module");
        self.graph.join(inside, whole.copied().unwrap_or(node), None, purpose);
    }

    fn link(&mut self, at: usize, user: (NodeId, Option<Rc<str>>), found: Vec<Mention<'m>>) {
        for Mention { words, span, purpose } in found {
            let (from, within) = user.clone();
            let target = match purpose {
                Purpose::Names => Some((from, words[0])),
                _ => self.resolve(at, words, purpose),
            };
            let Some((to, member)) = target else { continue };
            let member = member.map(Rc::from);
            self.graph.links.push(Link { from, within, to, member, span, purpose });
        }
    }

    /// The node that a reference names, and its member.
    fn resolve(
        &mut self,
        at: usize,
        words: [Option<&'m str>; 4],
        purpose: Purpose,
    ) -> Option<(NodeId, Option<&'m str>)> {
        let (root, name) = (words[0]?, words[1]?);
        let (key, member) = match (root, words[2], self.children.get(&(at, name))) {
            ("module", Some(output), Some(&child)) if purpose == Purpose::Reads => {
                ((child, ["output", output, ""]), None)
            }
            ("module", ..) => ((at, [root, name, INSIDE]), None),
            ("data" | "ephemeral", Some(label), _) => ((at, [root, name, label]), words[3]),
            ("var" | "local", ..) => ((at, [root, name, ""]), None),
            (_, member, _) if root.contains('_') => ((at, [root, name, ""]), member),
            _ => return None,
        };
        let found = self.named.get(&key).copied();
        if found.is_none() {
            self.graph.dangling.insert(joined(&self.prefixes[key.0], key.1));
        }
        // `module.web.a` picks an instance where the call has `for_each`.
        let whole = || self.named.get(&(at, [root, name, INSIDE])).copied();
        Some((found.or_else(whole)?, member))
    }
}
