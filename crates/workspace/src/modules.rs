//! Tells which modules are roots, and which variable files are theirs.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use vmsslint_source::{Role, Suitor, owners, paths};

use crate::bounds::Bounds;
use crate::listing::{Listing, all, has, names};
use crate::unit::Deployment;
use crate::{Kind, Loader, Unit, name};

/// The modules and Terragrunt units of a listing.
#[derive(Default)]
pub(crate) struct Modules {
    all: Vec<Module>,
    /// The absolute name of the working directory.
    here: String,
    /// Every file of the listing.
    met: BTreeSet<String>,
    /// The variable files that no root is there to take.
    pub(crate) unmatched: Vec<String>,
}

#[derive(Default)]
struct Module {
    place: String,
    absolute: String,
    /// Set for a unit.
    deployment: Option<Rc<Deployment>>,
    /// The absolute names of the files that a unit takes values from.
    reads: BTreeSet<String>,
    /// The variables that it declares.
    inputs: BTreeSet<String>,
    /// Whether it neither takes nor deploys anything.
    is_stub: bool,
    is_called: bool,
    is_source: bool,
    /// Whether something besides `values` shows that it is deployed.
    is_deployed: bool,
    values: Vec<String>,
}

impl Modules {
    pub(crate) fn among(loader: &mut Loader, listing: &Listing) -> Self {
        let mut units: BTreeMap<_, _> =
            all(listing, Role::Unit).map(|it| (it, loader.deployment(it))).collect();
        let included: BTreeSet<_> =
            units.values().flat_map(|it| &it.included).map(|it| loader.absolute(it)).collect();
        units.retain(|file, _| !included.contains(&loader.absolute(file)));

        let met = listing.values().flat_map(BTreeMap::keys).cloned().collect();
        let mut modules = Self { here: loader.here.clone(), met, ..Self::default() };
        for (place, files) in listing {
            let deployment = names(files, Role::Unit).find_map(|file| units.get(file)).cloned();
            if deployment.is_some() || has(files, Role::Configuration) {
                let (place, absolute) = (place.clone(), loader.absolute(place));
                modules.all.push(Module { place, absolute, deployment, ..Module::default() });
            }
        }
        modules.follow_calls(loader);
        let values: Vec<_> = all(listing, Role::Variables).collect();
        for module in modules.all.iter_mut().filter(|it| it.is_called || !values.is_empty()) {
            module.survey(loader);
        }
        values.into_iter().for_each(|file| modules.place(loader, file));
        modules
    }

