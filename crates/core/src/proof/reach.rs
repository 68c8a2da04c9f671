//! Who may read the text that a fix edits. It errs on the side of too many.

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_source::graph::NodeId;
use vmsslint_source::{Edit, FileId, Presence, Product, Span, Wiring};

use super::Prover;
use super::claim::Staged;

/// What an edit may change in one stack.
pub(super) enum Reach {
    /// The nodes of its graph that are products.
    Nodes(FxHashSet<NodeId>),
    Anything,
}

impl<'a> Prover<'_, 'a> {
    pub(super) fn reach(&self, edits: &[Edit]) -> FxHashMap<usize, Reach> {
        let readers = self.readers.get_or_init(|| self.readers_by_file());
        let mut by_stack = FxHashMap::<_, Vec<_>>::default();
        for edit in edits {
            let only_aligns =
                edit.text.trim().is_empty() && self.input.sources.text(edit.span).trim().is_empty();
            let files = [Some(edit.span.file), None];
            for &stack in files.iter().filter_map(|file| readers.get(file)).flatten() {
                by_stack.entry(stack).or_default().extend(Some(edit).filter(|_| !only_aligns));
            }
        }
        let reach = |(stack, edits): (usize, Vec<&Edit>)| {
            let wiring = self.stacks[stack].reading.wiring();
            (stack, wiring.and_then(|it| nodes(it, &edits)).map_or(Reach::Anything, Reach::Nodes))
        };
        by_stack.into_iter().map(reach).collect()
    }

    fn readers_by_file(&self) -> FxHashMap<Option<FileId>, Vec<usize>> {
        let mut readers = FxHashMap::<_, Vec<_>>::default();
        for (at, stack) in self.stacks.iter().enumerate() {
            let files: FxHashSet<_> = match (stack.reading, stack.reading.wiring()) {
                _ if self.judged.contains(&at) => continue,
                (_, Some(it)) => {
                    let given = it.value_files.iter().chain(&it.data_files);
                    let own = it.graph.files().iter().filter(|id| !it.unread_files.contains(id));
                    own.chain(given).copied().map(Some).collect()
                }
                (it, _) if it.is_plan => continue,
                (it, _) if it.is_embedded => [None].into_iter().collect(),
                (it, _) => it.resources.iter().map(|it| Some(it.header.file)).collect(),
            };
            files.into_iter().for_each(|file| readers.entry(file).or_default().push(at));
        }
        readers
    }

    /// Whether anything that does not have the fault may read the edited text.
    pub(super) fn reaches_others(&self, it: &Staged<'_, 'a>) -> bool {
        it.reach.iter().any(|(&stack, reach)| {
            let is_other = |at: usize| {
                !it.own.contains_key(&(stack, at))
                    && self.products(stack).all[at].presence != Presence::Off
            };
            !it.faults.get(&stack).is_some_and(|faults| faults.are_general)
                && self.reached(stack, reach).is_none_or(|all| all.into_iter().any(is_other))
        })
    }

    /// The products in reach. `None` if there are some that the check has not evaluated.
    pub(super) fn reached(&self, stack: usize, reach: &Reach) -> Option<Vec<usize>> {
        let products = self.products(stack);
        let (nodes, graph) = match (reach, self.stacks[stack].reading) {
            (Reach::Nodes(nodes), reading) => (nodes, &reading.wiring()?.graph),
            (_, it) if it.wiring.is_none() && !it.is_plan && !it.is_embedded => {
                return Some((0..products.all.len()).collect());
            }
            _ => return None,
        };
        let mut reached = Vec::new();
        for node in nodes.iter().map(|&node| &graph.nodes[node]) {
            let is_its =
                |at: &&usize| !products.is_terraform || products.all[**at].declaration == node.name;
            reached.extend(products.by_header.get(&node.header)?.iter().filter(is_its));
        }
        Some(reached)
    }

    pub(super) fn reaches(&self, it: &Staged<'_, 'a>, stack: usize, product: &Product) -> bool {
        let (reading, reach) = (self.stacks[stack].reading, it.reach.get(&stack));
        let (Some(Reach::Nodes(nodes)), Some(wiring)) = (reach, reading.wiring()) else {
            return reach.is_some();
        };
        let is_its = |node: &NodeId| {
            !reading.is_terraform() || wiring.graph.nodes[*node].name == product.declaration
        };
        wiring.graph.at(product.header).iter().any(|node| nodes.contains(node) && is_its(node))
    }
}

/// `None` when an edit adds a value for an input, or is in a file that a function reads.
fn nodes(wiring: &Wiring, edits: &[&Edit]) -> Option<FxHashSet<NodeId>> {
    if edits.iter().any(|edit| wiring.data_files.contains(&edit.span.file)) {
        return None;
    }
    let mut inputs = Vec::new();
    for edit in edits.iter().filter(|edit| wiring.value_files.contains(&edit.span.file)) {
        let overlaps = |span: Span| {
            span.file == edit.span.file && span.start < edit.span.end && edit.span.start < span.end
        };
        let entries = wiring.entries.iter().filter(|(span, _)| overlaps(*span));
        let names: Vec<_> = entries.map(|(_, name)| wiring.graph.inputs.get(name)).collect();
        names.first()?;
        inputs.extend(names.into_iter().collect::<Option<Vec<&NodeId>>>()?);
    }
    let mut nodes = wiring.graph.reach(edits, inputs);
    nodes.retain(|&node| wiring.graph.nodes[node].is_product);
    Some(nodes)
}
