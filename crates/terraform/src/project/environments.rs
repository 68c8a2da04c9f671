//! Finds each way in which each root module is deployed.

use std::rc::Rc;

use vmsslint_source::{Mode, Suitor, owners, paths};

use super::roots::{Root, roots};
use super::{Module, Project, Unit, ValueFile};
use crate::names;

/// One way in which a root module is deployed.
#[derive(Clone)]
pub(crate) struct Environment<'p> {
    pub root: &'p Rc<Module>,
    /// The Terragrunt unit that deploys it. Its inputs yield to `files`.
    pub unit: Option<&'p Unit>,
    pub name: Option<&'p str>,
    /// Whether it stands for a deployment with none of the named files that the module has.
    pub is_bare: bool,
    /// Later files take precedence.
    pub files: Vec<&'p ValueFile>,
    /// Those of `files` that are there only because their names say that they are shared, or
    /// hold the secrets of another.
    pub layers: Vec<&'p ValueFile>,
}

/// The variable files of one root.
#[derive(Clone, Default)]
struct Owned<'p> {
    automatic: Vec<&'p ValueFile>,
    named: Vec<&'p ValueFile>,
}

impl<'p> Environment<'p> {
    pub(crate) fn plain(root: &'p Rc<Module>) -> Self {
        Self { root, unit: None, name: None, is_bare: false, files: Vec::new(), layers: Vec::new() }
    }

    /// Whether both deploy the same module from the same folder.
    pub(crate) fn has_root_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.root, other.root)
            && self.unit.map(|it| it.file) == other.unit.map(|it| it.file)
    }

    fn with(&self, name: &'p str, files: &[&'p ValueFile]) -> Self {
        Self { name: Some(name), files: [&self.files, files].concat(), ..self.clone() }
    }
}

/// Every root module with each of its environments, or alone when it has none.
pub(crate) fn environments<'p>(
    project: &'p Project<'_>,
    units: &'p [Unit],
) -> Vec<Environment<'p>> {
    let (layout, roots) = (project.options.layout, roots(project, units));
    let owned = share_out(project, &roots);
    let is_chosen =
        |root: &Root<'_>| layout.roots.iter().any(|it| paths::join("", it) == root.folder);
    let takes_all = !roots.iter().any(is_chosen);
    let mut found = Vec::new();
    for (root, own) in roots.iter().zip(&owned) {
        let is_root = !root.is_called
            || !own.named.is_empty()
            || !layout.listed(root.folder).is_empty()
            || (!root.is_source && project.is_deployed(root.module));
        if is_chosen(root) || (takes_all && is_root) {
            add(project, root, own, &mut found);
        }
    }
    found
}

/// Gives each variable file that nobody has asked for to the roots that it fits.
fn share_out<'p>(project: &'p Project<'_>, roots: &[Root<'p>]) -> Vec<Owned<'p>> {
    let (layout, is_paste) = (project.options.layout, project.options.mode == Mode::Paste);
    let mut owned = vec![Owned::default(); roots.len()];
    let is_asked_for = |file: &ValueFile| {
        let mut of_units = roots.iter().filter_map(|it| it.unit).flat_map(|it| &it.value_files);
        project.options.value_files.contains(&file.id)
            || (!file.is_automatic && of_units.any(|it| it.id == file.id))
    };
    for file in project.value_files.iter().filter(|file| !is_asked_for(file)) {
        let folder = paths::folder_of(project.name(file.id));
        let is_home = |root: &Root<'_>| root.folder == folder || root.module.folder == folder;
        if file.is_automatic {
            let homes = roots.iter().zip(&mut owned).filter(|(root, _)| is_home(root));
            homes.for_each(|(_, own)| own.automatic.push(file));
            let is_taken = roots.iter().any(|it| it.unit.is_some() && is_home(it))
                || project.module(&folder).is_some_and(|module| !module.is_stub());
            if is_taken {
                continue;
            }
        }
        if !project.options.value_files.is_empty() {
            continue;
        }
        let suitor = |root: &Root<'_>| Suitor {
            folder: layout.absolute(root.folder),
            matches: file.matches_in(root.module),
            is_called: root.is_called || root.unit.is_some(),
        };
        // A paste may show only a part of its module, so there one name will do.
        let names = if is_paste { 1 } else { file.entries.len() };
        let suitors: Vec<_> = roots.iter().map(suitor).collect();
        if let (places, true) = owners(&layout.absolute(&folder), names, &suitors) {
            places.into_iter().for_each(|at| owned[at].named.push(file));
        }
    }
    owned
}

