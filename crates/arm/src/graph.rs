//! The references from a template's resources and outputs to its parameters and variables.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use vmsslint_source::Value;
use vmsslint_source::graph::{Graph, NodeId, Piece, Place, Purpose};

use crate::expression::is_bracketed;
use crate::listing::header;
use crate::nested::{DEPLOYMENT, has_inner_scope};
use crate::values::{field, section, span, text_field};

const SECTIONS: [&str; 2] = ["parameters", "variables"];

/// The nodes of each section, by their names in lower case.
type Names = [FxHashMap<Rc<str>, NodeId>; 2];

pub(crate) fn of(template: &Value) -> Graph {
    let mut graph = Graph::default();
    graph.inputs = add_to_graph(&mut graph, template, None);
    graph
}

/// Adds a template, which `caller` deploys, and gives its parameters by their names in lower case.
pub fn add_to_graph(
    graph: &mut Graph,
    template: &Value,
    caller: Option<NodeId>,
) -> FxHashMap<Rc<str>, NodeId> {
    let names = declare(graph, template);
    add_content(graph, template, &names, caller);
    let [parameters, _] = names;
    parameters
}

fn declare(graph: &mut Graph, template: &Value) -> Names {
    let mut declared = Vec::new();
    let names = SECTIONS.map(|key| {
        let mut names = FxHashMap::default();
        for (name, written) in section(template, key) {
            let Some(header) = span(written) else { continue };
            let node = graph.add(name.to_string(), header, false);
            let loops = written.as_list().filter(|_| name.eq_ignore_ascii_case("copy"));
            let made = loops.into_iter().flatten().filter_map(|it| text_field(it, "name"));
            names.extend(made.chain([&**name]).map(|it| (it.to_lowercase().into(), node)));
            declared.push((node, written));
        }
        names
    });
    for (node, written) in declared {
        own(graph, node, written, &names);
    }
    names
}

/// Adds the resources and outputs in a template or resource, which is `around` them.
fn add_content(graph: &mut Graph, holder: &Value, names: &Names, around: Option<NodeId>) {
    for (name, output) in section(holder, "outputs") {
        let Some(header) = span(output) else { continue };
        let node = graph.add(name.to_string(), header, true);
        own(graph, node, output, names);
    }
    for resource in field(holder, "resources").into_iter().flat_map(Value::children) {
        let Some(header) = header(resource) else { continue };
        let kind = text_field(resource, "type").unwrap_or_default();
        let properties = field(resource, "properties").filter(|it| {
            kind.eq_ignore_ascii_case(DEPLOYMENT)
                && field(it, "template").is_some_and(|it| it.as_object().is_some())
        });
        let node = graph.add(kind.to_owned(), header, properties.is_none());
        around
            .into_iter()
            .for_each(|around| graph.join(node, around, Some("name".into()), Purpose::Reads));
        match properties {
            Some(properties) => add_nested(graph, (resource, node), properties, holder, names),
            None => add_resource(graph, (resource, node), names),
        }
    }
}

fn add_resource(graph: &mut Graph, (resource, node): (&Value, NodeId), names: &Names) {
    let body = resource.members().iter().filter(|(key, _)| !key.eq_ignore_ascii_case("resources"));
    body.for_each(|(_, member)| own(graph, node, member, names));
    graph.places.extend(span(resource).map(|span| Place { span, node, part: Piece::Body }));
    add_content(graph, resource, names, Some(node));
}

fn add_nested(
    graph: &mut Graph,
    (deployment, node): (&Value, NodeId),
    properties: &Value,
    outer: &Value,
    names: &Names,
) {
    let Some(template) = field(properties, "template") else { return };
    let head =
        deployment.members().iter().filter(|(key, _)| !key.eq_ignore_ascii_case("properties"));
    head.for_each(|(_, member)| own(graph, node, member, names));
    if !has_inner_scope(properties, outer) {
        return add_content(graph, template, names, Some(node));
    }
    let inner = declare(graph, template);
    match field(properties, "parameters") {
        Some(given) if given.as_object().is_none() => own(graph, node, given, names),
        given => {
            for (name, value) in given.map_or(&[][..], Value::members) {
                let parameter = inner[0].get(&*name.to_lowercase());
                parameter.into_iter().for_each(|&parameter| own(graph, parameter, value, names));
            }
        }
    }
    add_content(graph, template, &inner, Some(node));
}

/// Makes some JSON a part of a node.
fn own(graph: &mut Graph, node: NodeId, written: &Value, names: &Names) {
    let place = written.origin.as_ref().map(|origin| origin.whole());
    graph.places.extend(place.map(|span| Place { span, node, part: Piece::Whole }));
    link(graph, node, written, names);
}

fn link(graph: &mut Graph, node: NodeId, written: &Value, names: &Names) {
    let keys = written.members().iter().map(|(key, _)| &**key);
    keys.chain(written.as_str()).for_each(|text| link_text(graph, node, text, names));
    written.children().for_each(|child| link(graph, node, child, names));
}

fn link_text(graph: &mut Graph, node: NodeId, text: &str, names: &Names) {
    if !is_bracketed(text) {
        return;
    }
    let text = text.to_lowercase();
    for (before, after) in text.split('(').zip(text.split('(').skip(1)) {
        let is_called = |(section, _): &(&str, _)| before.trim_end().ends_with(section);
        let Some((_, names)) = SECTIONS.into_iter().zip(names).find(is_called) else { continue };
        match after.trim_start().strip_prefix('\'').and_then(|rest| rest.split_once('\'')) {
            Some((name, _)) => names
                .get(name)
                .into_iter()
                .for_each(|&to| graph.join(node, to, None, Purpose::Reads)),
            // A name that is computed may be any.
            None => names.values().for_each(|&to| graph.join(node, to, None, Purpose::Reads)),
        }
    }
}
