//! Which declarations of a file and its modules refer to which.

use rustc_hash::FxHashMap;
use vmsslint_source::graph::{Graph, Link, NodeId, Piece, Purpose};
use vmsslint_source::{FileId, Span};

use crate::project::{Project, Unit};
use crate::syntax::{Declaration, File, Node, Role};

/// Past these, a module is taken for one that is not in the input.
const MOST_NODES: usize = 200_000;
const DEEPEST: usize = 64;

struct Builder<'p> {
    project: &'p Project,
    graph: Graph,
    /// The first node of each file that is imported from. Those of one file follow each other.
    imports: FxHashMap<FileId, NodeId>,
}

/// What a module's file has in the graph.
#[derive(Default)]
struct Inner {
    parameters: Vec<(String, NodeId)>,
    outputs: Vec<(String, NodeId)>,
}

/// `values` is the `.bicepparam` file, whose variables and imports are read too.
pub(crate) fn of(project: &Project, root: FileId, values: Option<FileId>) -> Graph {
    let mut builder = Builder { project, graph: Graph::default(), imports: FxHashMap::default() };
    let inner = project.unit(root).map(|it| builder.unit(it, None, 0)).unwrap_or_default();
    builder.graph.inputs =
        inner.parameters.into_iter().map(|(name, it)| (name.into(), it)).collect();
    for id in project.reached(values.as_slice()) {
        let Some(file) = project.file(id).filter(|it| it.has(Role::Assignment) && id != root)
        else {
            continue;
        };
        let first = builder.file(file, None, 0);
        for (at, given) in
            file.declarations.iter().enumerate().filter(|(_, it)| it.role == Role::Assignment)
        {
            if let Some(&input) = builder.graph.inputs.get(&*given.name.to_lowercase()) {
                builder.graph.join(input, first + at, None, Purpose::Reads);
            }
        }
    }
    builder.graph
}

