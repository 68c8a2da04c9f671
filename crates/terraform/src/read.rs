use vmsslint_source::{FileId, Sources};

use crate::project::{Project, environments};
use crate::{Options, Reading, eval};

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
    let mut configurations: Vec<_> =
        environments.iter().map(|environment| eval::configuration(&project, environment)).collect();

    // The environments of a root module follow each other, and one graph serves them all.
    for same_root in configurations.chunk_by_mut(|a, b| a.root == b.root) {
        let mut wirings = same_root.iter_mut().filter_map(|it| it.wiring.as_mut());
        if let Some(first) = wirings.next() {
            wirings.for_each(|wiring| wiring.graph = first.graph.clone());
        }
    }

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