fn add<'p>(
    project: &'p Project<'_>,
    root: &Root<'p>,
    own: &Owned<'p>,
    found: &mut Vec<Environment<'p>>,
) {
    let name = root.unit.map(|unit| project.name(unit.file));
    let mut base = Environment { unit: root.unit, name, ..Environment::plain(root.module) };
    base.files = automatic(project, root, &own.automatic);
    base.files.extend(root.unit.iter().flat_map(|unit| &unit.value_files));
    let chosen = project.options.value_files;
    base.files.extend(chosen.iter().filter_map(|&id| project.value_file(id)));

    let listed = project.options.layout.listed(root.folder);
    if chosen.is_empty() && !listed.is_empty() {
        let file = |name: &String| project.value_file(project.at(name)?);
        for it in listed {
            found.push(base.with(&it.name, &it.files.iter().filter_map(file).collect::<Vec<_>>()));
        }
        return;
    }
    let mut is_optional = false;
    let is_joined = |it: &&ValueFile| {
        it.has_secrets_name && own.named.iter().any(|other| joins(project, it, other))
    };
    let (secrets, named): (Vec<_>, Vec<_>) = own.named.iter().copied().partition(is_joined);
    for (top, mut layers) in stacked(project, &named) {
        let mut files = [&layers[..], &[top]].concat();
        let belongs = |it: &&ValueFile| files.iter().any(|other| joins(project, it, other));
        let secrets: Vec<_> = secrets.iter().copied().filter(belongs).collect();
        files.extend(&secrets);
        layers.extend(secrets);
        is_optional |= !files.iter().any(|file| file.is_required(root.module, &base.files));
        found.push(Environment { layers, ..base.with(project.name(top.id), &files) });
    }
    let is_bare = project.options.view.has_bare_environments && is_optional;
    if own.named.is_empty() || is_bare {
        found.push(Environment { is_bare, ..base });
    }
}

/// The files that Terraform loads unasked, in its order. Terragrunt copies a unit's files over
/// those of its module.
fn automatic<'p>(
    project: &Project<'_>,
    root: &Root<'_>,
    files: &[&'p ValueFile],
) -> Vec<&'p ValueFile> {
    let mut by_name = std::collections::BTreeMap::new();
    for &file in files {
        let name = project.name(file.id);
        let (base, is_own) = (paths::split(name).1, paths::folder_of(name) == root.folder);
        let kept = by_name.entry((base.contains(".auto."), base)).or_insert(file);
        *kept = if is_own { file } else { kept };
    }
    by_name.into_values().collect()
}

/// Each file that makes an environment, with the shared files in or above its folder that lie
/// under it. A shared file that lies under none makes one too.
fn stacked<'p>(
    project: &Project<'_>,
    files: &[&'p ValueFile],
) -> Vec<(&'p ValueFile, Vec<&'p ValueFile>)> {
    let place = |file: &ValueFile| {
        let name = project.name(file.id);
        (project.options.layout.absolute(&paths::folder_of(name)), breadth(paths::split(name).1))
    };
    let mut placed: Vec<_> = files.iter().map(|&file| (place(file), file)).collect();
    placed.sort_by(|a, b| a.0.cmp(&b.0));
    let shared: Vec<_> = (0..placed.len()).filter(|&at| placed[at].0.1 < SHARED.len()).collect();
    let is_under =
        |low: usize, high: usize| low < high && paths::holds(&placed[low].0.0, &placed[high].0.0);
    let is_top =
        |&at: &usize| !shared.contains(&at) || !(0..placed.len()).any(|it| is_under(at, it));
    let stack = |top: usize| {
        let layers = shared.iter().filter(|&&low| is_under(low, top));
        (placed[top].1, layers.map(|&low| placed[low].1).collect())
    };
    (0..placed.len()).filter(is_top).map(stack).collect()
}

/// Whether a file holds the secrets of another, as `prod.secrets.tfvars` does those of
/// `prod.tfvars`, and `secrets.tfvars` those of all files in its folder and below it.
fn joins(project: &Project<'_>, secrets: &ValueFile, other: &ValueFile) -> bool {
    let [(folder, own), (others_folder, others)] = [secrets, other].map(|file| {
        let name = project.name(file.id);
        let mut words = names::words(name);
        words.retain(|word| !names::is_secrets(word));
        (project.options.layout.absolute(&paths::folder_of(name)), words)
    });
    let is_namesake = folder == others_folder && own == others;
    !other.has_secrets_name
        && (is_namesake || (own.is_empty() && paths::holds(&folder, &others_folder)))
}

/// The names of files that hold what several environments share, the widest first.
const SHARED: [&str; 5] = ["default", "global", "base", "shared", "common"];

/// The place in [`SHARED`] of a name such as `00-common.tfvars` or `global_settings.tfvars`, and
/// past its end for any other. `shared-services.tfvars` is an environment.
fn breadth(name: &str) -> usize {
    let mut words = names::words(name);
    words.retain(|word| !names::is_secrets(word) && word.parse::<u32>().is_err());
    let words: Vec<_> =
        words.iter().map(|it| it.trim_matches(char::is_numeric).trim_end_matches('s')).collect();
    SHARED.iter().position(|word| words == [*word]).unwrap_or(SHARED.len())
}
