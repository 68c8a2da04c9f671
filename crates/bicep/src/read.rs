//! Finds the files that are deployed by themselves, and reads each once for each environment.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use vmsslint_arm::Environment;
use vmsslint_arm::evaluate::Run;
use vmsslint_source::{FileId, Mode, Options, Reading, Sources, Value, Wiring};

use crate::compiled::{is_compiled, is_output};
use crate::evaluate::{Call, Callee, Session, not_checked};
use crate::project::{Project, Unit};
use crate::syntax::{File, Role};
use crate::{graph, registry};

/// Evaluates each of the Bicep files `own` that no other calls, or that has a parameter file.
/// `all` has them and the files that they may name.
pub fn read(
    sources: &Sources,
    own: &[FileId],
    all: &[FileId],
    options: Options<'_>,
) -> Vec<Reading> {
    let project = &Rc::new(Project::new(sources, own, all, options.mode));
    let files: Vec<_> = own.iter().filter_map(|&id| project.file(id)).collect();
    let reader = Reader { sources, options, project, unwanted: unwanted(project, &files, options) };
    let mut named = FxHashSet::default();
    for file in &files {
        let links = file.links().filter(|it| it.role != Role::Using);
        named.extend(links.filter_map(|it| project.find(file, it.target())));
    }
    let mut environments = reader.environments(&files, all, &named);
    let mut roots: Vec<_> =
        all.iter().chain(own).copied().filter(|id| environments.contains_key(id)).collect();
    let is_root = |file: &&&Rc<File>| !file.gives_values() && !named.contains(&file.id);
    roots.extend(files.iter().filter(is_root).map(|file| file.id));
    let mut listed: FxHashMap<_, _> = own.iter().map(|&id| (id, reader.listed(id, all))).collect();
    roots.extend(listed.iter().filter(|(_, it)| !it.is_empty()).map(|(id, _)| id));
    roots.sort();
    roots.dedup();
    // What is left calls itself, or gives values to a file that is not there.
    let mut reached: FxHashSet<_> = project.reached(&roots).into_iter().collect();
    for environment in environments.values().flatten() {
        reached.extend(project.reached(&environment.files));
    }
    let is_passed_over = |file: &File| file.gives_values() && !reader.is_chosen(file);
    for file in files.iter().filter(|file| !is_passed_over(file)) {
        if !reached.contains(&file.id) {
            reached.extend(project.reached(&[file.id]));
            roots.push(file.id);
        }
    }
    let calls = files
        .iter()
        .flat_map(|file| file.all(Role::Module).filter_map(|it| project.find(file, it.target())));
    let deployed: FxHashSet<_> = calls.collect();
    let mut readings = Vec::new();
    for root in roots {
        let listed = listed.remove(&root).unwrap_or_else(|| reader.listed(root, all));
        let found = Some(listed)
            .filter(|it| !it.is_empty())
            .or(environments.remove(&root))
            .unwrap_or_default();
        let (template, read) = (reader.template(root), |it: Option<&_>| reader.deploy(root, it));
        readings.extend(Environment::read_each(&found, sources, (root, &template), options, &read));
    }
    if let Some(first) = readings.first_mut() {
        let sources_of: Vec<_> =
            files.iter().filter(|it| !it.gives_values()).map(|it| &***it).collect();
        let is_covered = |&id: &FileId| {
            matches!(project.unit(id), Some(Unit::Json(_))) && deployed.contains(&id)
                || registry::in_cache(&sources.file(id).name).is_some()
                || is_output(sources, id, &sources_of)
        };
        first.covers = all.iter().copied().filter(is_covered).collect();
    }
    readings
}

/// The files that deploy nothing that is wanted, and call only such files.
fn unwanted(project: &Project, files: &[&Rc<File>], options: Options<'_>) -> FxHashSet<FileId> {
    let mut unwanted = FxHashSet::default();
    loop {
        let count = unwanted.len();
        for file in files {
            let is_unwanted = file.declarations.iter().enumerate().all(|(at, it)| match it.role {
                Role::Module => {
                    project.find(file, it.target()).is_some_and(|id| unwanted.contains(&id))
                }
                Role::Resource | Role::Fragment => {
                    !(options.wanted)(&file.resource_type(at).to_ascii_lowercase())
                }
                _ => true,
            });
            unwanted.extend(is_unwanted.then_some(file.id));
        }
        if unwanted.len() == count {
            return unwanted;
        }
    }
}

struct Reader<'a> {
    sources: &'a Sources,
    options: Options<'a>,
    project: &'a Rc<Project>,
    unwanted: FxHashSet<FileId>,
}

