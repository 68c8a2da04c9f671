//! Joins a unit's files, its settings and the caller's options into a request.

use vmsslint_api::{Environment, Mode, Options, Request, build};

use crate::{Kind, Loader, Unit, name};

impl Loader {
    /// The options in `given` win over the settings.
    pub fn request(&mut self, unit: &Unit, given: &Options) -> Result<Request, String> {
        let options = self.options(unit, given)?;
        Ok(build!(Request { files: self.gather(unit, &options), options }))
    }

    pub fn options(&mut self, unit: &Unit, given: &Options) -> Result<Options, String> {
        let (settings, mut options) = (self.settings_for(&unit.place)?, given.clone());
        options.mode = if unit.place == name::STDIN { Mode::Paste } else { Mode::Project };
        options.rules.clone_from(&settings.rules);
        options.provider_version = options.provider_version.or(settings.provider_version.clone());
        for (key, answer) in &settings.assume {
            options.assume.entry(key.clone()).or_insert_with(|| answer.clone().into());
        }
        self.locate(unit, &mut options)?;
        Ok(options)
    }

    /// Adds where a unit is to some options, and the environments that are listed for it.
    pub fn locate(&mut self, unit: &Unit, options: &mut Options) -> Result<(), String> {
        let settings = self.settings_for(&unit.place)?;
        options.working_directory = Some(self.here.clone());
        let listed = settings.environments.iter().filter(|it| self.is_root_of(&it.root, unit));
        options.environments.extend(listed.map(Environment::from));
        if unit.kind == Kind::Module {
            options.roots.push(unit.place.clone());
            options.repositories.push(self.top_of(&unit.place));
        }
        Ok(())
    }
}
