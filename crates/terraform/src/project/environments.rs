//! Pairs variable files with root modules.

use std::rc::Rc;

use vmsslint_source::{FileId, Mode, Origin, Sources, Span, Syntax, paths};

use super::file::{File, Notes, is_json};
use super::{Module, Project};
use crate::tree::Attribute;

/// Values for the variables of a root module.
#[derive(Debug)]
pub(crate) struct ValueFile {
    pub id: FileId,
    pub entries: Vec<Attribute>,
    pub notes: Notes,
    /// Whether Terraform loads it without being asked, when it lies in the root module.
    pub is_automatic: bool,
}

/// One way in which a root module is deployed.
pub(crate) struct Environment<'p> {
    pub root: &'p Rc<Module>,
    pub name: Option<&'p str>,
    /// Whether it stands for a deployment with none of the named files that the module has.
    pub is_bare: bool,
    /// Later files take precedence.
    pub files: Vec<&'p ValueFile>,
}

impl ValueFile {
    pub(super) fn read(sources: &Sources, id: FileId, mode: Mode) -> Self {
        let File { attributes: entries, notes, .. } = File::values(sources, id, mode);
        Self { id, entries, notes, is_automatic: is_automatic(&sources.file(id).name) }
    }

    /// What holds its entries.
    pub(crate) fn body(&self, sources: &Sources) -> Origin {
        let text = &sources.file(self.id).text;
        let start = text.len() - text.trim_start().len();
        match is_json(sources, self.id) {
            true => {
                Origin::new(Span::new(self.id, start..text.trim_end().len()), Syntax::TerraformJson)
            }
            false => Origin::new(Span::new(self.id, 0..text.trim_end().len()), Syntax::HclBlock),
        }
    }

    /// Whether it sets a variable that has neither a default nor a value in the other files.
    fn is_required(&self, module: &Module, others: &[&Self]) -> bool {
        self.entries.iter().any(|entry| {
            let declared = module.find("variable", &[&entry.name]);
            declared.is_none_or(|it| it.attribute("default").is_none())
                && module.variables.contains(&entry.name)
                && !others.iter().flat_map(|it| &it.entries).any(|it| it.name == entry.name)
        })
    }

    /// How many of its names a module knows.
    fn matches_in(&self, module: &Module) -> usize {
        // Files for `-backend-config` have the same extension, and often a name or two in common.
        let has = |name| self.entries.iter().any(|entry| &*entry.name == name);
        if has("container_name") && has("key") && !module.variables.contains("key") {
            return 0;
        }
        self.entries.iter().filter(|entry| module.variables.contains(&entry.name)).count()
    }
}

pub(super) fn is_automatic(name: &str) -> bool {
    let name = paths::split(name).1;
    let name = name.strip_suffix(".json").unwrap_or(name);
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

/// Every root module with each of its environments, or alone when it has none.
pub(crate) fn environments<'p>(project: &'p Project<'_>) -> Vec<Environment<'p>> {
    let roots = project.roots();
    let name_of = |file: &ValueFile| project.sources.file(file.id).name.as_str();
    let mut automatic = vec![Vec::new(); roots.len()];
    let mut named = vec![Vec::new(); roots.len()];
    let mut asked_for = Vec::new();
    for file in &project.value_files {
        let folder = paths::folder_of(name_of(file));
        let home = roots.iter().position(|root| root.folder == folder);
        match home {
            _ if project.options.variable_files.contains(&file.id) => asked_for.push(file),
            Some(home) if file.is_automatic => automatic[home].push(file),
            _ if !project.options.variable_files.is_empty() => {}
            Some(home) if file.matches_in(roots[home]) > 0 => named[home].push(file),
            // Terraform does not read the variable files of a module that is called.
            None if file.is_automatic && project.module(&folder).is_some() => {}
            _ => owners(file, &folder, &roots, project.options.mode)
                .into_iter()
                .for_each(|at| named[at].push(file)),
        }
    }
    let mut found = Vec::new();
    for ((root, mut shared), named) in roots.into_iter().zip(automatic).zip(named) {
        shared.sort_by_key(|file| (name_of(file).contains(".auto."), name_of(file)));
        shared.extend(&asked_for);
        for &file in &named {
            let files = [&shared[..], &[file]].concat();
            found.push(Environment { root, name: Some(name_of(file)), is_bare: false, files });
        }
        let is_optional = |file: &&ValueFile| !file.is_required(root, &shared);
        let is_bare = project.options.view.has_bare_environments && named.iter().any(is_optional);
        if named.is_empty() || is_bare {
            found.push(Environment { root, name: None, is_bare, files: shared });
        }
    }
    found
}

/// Of the root modules that know at least half of a file's names, the nearest, and of those the
/// ones that know most. A paste may show only a part of its module, so there one name will do.
fn owners(file: &ValueFile, folder: &str, roots: &[&Rc<Module>], mode: Mode) -> Vec<usize> {
    let rank = |root: &&Rc<Module>| {
        let matches = file.matches_in(root);
        (matches > 0 && (mode == Mode::Paste || matches * 2 >= file.entries.len()))
            .then(|| (paths::shared_depth(&root.folder, folder), matches))
    };
    let ranks: Vec<_> = roots.iter().map(rank).collect();
    let best = ranks.iter().max().copied().flatten();
    (0..roots.len()).filter(|&at| best.is_some() && ranks[at] == best).collect()
}