impl Reader<'_> {
    fn is_chosen(&self, file: &File) -> bool {
        self.options.value_files.is_empty() || self.options.value_files.contains(&file.id)
    }

    /// A template that has the file's parameters.
    fn template(&self, file: FileId) -> Value {
        match self.project.unit(file) {
            Some(Unit::Bicep(file)) => {
                Value::object(vec![("parameters".into(), self.project.signature(file))])
            }
            Some(Unit::Json(template)) => template.clone(),
            None => Value::NULL,
        }
    }

    /// The parameter files of each file that has any. `named` are called or imported by others.
    fn environments(
        &self,
        files: &[&Rc<File>],
        all: &[FileId],
        named: &FxHashSet<FileId>,
    ) -> FxHashMap<FileId, Vec<Environment>> {
        let mut found = FxHashMap::<_, Vec<_>>::default();
        for file in files.iter().filter(|file| self.is_chosen(file) && file.gives_values()) {
            let using = file.all(Role::Using).find_map(|it| Some(self.project.linked(file, it)?.0));
            // A paste may have the values above their template.
            let own = file.declarations.iter().any(|it| it.is_deployed()).then_some(file.id);
            if let Some(template) = own.or(using) {
                let given = self.session(&[file.id]).given_by(file);
                found.entry(template).or_default().push(Environment::new(file.id, given));
            }
        }
        // A paste may have a JSON parameter file beside its template.
        for file in files.iter().filter(|it| self.options.mode == Mode::Paste && !it.gives_values())
        {
            if self.sources.file(file.id).text.contains("deploymentParameters.json")
                && let Some(given) = Environment::given_in(self.sources, file.id, Mode::Paste)
            {
                found.entry(file.id).or_default().push(Environment::new(file.id, given));
            }
        }
        let may_pair = |&id: &FileId| {
            let source = self.sources.file(id);
            let is_json = source.name.ends_with(".json") || source.name.ends_with(".jsonc");
            (is_json || self.options.value_files.contains(&id))
                && self.project.file(id).is_none()
                && !is_compiled(&source.text)
        };
        let json: Vec<_> = all.iter().copied().filter(may_pair).collect();
        let templates = files.iter().filter(|file| !json.is_empty() && !file.gives_values());
        let templates: Vec<_> = templates.map(|file| (file, self.template(file.id))).collect();
        let candidates: Vec<_> = templates.iter().map(|(file, it)| (&*file.name, it)).collect();
        let paired = Environment::find(self.sources, &json, &candidates, self.options);
        for ((file, _), environments) in templates.iter().zip(paired) {
            for environment in
                environments.into_iter().filter(|it| it.is_certain || !named.contains(&file.id))
            {
                found.entry(file.id).or_default().push(environment);
            }
        }
        found
    }

    fn session(&self, files: &[FileId]) -> Session<'_> {
        let bytes = files.iter().map(|&id| self.sources.file(id).text.len()).sum();
        Session::new(Run::new(self.sources, self.options, bytes), self.project, &self.unwanted)
    }

    /// The environments that the user lists for a file.
    fn listed(&self, root: FileId, all: &[FileId]) -> Vec<Environment> {
        let given_in = |id| match self.project.file(id) {
            Some(file) => self.session(&[id]).given_by(file),
            None => Environment::given_in(self.sources, id, Mode::Project).unwrap_or(Value::NULL),
        };
        Environment::listed(self.sources, root, all, self.options, &|id| vec![given_in(id)])
    }

    fn deploy(&self, root: FileId, environment: Option<&Environment>) -> Option<Reading> {
        let files =
            environment.iter().flat_map(|it| &it.files).filter_map(|&id| self.project.file(id));
        let is_listed = environment.is_some_and(|it| it.name.is_some());
        let values = files.clone().find(|it| it.gives_values() && !is_listed);
        let reached = self.project.reached(&[values.map_or(root, |it| it.id), root]);
        let session = self.session(&reached);
        // Evaluated once more, so that its limits and the probe count for this reading.
        let given = match (values, environment) {
            (Some(file), _) => session.given_by(file),
            (None, environment) => environment.map_or(Value::NULL, |it| it.given.clone()),
        };
        session.deploy(&Callee::new(self.project.unit(root)?, Call::by_user(&given)));

        let mut reading = session.run.deployment.take();

        reading.comments.extend(environment.iter().flat_map(|it| &it.comments));
        for file in reached.iter().filter_map(|&id| self.project.file(id)) {
            reading.problems.extend_from_slice(&file.problems);
            reading.comments.extend_from_slice(&file.comments);
            reading.incomplete |= file.is_damaged || !file.undeclared.is_empty();
            reading.lacks_inputs |= !file.undeclared.is_empty();
            let is_all_there = file.declarations.iter().any(|it| it.is_deployed());
            let is_missing = |it: &&_| !is_all_there && self.project.linked(file, it).is_none();
            let needed = file.links().filter(|it| matches!(it.role, Role::Using | Role::Extends));
            reading.problems.extend(needed.filter(is_missing).map(not_checked));
        }
        reading.problems.sort_by_key(|problem| problem.span);
        reading.comments.sort();

        let (project, values) = (self.project.clone(), values.map(|it| it.id));
        let mut wiring = Wiring::new(move || graph::of(&project, root, values));
        wiring.arguments = session.arguments.take();
        wiring.data_files = session.loaded.take();
        // The graph lacks the variables of listed files.
        wiring.data_files.extend(files.filter(|_| is_listed).map(|it| it.id));
        wiring.wanted = session.wanted.take();
        Some(Reading { wiring: Some(wiring), ..reading })
    }
}
