//! Joins a unit's files, its settings and the caller's options into a request.

use std::collections::BTreeSet;

use vmsslint_api::{Environment, File, Mode, Options, Request, build};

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

    /// The roots that read one of some files, but for those that are `checked`. They are searched
    /// for, unless they are `known`.
    pub fn bystanders(
        &self,
        edited: &BTreeSet<&str>,
        known: Option<Vec<Unit>>,
        checked: &[&Unit],
        given: &Options,
    ) -> Vec<(Unit, Request)> {
        let mut scout = self.scout();
        scout.targets.clear();
        let mut units = known.unwrap_or_else(|| scout.units_around(edited));
        units.retain(|unit| !checked.iter().any(|it| it.covers(unit)));
        let paths: BTreeSet<_> = edited.iter().map(|file| name::real(file)).collect();
        let is_or_links_one = |file: &File| {
            let links = self.engine.frontends.links(&file.name, &file.text);
            paths.contains(&name::real(&file.name))
                || edited
                    .iter()
                    .any(|it| *it != file.name && links.iter().any(|link| link == name::base(it)))
        };
        let request = |unit: Unit| {
            // Settings that cannot be used out there are no failure of this run.
            let options = scout
                .options(&unit, given)
                .unwrap_or_else(|_| build!(Options { mode: Mode::Project }));
            let files = scout.gather(&unit, &options);
            (unit, build!(Request { files, options }))
        };
        units.into_iter().map(request).filter(|it| it.1.files.iter().any(is_or_links_one)).collect()
    }
}