    /// Each root, with the variable files that were found for it.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Unit> {
        self.all.iter().filter(|it| it.is_root()).map(Module::unit)
    }

    pub(crate) fn has_met(&self, file: &str) -> bool {
        self.met.contains(file)
    }

    /// The modules in some folders, even if they are no roots, and the units that deploy them.
    /// The names of the folders are absolute.
    pub(crate) fn deployers_of(&self, places: &BTreeSet<String>) -> Vec<Unit> {
        let is_one = |it: &&Module| {
            places.contains(&it.absolute) || places.contains(&paths::join(&self.here, it.source()))
        };
        self.all.iter().filter(is_one).map(Module::unit).collect()
    }

    /// The roots that take values from a file.
    pub(crate) fn readers_of(&self, file: &str) -> Vec<Unit> {
        let absolute = paths::join(&self.here, file);
        let reads =
            |it: &&Module| it.values.iter().any(|it| it == file) || it.reads.contains(&absolute);
        self.all.iter().filter(|it| it.is_root()).filter(reads).map(Module::unit).collect()
    }

    /// Of modules that call only each other, the first counts as not called.
    fn follow_calls(&mut self, loader: &mut Loader) {
        let (mut sources, mut below) = (BTreeSet::new(), Vec::new());
        for module in &mut self.all {
            let source = module.source().to_owned();
            let mut called = loader.modules_below(&source);
            if let Some(deployment) = &module.deployment {
                let automatic = loader.automatic(&source);
                let reads = deployment.files.iter().chain(&automatic);
                module.reads = reads.map(|it| loader.absolute(it)).collect();
                sources.insert(loader.absolute(&source));
                called.insert(source);
            }
            below.push(called.iter().map(|it| loader.absolute(it)).collect::<BTreeSet<_>>());
        }
        let called: BTreeSet<_> = below.iter().flatten().collect();
        let mut order: Vec<_> = (0..self.all.len()).collect();
        order.sort_by_key(|&at| {
            (self.all[at].deployment.is_none(), called.contains(&self.all[at].absolute))
        });
        let mut reached = BTreeSet::<&String>::new();
        for at in order {
            let module = &mut self.all[at];
            module.is_source = sources.contains(&module.absolute);
            module.is_called = module.deployment.is_none() && reached.contains(&module.absolute);
            reached.extend(&below[at]);
        }
    }

    fn place(&mut self, loader: &mut Loader, file: &str) {
        let (absolute, folder) = (loader.absolute(file), loader.absolute(&name::parent(file)));
        let is_automatic = loader.engine.frontends.is_automatic(file);
        let home = self.all.iter().position(|it| it.absolute == folder && !it.is_stub);
        if let Some(home) = home {
            self.all[home].is_deployed |= !self.all[home].is_source;
        }
        let listers: Vec<_> =
            loader.listers_of(file).iter().map(|it| loader.absolute(it)).collect();
        let places = match home {
            Some(home) if is_automatic && self.all[home].is_root() => vec![home],
            _ if self.all.iter().any(|it| it.reads.contains(&absolute)) => return,
            _ if !listers.is_empty() => {
                (0..self.all.len()).filter(|&at| listers.contains(&self.all[at].absolute)).collect()
            }
            _ => self.fitting(&loader.survey(file).names, &folder),
        };
        if places.is_empty() {
            self.unmatched.push(file.to_owned());
        }
        places.into_iter().for_each(|at| self.all[at].values.push(file.to_owned()));
    }

    /// The roots that a file with these names fits best. If it fits none, the nearest one has it
    /// read all the same, and the report then says what is wrong with it.
    fn fitting(&self, names: &[String], folder: &str) -> Vec<usize> {
        let suitor = |it: &Module| Suitor {
            folder: it.absolute.clone(),
            matches: names.iter().filter(|name| it.inputs.contains(*name)).count(),
            is_called: it.is_called || it.deployment.is_some(),
        };
        if let (places, true) =
            owners(folder, names.len(), &self.all.iter().map(suitor).collect::<Vec<_>>())
        {
            return places;
        }
        let nearness = |&at: &usize| {
            let it = &self.all[at];
            (
                !it.is_stub,
                paths::shared_depth(&it.absolute, folder),
                paths::holds(&it.absolute, folder),
            )
        };
        let roots = (0..self.all.len()).rev().filter(|&at| self.all[at].is_root());
        roots.max_by_key(nearness).into_iter().collect()
    }
}

impl Loader {
    /// Whether nothing shows that a module is deployed by itself.
    pub fn is_library(&mut self, unit: &Unit) -> bool {
        !self.is_deployed(&unit.place, &unit.files)
            && !self.module(&unit.place).iter().any(|it| self.is(it, &[Role::Unit]))
    }

    /// Whether a module that is called is a root too, given the files that were found for it.
    pub(crate) fn is_deployed(&mut self, place: &str, files: &BTreeSet<String>) -> bool {
        let mut module = Module { place: place.to_owned(), ..Module::default() };
        module.survey(self);
        module.is_deployed || files.iter().any(|it| self.is(it, &[Role::Variables]))
    }
}

impl Module {
    fn unit(&self) -> Unit {
        Unit::new(Kind::Module, &self.place, &self.values)
    }

    fn is_root(&self) -> bool {
        !self.is_called || self.is_deployed || !self.values.is_empty()
    }

    /// The folder of the files that it deploys.
    fn source(&self) -> &str {
        self.deployment.as_ref().and_then(|it| it.source.as_deref()).unwrap_or(&self.place)
    }

    fn survey(&mut self, loader: &mut Loader) {
        let mut files = loader.module(self.source());
        for record in loader.engine.frontends.records() {
            let record = name::join(&self.place, record);
            files.extend(loader.small_text(&record, &Bounds::Namesake).map(|it| it.name));
        }
        let surveys: Vec<_> = files.iter().map(|file| loader.survey(file)).collect();
        let is_configured =
            surveys.iter().any(|it| it.is_configured) || !loader.automatic(&self.place).is_empty();
        self.is_deployed =
            (is_configured && !self.is_source) || !loader.listed(&self.place).is_empty();
        let deploys = self.deployment.is_some() || surveys.iter().any(|it| it.deploys);
        self.inputs = surveys.into_iter().flat_map(|it| it.names).collect();
        self.is_stub = self.inputs.is_empty() && !deploys;
    }
}
