//! Evaluates the configuration of a Terragrunt unit. Nothing is run: the outputs of dependencies,
//! environment variables and the results of commands are unknown.
//!
//! Each file takes the place of a module instance, so that its locals have a scope of their own.

mod functions;
mod inputs;
mod places;
mod unit;

use vmsslint_source::{Cause, Extent, FileId, Mode, Unknown, Value, paths};

use super::modules::ModuleInstance;
use super::{Evaluator, ModuleId, Scope, slot};
use crate::project::Config;
use crate::tree::{Attribute, Block};
use crate::values::{Outcome, Stop};
pub(crate) use unit::units;

/// The steps that it costs to enter a file.
const STEPS_PER_FILE: usize = 64;

/// What the evaluator keeps for a unit. It is empty while a module is evaluated.
#[derive(Default)]
pub(super) struct State<'a> {
    /// One for each module instance. The unit's own file is the first.
    frames: Vec<Frame<'a>>,
    /// The local that is not declared, while the failure to read it has not been caught.
    pub undeclared: Option<String>,
}

struct Frame<'a> {
    config: &'a Config,
    /// The absolute folder that it is evaluated for: that of the file which includes it, or its own.
    folder: String,
    is_included: bool,
    includes: Option<Vec<Include<'a>>>,
}

#[derive(Clone, Copy)]
struct Include<'a> {
    block: &'a Block,
    /// `None` if the file is not in the input.
    frame: Option<ModuleId>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn is_in_terragrunt(&self) -> bool {
        !self.terragrunt.frames.is_empty()
    }

    /// What Terragrunt means by the first two words of a reference, and how many steps that takes.
    pub(super) fn terragrunt_name(
        &mut self,
        root: &str,
        name: Option<&str>,
        frame: ModuleId,
    ) -> Outcome<(Value, usize)> {
        let unknown = |cause| Ok((Unknown::named(root, cause).not_null().into(), 0));
        match (root, name) {
            ("local", Some(name)) if self.lacks_local(frame, name) => {
                self.terragrunt.undeclared = Some(name.to_owned());
                Err(Stop::Fails)
            }
            ("local", Some(name)) => Ok((self.local(frame, name), 1)),
            ("local", None) => Ok((self.locals_of(frame), 0)),
            ("include", _) => {
                let is_meant = |it: &Include<'_>| {
                    it.block.labels.is_empty() || Some(it.block.label(0)) == name
                };
                match self.includes(frame).into_iter().find(is_meant) {
                    Some(Include { block, frame: Some(it) }) => {
                        Ok((self.config_value(it), block.labels.len().min(1)))
                    }
                    _ => unknown(Cause::Input),
                }
            }
            ("feature", Some(name)) => {
                let default =
                    |it: &'a Block| it.attribute("default").filter(|_| it.label(0) == name);
                let value = self.setting(frame, "feature", &default);
                let flag = |value| (Value::object(vec![("value".into(), value)]), 1);
                value.map_or(unknown(Cause::Input), |value| Ok(flag(value)))
            }
            ("dependency", _) => unknown(Cause::Runtime),
            _ => unknown(Cause::Input),
        }
    }

    /// The frame of a file, as one in `includer` includes it or as it is read by itself.
    fn enter(&mut self, file: FileId, includer: Option<ModuleId>) -> Outcome<ModuleId> {
        let config = self.project.config(file).ok_or(Stop::Undecided)?;
        let folder = match includer {
            Some(it) => self.terragrunt.frames[it].folder.clone(),
            None => self.folder_of(file),
        };
        let is_included = includer.is_some();
        let is_same = |it: &Frame<'_>| {
            it.config.id == file && it.folder == folder && it.is_included == is_included
        };
        if let Some(known) = self.terragrunt.frames.iter().position(is_same) {
            return Ok(known);
        }
        self.spend(STEPS_PER_FILE + self.modules.len())?;
        let address = paths::split(self.project.name(file)).1.into();
        let instance =
            ModuleInstance { module: &config.module, caller: None, address, path: ".".into() };
        self.modules.truncate(self.terragrunt.frames.len());
        self.modules.push(instance);
        self.terragrunt.frames.push(Frame { config, folder, is_included, includes: None });
        Ok(self.modules.len() - 1)
    }

    /// Terragrunt has one level of includes, so an included file has none.
    fn includes(&mut self, frame: ModuleId) -> Vec<Include<'a>> {
        let it = &mut self.terragrunt.frames[frame];
        if it.includes.is_some() || it.is_included {
            return it.includes.clone().unwrap_or_default();
        }
        it.includes = Some(Vec::new());
        let (config, folder) = (it.config, it.folder.clone());
        let mut found = Vec::new();
        for block in config.module.all("include") {
            let path = block.attribute("path").map(|it| self.attribute(it, Scope::of(frame)));
            let file = path.and_then(|path| self.look_up(&self.resolved(&folder, &path)?));
            let frame = file.and_then(|file| self.enter(file, Some(frame)).ok());
            found.push(Include { block, frame });
        }
        self.terragrunt.frames[frame].includes = Some(found.clone());
        found
    }

    /// The files that are merged into one, and then that one. Later files take precedence.
    fn merged(&mut self, frame: ModuleId) -> Vec<ModuleId> {
        let includes = self.includes(frame).into_iter().filter(Include::is_merged);
        includes.filter_map(|it| it.frame).chain([frame]).collect()
    }

    /// The blocks of one type in a file and in those that are merged into it.
    fn merged_blocks(&mut self, frame: ModuleId, kind: &'a str) -> Vec<(ModuleId, &'a Block)> {
        let frames = self.merged(frame).into_iter();
        let config = |at: ModuleId| self.terragrunt.frames[at].config;
        frames.flat_map(|at| config(at).module.all(kind).map(move |block| (at, block))).collect()
    }

    /// The value of the attribute that takes precedence, of those that `pick` finds.
    fn setting(
        &mut self,
        frame: ModuleId,
        kind: &'a str,
        pick: &dyn Fn(&'a Block) -> Option<&'a Attribute>,
    ) -> Option<Value> {
        let mut blocks = self.merged_blocks(frame, kind).into_iter().rev();
        let (at, attribute) = blocks.find_map(|(at, block)| Some((at, pick(block)?)))?;
        Some(self.remember(slot(at, attribute), (&[kind], attribute.key), &mut |this| {
            this.attribute(attribute, Scope::of(at))
        }))
    }

    /// A whole file, as `read_terragrunt_config` and an exposed include give it.
    fn config_value(&mut self, frame: ModuleId) -> Value {
        let config = self.terragrunt.frames[frame].config;
        let name = self.modules[frame].address.clone();
        let start = vmsslint_source::Span::new(config.id, 0..0);
        self.remember(slot(frame, &config.module), (&[&name], start), &mut |this| {
            let inputs = this.unit_inputs(frame).into_value();
            let mut members =
                vec![("locals".into(), this.locals_of(frame)), ("inputs".into(), inputs)];
            if let Some(source) = this.setting(frame, "terraform", &|it| it.attribute("source")) {
                let block =
                    Value::object_of_extent(vec![("source".into(), source)], Extent::Partial);
                members.push(("terraform".into(), block));
            }
            Value::object_of_extent(members, Extent::Partial)
        })
    }

    fn lacks_local(&self, frame: ModuleId, name: &str) -> bool {
        let module = self.modules[frame].module;
        self.project.options.mode == Mode::Project
            && module.notes.is_clean()
            && !module.locals.contains_key(name)
    }

    fn locals_of(&mut self, frame: ModuleId) -> Value {
        let module = self.modules[frame].module;
        let names: std::collections::BTreeSet<_> = module.locals.keys().map(|it| &**it).collect();
        let members =
            names.into_iter().map(|name| (name.into(), self.local(frame, name))).collect();
        let is_whole = module.notes.is_clean();
        Value::object_of_extent(members, if is_whole { Extent::Closed } else { Extent::Partial })
    }
}

impl Include<'_> {
    fn is_merged(&self) -> bool {
        self.block.text("merge_strategy") != Some("no_merge")
    }
}
