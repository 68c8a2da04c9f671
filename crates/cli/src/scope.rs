//! What the user has named, and so may be edited.

use std::collections::HashSet;
use std::path::PathBuf;

use vmsslint_core::{FRONTENDS, File, Fix, Role};
use vmsslint_workspace::{Kind, name, surroundings};

use crate::workload::Workload;

/// Real paths, so that a link cannot lead an edit out.
#[derive(Default)]
pub(crate) struct Scope {
    trees: Vec<PathBuf>,
    /// The folders of modules, without those below them.
    modules: HashSet<PathBuf>,
    /// Those of them that are checked by themselves.
    roots: HashSet<PathBuf>,
    files: HashSet<PathBuf>,
}

impl Scope {
    /// A named file stands for its module or template, with their variable and parameter files.
    pub(crate) fn of(workload: &Workload) -> Self {
        let mut scope = Self::default();
        for target in &workload.targets {
            if name::path(target).is_dir() {
                scope.trees.push(name::real(target));
                continue;
            }
            scope.files.insert(name::real(target));
            if matches!(FRONTENDS.role_of_name(target), Some(Role::Configuration | Role::Unit)) {
                scope.modules.insert(name::real(&name::parent(target)));
            }
        }
        for job in &workload.jobs {
            let root = (job.unit.kind == Kind::Module).then(|| name::real(&job.unit.place));
            scope.roots.extend(root.clone());
            scope.files.extend(job.request.options.value_files.iter().map(|it| name::real(it)));
            // A folder does not stand for the environments that its modules have elsewhere.
            let is_in_tree = |file: &File| {
                FRONTENDS.role_of_name(&file.name) == Some(Role::Configuration)
                    && scope.trees.iter().any(|tree| name::real(&file.name).starts_with(tree))
            };
            if !job.request.files.iter().any(is_in_tree) {
                let unlinked =
                    |file: &String| name::real(&name::parent(file)).join(name::base(file));
                scope.files.extend(job.unit.files.iter().map(unlinked));
                scope.modules.extend(root);
            }
        }
        scope
    }

    pub(crate) fn of_file(name: &str) -> Self {
        Self { files: [name::real(name)].into(), ..Self::default() }
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        let path = name::real(name);
        self.files.contains(&path)
            || path.parent().is_some_and(|folder| self.modules.contains(folder))
            || self.trees.iter().any(|tree| path.starts_with(tree))
    }

    pub(crate) fn admits(&self, fix: &Fix) -> bool {
        fix.edits.iter().all(|edit| self.contains(&edit.file))
    }

    /// Whether a file is in a module that is called, and may have callers that were not named.
    pub(crate) fn may_miss_callers(&self, name: &str) -> bool {
        let folder = name::parent(name);
        FRONTENDS.role_of_name(name) == Some(Role::Configuration)
            && !self.roots.contains(&name::real(&folder))
            && !self.contains(&surroundings(&folder).0)
    }
}
