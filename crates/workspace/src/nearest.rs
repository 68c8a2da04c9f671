//! Finds the settings and the baseline that apply to a place.

use std::rc::Rc;
use std::sync::Arc;

use crate::settings::Listed;
use crate::{Baseline, Kind, Loader, Settings, Unit, name};

impl Loader {
    /// The settings in a folder or the nearest one above it, within its repository. If there are
    /// none, those of the working directory.
    pub fn settings_for(&mut self, place: &str) -> Result<Rc<Settings>, String> {
        match self.settings.clone().map_or_else(|| self.nearest(place), |it| Ok(Some(it)))? {
            Some(settings) => Ok(settings),
            None => Ok(self.nearest("")?.unwrap_or_default()),
        }
    }

    /// The baseline that the settings for a place name.
    pub fn baseline_for(&mut self, place: &str) -> Result<Option<Arc<Baseline>>, String> {
        let Some(file) = self.settings_for(place)?.baseline.clone() else { return Ok(None) };
        let open = || Baseline::open(&*self.files, &file).map(Arc::new);
        self.known.baselines.entry(file.clone()).or_insert_with(open).clone().map(Some)
    }

    /// The environments that are listed for a root.
    pub(crate) fn listed(&mut self, root: &str) -> Vec<Listed> {
        let mut all = self.settings_for(root).unwrap_or_default().environments.clone();
        all.retain(|it| self.absolute(&it.root) == self.absolute(root));
        all
    }

    /// Whether the root of a listed environment is a unit's module, or one of its templates.
    pub(crate) fn is_root_of(&self, root: &str, unit: &Unit) -> bool {
        let root = self.absolute(root);
        match unit.kind {
            Kind::Module => self.absolute(&unit.place) == root,
            _ => unit.files.iter().any(|file| self.absolute(file) == root),
        }
    }

    /// The roots that a file is listed for.
    pub(crate) fn listers_of(&mut self, file: &str) -> Vec<String> {
        let settings = self.settings_for(&name::parent(file)).unwrap_or_default();
        let has_it =
            |it: &&Listed| it.files.iter().any(|it| self.absolute(it) == self.absolute(file));
        settings
            .environments
            .iter()
            .filter(has_it)
            .map(|it| self.shortest(it.root.clone()))
            .collect()
    }

    fn nearest(&mut self, place: &str) -> Result<Option<Rc<Settings>>, String> {
        if let Some(known) = self.known.settings.get(place) {
            return known.clone();
        }
        let file = name::join(place, Settings::FILE_NAME);
        let is_top = name::is_repository(name::path(place)) || name::real(place).parent().is_none();
        let found = match self.files.size(&file) {
            Some(_) => Settings::open(&*self.files, &file).map(|it| Some(it.into())),
            None if is_top || place == name::STDIN => Ok(None),
            None => self.nearest(&name::parent(place)),
        };
        self.known.settings.insert(place.to_owned(), found.clone());
        found
    }
}