impl Builder<'_> {
    /// Adds a file. All in it reads `start`, which is the call of it.
    fn unit(&mut self, unit: &Unit, start: Option<NodeId>, depth: usize) -> Inner {
        let file = match unit {
            Unit::Bicep(file) => file,
            Unit::Json(template) => {
                let names = vmsslint_arm::add_to_graph(&mut self.graph, template, start);
                let parameters =
                    names.into_iter().map(|(name, it)| (name.to_string(), it)).collect();
                return Inner { parameters, outputs: Vec::new() };
            }
        };
        let first = self.file(file, start, depth);
        let named = |role| {
            let all = file.declarations.iter().zip(first..).filter(|(it, _)| it.role == role);
            all.map(|(it, node)| (it.name.to_lowercase(), node)).collect()
        };
        Inner { parameters: named(Role::Parameter), outputs: named(Role::Output) }
    }

    /// Adds a node for each declaration, and gives the first. That of a module stands for its end.
    fn file(&mut self, file: &File, start: Option<NodeId>, depth: usize) -> NodeId {
        let first = self.graph.nodes.len();
        for (at, it) in file.declarations.iter().enumerate() {
            let name = if it.is_symbol() { file.resource_type(at) } else { it.name.to_string() };
            let is_product = it.is_deployed() || (it.role == Role::Output && start.is_none());
            self.graph.add(name, it.header, is_product);
        }
        self.graph.dangling.extend(file.undeclared.iter().map(|(name, _)| name.to_string()));
        // A module's outputs are there before anything reads them.
        let mut calls = FxHashMap::default();
        for (module, node) in
            file.declarations.iter().zip(first..).filter(|(it, _)| it.role == Role::Module)
        {
            calls.extend(self.call(file, module, node, depth).map(|call| (node, call)));
        }
        for (declaration, node) in file.declarations.iter().zip(first..) {
            let call = calls.get(&node);
            let head = call.map_or(node, |(start, _)| *start);
            let around = start.into_iter().chain(declaration.owner.map(|it| first + it));
            around.for_each(|it| self.graph.join(head, it, Some("name".into()), Purpose::Reads));
            if let Role::Import(name) = &declaration.role {
                self.import(file, declaration, name.as_deref(), node, depth);
            }
            let parts = self.parts(declaration, head, call.map(|(_, inner)| inner));
            for used in &declaration.uses {
                let to = first + used.of;
                let part = parts.get(parts.partition_point(|it| it.0.end <= used.span.start));
                let part = part.filter(|it| it.0.contains(used.span));
                let from = part.map_or(head, |it| it.1);
                let within = part.filter(|_| call.is_none()).and_then(|it| it.2);
                let outputs =
                    calls.get(&to).map(|(_, inner)| &inner.outputs).filter(|it| !it.is_empty());
                let is_read = |(name, _): &&(String, _)| {
                    used.member.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name))
                };
                let mut link = |from, within: Option<&str>, to, member: Option<&str>, purpose| {
                    let (within, member) = (within.map(Into::into), member.map(Into::into));
                    self.graph.links.push(Link {
                        from,
                        within,
                        to,
                        member,
                        span: used.span,
                        purpose,
                    });
                };
                for &(_, output) in outputs.into_iter().flatten().filter(is_read) {
                    link(from, within, output, None, Purpose::Reads);
                }
                let member = match used.member.as_deref() {
                    _ if calls.contains_key(&to) => outputs.map(|_| "name"),
                    Some("id") => Some("name"),
                    member => member.filter(|_| file.declarations[used.of].role != Role::Module),
                };
                let purpose =
                    if within == Some("dependsOn") { Purpose::Waits } else { Purpose::Reads };
                link(from, within, to, member, purpose);
                if from != head && file.declarations[used.of].role != Role::Parameter {
                    link(head, None, to, None, Purpose::Waits);
                }
            }
        }
        first
    }

    /// Adds the file of a module between a node for its start and `end`.
    fn call(
        &mut self,
        file: &File,
        module: &Declaration,
        end: NodeId,
        depth: usize,
    ) -> Option<(NodeId, Inner)> {
        let (_, unit) = self.project.linked(file, module)?;
        if depth == DEEPEST || self.graph.nodes.len() > MOST_NODES {
            return None;
        }
        self.graph.nodes[end].is_product = false;
        let start = self.graph.add(module.name.to_string(), module.name_span, false);
        let inner = self.unit(unit, Some(start), depth + 1);
        self.graph.join(end, start, None, Purpose::Reads);
        let is_opaque = matches!(unit, Unit::Json(_));
        let purpose = if is_opaque { Purpose::Reads } else { Purpose::Waits };
        for node in start + 1..self.graph.nodes.len() {
            if is_opaque || self.graph.nodes[node].is_product {
                self.graph.join(end, node, None, purpose);
            }
        }
        Some((start, inner))
    }

    /// Gives a declaration's text to its nodes, and lists the members among it in written order:
    /// those of a resource, or the arguments of a module, which belong to its parameters.
    fn parts<'d>(
        &mut self,
        declaration: &'d Declaration,
        node: NodeId,
        inner: Option<&Inner>,
    ) -> Vec<(Span, NodeId, Option<&'d str>)> {
        let body = declaration.body().filter(|_| declaration.is_symbol());
        let object = if inner.is_some() { body.and_then(|it| it.member("params")) } else { body };
        let is_plain = |it: &&Node| it.parts.iter().all(|it| it.key().is_some()) && it.is_object();
        let mut place = |span, node, part| self.graph.place(span, node, part);
        let Some(object) = object.filter(is_plain) else {
            place(declaration.span, node, Piece::Whole);
            return Vec::new();
        };
        place(Span { end: object.span.start, ..declaration.span }, node, Piece::Whole);
        place(Span { start: object.span.end, ..declaration.span }, node, Piece::Whole);
        let mut parts = Vec::new();
        for member in &object.parts {
            let key = member.key().unwrap_or_default();
            let parameter =
                inner.and_then(|it| it.parameters.iter().find(|it| it.0.eq_ignore_ascii_case(key)));
            // These decide its ID as much as its name does.
            let is_whole = inner.is_some() || matches!(key, "parent" | "scope");
            let owner = parameter.map_or(node, |it| it.1);
            place(
                member.span,
                owner,
                if is_whole { Piece::Whole } else { Piece::Member(key.into()) },
            );
            parts.push((member.span, owner, (!is_whole).then_some(key)));
        }
        match inner {
            None => place(object.span, node, Piece::Body),
            // An argument that is added may be any that is not given.
            Some(inner) => (inner.parameters.iter())
                .filter(|it| parts.iter().all(|part| part.1 != it.1))
                .for_each(|it| place(object.span, it.1, Piece::Body)),
        }
        parts
    }

    fn import(
        &mut self,
        from: &File,
        import: &Declaration,
        name: Option<&str>,
        node: NodeId,
        depth: usize,
    ) {
        let file = self.project.find(from, import.target()).and_then(|it| self.project.file(it));
        let Some(file) = file.filter(|_| depth < DEEPEST) else { return };
        let first = self.imports.get(&file.id).copied().unwrap_or_else(|| {
            self.imports.insert(file.id, self.graph.nodes.len());
            let first = self.graph.nodes.len();
            self.file(file, None, DEEPEST.min(depth + 1));
            self.graph.nodes[first..].iter_mut().for_each(|it| it.is_product = false);
            first
        });
        for (declaration, to) in file.declarations.iter().zip(first..) {
            let is_value = matches!(declaration.role, Role::Variable | Role::Function | Role::Type);
            if is_value && name.is_none_or(|name| *name == *declaration.name) {
                self.graph.join(node, to, None, Purpose::Reads);
            }
        }
    }
}
