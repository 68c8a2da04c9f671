use vmsslint_source::{FileId, Options, Reading, Sources};

use crate::eval;
use crate::project::{Environment, Project, environments};

/// Evaluates each root module among `files`, once for each of its environments.
///
/// `files` are the configuration, variable and lock files. Functions such as `file` may read any
/// file in `readable`, and a `module` block may lead to the `.tf` files among them.
pub fn read(
    sources: &Sources,
    files: &[FileId],
    readable: &[FileId],
    options: Options<'_>,
) -> Vec<Reading> {
    let project = Project::new(sources, files, readable, options);
    let units = eval::units(&project);
    let environments = environments(&project, &units);
    let mut configurations = Vec::new();
    for same_root in environments.chunk_by(Environment::has_root_of) {
        let is_needed =
            |name: &str| options.layout.needed.as_ref().is_none_or(|it| it.contains(name));
        let read = |(at, it): (usize, &Environment<'_>)| match it.name {
            Some(name) if at > 0 && !is_needed(name) => eval::passed_over(&project, it),
            _ => eval::configuration(&project, it),
        };
        let mut readings: Vec<_> = same_root.iter().enumerate().map(read).collect();
        share_graph(&mut readings);
        configurations.append(&mut readings);
    }
    // Only an evaluation shows that a module is called, if its caller computes the source.
    let mut roots = environments.iter().map(|it| it.root);
    configurations
        .retain(|it| !(roots.next().is_some_and(|it| it.is_reached.get()) && it.is_library));

    // A variable file that belongs to no module may be one whose names were lost to a syntax error.
    let paired: rustc_hash::FxHashSet<_> =
        environments.iter().flat_map(|environment| &environment.files).map(|f| f.id).collect();
    if let Some(first) = configurations.first_mut() {
        for file in project.value_files.iter().filter(|file| !paired.contains(&file.id)) {
            first.problems.extend_from_slice(&file.notes.problems);
        }
    }
    configurations
}

/// One graph serves all environments of a root module.
fn share_graph(readings: &mut [Reading]) {
    let mut wirings = readings.iter_mut().filter_map(|it| it.wiring.as_mut());
    if let Some(first) = wirings.next() {
        wirings.for_each(|wiring| wiring.graph = first.graph.clone());
    }
}
