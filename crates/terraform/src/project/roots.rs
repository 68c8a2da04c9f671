//! Tells the modules that are deployed from those that are only called.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use vmsslint_source::paths;

use super::{Module, Project, Unit};

/// A module that may be deployed.
pub(super) struct Root<'p> {
    pub module: &'p Rc<Module>,
    /// Where it is deployed from: the folder of its unit, or else its own.
    pub folder: &'p str,
    pub unit: Option<&'p Unit>,
    /// Whether another root leads to it. Of modules that call only each other, the first is not.
    pub is_called: bool,
    /// Whether it is the source of a unit, which is then what its provider block is for.
    pub is_source: bool,
}

/// The units, and the given modules that are no part of a unit's folder.
pub(super) fn roots<'p>(project: &'p Project<'_>, units: &'p [Unit]) -> Vec<Root<'p>> {
    let of_unit = |unit: &'p Unit| Root {
        module: &unit.module,
        folder: &unit.folder,
        unit: Some(unit),
        is_called: false,
        is_source: false,
    };
    let mut roots: Vec<_> = units.iter().map(of_unit).collect();
    let mut reached = FxHashSet::default();
    units.iter().for_each(|unit| project.reach(&unit.module, &mut reached));

    let given = project.given.iter().filter(|folder| !units.iter().any(|it| it.folder == **folder));
    let given: Vec<_> = given.filter_map(|folder| project.module(folder)).collect();
    let called: FxHashSet<&str> =
        given.iter().flat_map(|module| project.callees(module)).map(|it| &*it.folder).collect();
    let (uncalled, others): (Vec<_>, Vec<_>) =
        given.into_iter().partition(|module| !called.contains(&*module.folder));
    for module in uncalled.into_iter().chain(others) {
        let (folder, is_called) = (&*module.folder, reached.contains(&*module.folder));
        let is_source = units.iter().any(|unit| unit.module.folder == folder);
        roots.push(Root { module, folder, unit: None, is_called, is_source });
        project.reach(module, &mut reached);
    }
    roots
}

impl Project<'_> {
    /// Whether a provider or backend block, a lock file or a variable file shows that a module is
    /// deployed as it is.
    pub(crate) fn is_deployed(&self, module: &Module) -> bool {
        let mut folders = self.value_files.iter().map(|it| paths::folder_of(self.name(it.id)));
        module.is_configured() || folders.any(|folder| folder == module.folder)
    }

    fn reach<'p>(&'p self, module: &'p Module, reached: &mut FxHashSet<&'p str>) {
        let mut pending = vec![module];
        while let Some(module) = pending.pop() {
            if reached.insert(&*module.folder) {
                pending.extend(self.callees(module).map(|it| &**it));
            }
        }
    }

    fn callees<'p>(&'p self, module: &'p Module) -> impl Iterator<Item = &'p Rc<Module>> {
        let folders = module.all("module").filter_map(|call| module.local_source(call));
        folders.filter(|folder| *folder != module.folder).filter_map(|folder| self.module(&folder))
    }
}
