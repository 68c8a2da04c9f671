//! Reads a unit: its source, its inputs, and what else it hands to Terraform.

use std::rc::Rc;

use vmsslint_source::{
    Cause, FileId, Mode, Part, Presence, Problem, ProblemKind, Product, Sources, Span, Value, paths,
};

use super::Include;
use super::inputs::layers;
use crate::eval::products::product;
use crate::eval::{Evaluator, Scope};
use crate::project::{Environment, Module, Notes, Project, Unit, UnitInputs, ValueFile};
use crate::syntax::{self, UNREAD};
use crate::tree::{Block, Item, Kind, Lowering};
use crate::{names, values};

/// The units of a project. A `terragrunt.hcl` that another one includes is none.
pub(crate) fn units(project: &Project<'_>) -> Vec<Unit> {
    let read = |&file: &FileId| {
        let environment = Environment::plain(&project.config(file)?.module);
        Evaluator::new(project, &environment).unit(file)
    };
    let mut units: Vec<_> = project.unit_files.iter().filter_map(read).collect();
    let others = |unit: &Unit| {
        unit.included.iter().filter(|it| **it != unit.file).copied().collect::<Vec<_>>()
    };
    let included: rustc_hash::FxHashSet<_> = units.iter().flat_map(others).collect();
    units.retain(|unit| !included.contains(&unit.file));
    units
}

impl<'a> Evaluator<'a> {
    fn unit(mut self, file: FileId) -> Option<Unit> {
        self.enter(file, None).ok()?;
        let (project, config) = (self.project, self.terragrunt.frames[0].config);
        let folder = config.module.folder.clone();
        let mut inputs = self.unit_inputs(0);
        let value_files = self.extra_arguments(&mut inputs);
        let generated = self.generated();

        let written = self.setting(0, "terraform", &|it| it.attribute("source"));
        let source = written.as_ref().map_or(Some(folder.clone()), |it| self.local_folder(it));
        let found = source.as_deref().filter(|it| project.module(it).is_some());
        let module = match found {
            Some(source) => project.assemble(file, source, generated),
            None => Rc::new(Module::new(project.sources, &folder, Vec::new())),
        };
        let mut notes = Notes::default();
        if let Some(origin) = written.and_then(|it| it.origin).filter(|_| found.is_none()) {
            notes.problems.push(no_source(origin.key.unwrap_or(origin.span), source.is_some()));
            notes.incomplete = true;
        }
        let includes = self.includes(0);
        let missing = includes.iter().filter(|it| it.frame.is_none());
        for Include { block, .. } in missing {
            notes.problems.push(no_include(block.header()));
            let path = block.attribute("path").map(|it| it.value.span);
            self.problems.retain(|it| Some(it.span) != path);
        }
        let products = match project.options.view.is_whole {
            true => self.unit_products(found.is_none().then_some(&inputs)),
            false => Vec::new(),
        };

        let frames = &self.terragrunt.frames;
        let mut files = Vec::new();
        for config in frames.iter().map(|it| it.config) {
            if !files.contains(&config.id) {
                files.push(config.id);
                notes.problems.extend_from_slice(&config.module.notes.problems);
                notes.comments.extend_from_slice(&config.module.notes.comments);
            }
        }
        files.extend(self.files.wanted.iter().filter_map(|it| project.at(&it.path)));
        files.extend(self.files.read());
        notes.problems.append(&mut self.problems);
        notes.problems.extend(self.exhausted_at.map(crate::eval::listing::past_the_limit));
        let last = config.inputs.as_ref().and_then(|it| layers(&it.value).last());
        Some(Unit {
            vacancy: last.filter(|it| matches!(it.kind, Kind::Object(..))).map(|it| it.origin()),
            included: includes.iter().filter_map(|it| Some(frames[it.frame?].config.id)).collect(),
            failures: self.failures.into_iter().collect(),
            wanted: self.files.wanted.into_iter().collect(),
            file,
            folder,
            module,
            inputs,
            value_files,
            files,
            products,
            notes,
            source,
        })
    }

    /// The blocks that steer Terragrunt, and the inputs of a module that is not in the input.
    fn unit_products(&mut self, unread: Option<&UnitInputs>) -> Vec<Product> {
        let (known_problems, mut found) = (self.problems.len(), Vec::new());
        for kind in ["dependencies", "dependency", "generate", "remote_state", "terraform"] {
            for (frame, block) in self.merged_blocks(0, kind) {
                let value = self.body(block, Scope::of(frame));
                found.push(product(kind.into(), block.header(), value, Presence::On));
            }
        }
        self.problems.truncate(known_problems);
        let start = Span::new(self.terragrunt.frames[0].config.id, 0..0);
        let inputs = unread.map(|it| it.clone().into_value());
        found.extend(inputs.map(|it| product("inputs".into(), start, it, Presence::On)));
        found
    }

    /// Names a local or an input at which Terragrunt would stop.
    pub(in crate::eval) fn note_failure_in_unit(&mut self, span: Span) {
        let reference = self.terragrunt.undeclared.take().map(|name| format!("local.{name}"));
        if let Some(name) = reference.filter(|it| self.project.sources.text(span).contains(it)) {
            let message = format!("`{name}` is not declared in this file");
            let help = "Correct the name, or declare it. The locals of an included file are \
                        `include.<name>.locals`, with `expose = true`.";
            self.problems
                .push(Problem::new(ProblemKind::Evaluation, span, message).with_help(help));
            return;
        }
        let message = "Terragrunt cannot evaluate this with the files in the input";
        let problem = Problem::new(ProblemKind::MissingFile, span, message)
            .with_help("Add the files that it reads, or correct it.");
        self.problems.extend(self.is_in_terragrunt().then_some(problem));
    }

    /// The name of the folder that a source names, unless it is downloaded or unknown.
    fn local_folder(&self, source: &Value) -> Option<String> {
        let text = self.path_text(source)?;
        let text = text.split('?').next()?;
        let start = text.split(['/', '\\']).next()?;
        // A host or a protocol has one of these.
        let is_remote = !matches!(start, "." | "..") && start.contains(['.', ':', '@']);
        if is_remote && !paths::is_absolute(text) {
            return None;
        }
        Some(self.request_name(&self.resolved(&self.terragrunt.frames[0].folder, &text.into())?))
    }

    /// The blocks of one type, but for those that a later one of the same name replaces.
    fn distinct(blocks: Vec<(usize, &'a Block)>) -> Vec<(usize, &'a Block)> {
        let is_last =
            |at: usize| blocks[at + 1..].iter().all(|it| it.1.labels != blocks[at].1.labels);
        (0..blocks.len()).filter(|&at| is_last(at)).map(|at| blocks[at]).collect()
    }

    fn setting_of(&mut self, (frame, block): (usize, &Block), name: &str) -> Value {
        block.attribute(name).map_or(Value::NULL, |it| self.attribute(it, Scope::of(frame)))
    }

    /// The variable files that a plan is given. Values that cannot be read may override any input.
    fn extra_arguments(&mut self, inputs: &mut UnitInputs) -> Vec<ValueFile> {
        let outer = self.merged_blocks(0, "terraform").into_iter();
        let inner = outer.flat_map(|(at, it)| it.blocks("extra_arguments").map(move |it| (at, it)));
        let (mut files, mut is_open) = (Vec::new(), false);
        for block in Self::distinct(inner.collect()) {
            let commands = self.setting_of(block, "commands");
            let is_other = |it: &Value| it.as_str().is_some_and(|it| it != "plan" && it != "apply");
            if commands.as_list().is_some_and(|all| all.iter().all(is_other)) {
                continue;
            }
            let variables = self.setting_of(block, "env_vars");
            for (name, value) in variables.members() {
                let name = name.strip_prefix("TF_VAR_");
                inputs.known.extend(name.map(|name| (name.into(), value.clone())));
            }
            for kind in ["arguments", "required_var_files", "optional_var_files"] {
                let list = self.setting_of(block, kind);
                is_open |= list.as_unknown().is_some();
                let mut follows_flag = false;
                for item in list.as_list().unwrap_or_default() {
                    let text = self.path_text(item);
                    let path = match text.as_deref() {
                        Some(text) if kind != "arguments" || follows_flag => Some(text),
                        text => text.and_then(|it| it.strip_prefix("-var-file=")),
                    };
                    follows_flag = text.as_deref() == Some("-var-file");
                    let Some(path) = path else {
                        let start = item.symbolic().unwrap_or_default();
                        is_open |=
                            kind != "arguments" || (start.starts_with("-var") && !follows_flag);
                        continue;
                    };
                    let path = self.resolved(&self.terragrunt.frames[0].folder, &path.into());
                    let found = path.and_then(|path| self.look_up(&path));
                    is_open |= found.is_none() && kind != "optional_var_files";
                    files.extend(
                        found.map(|id| ValueFile::read(self.project.sources, id, Mode::Project)),
                    );
                }
            }
        }
        if is_open {
            let rest = self.stranger("the variables in extra_arguments", Cause::Input);
            *inputs = UnitInputs { known: Vec::new(), rest: Some(rest) };
        }
        files
    }

    /// The Terraform files that the unit writes, which often choose the provider's release.
    fn generated(&mut self) -> Vec<(Rc<str>, Vec<Item>)> {
        let mut files = Vec::new();
        for block in Self::distinct(self.merged_blocks(0, "generate")) {
            let [path, contents, disable] =
                ["path", "contents", "disable"].map(|name| self.setting_of(block, name));
            let name = values::text(&path).ok().filter(|it| names::is_configuration(it));
            let Some(name) = name.filter(|_| disable.as_bool() != Some(true)) else { continue };
            let piece = |part: &Part| match part {
                Part::Known(text) => text.to_string(),
                Part::Hole(_) => format!("${{{UNREAD}}}"),
            };
            let text: String = contents.parts().unwrap_or_default().iter().map(piece).collect();
            files.extend(items_in(&text, block.1.header()).map(|items| (name, items)));
        }
        files
    }
}

/// The blocks of a generated file, if it parses. They all have the place of what generates them.
fn items_in(text: &str, place: Span) -> Option<Vec<Item>> {
    let mut sources = Sources::default();
    let file = sources.add("generated.tf", text);
    let parsed = syntax::parse(&sources, file, Mode::Project);
    let lowered = |chunk: &syntax::Chunk| {
        let text = sources.file(file).text.get(chunk.offset..).unwrap_or_default();
        Lowering::within(place, text).body("", &chunk.body)
    };
    parsed.problems.is_empty().then(|| parsed.chunks.iter().flat_map(lowered).collect())
}

// The message does not show the source, because a URL may hold a token.
fn no_source(span: Span, is_local: bool) -> Problem {
    let help = match is_local {
        true => "Add the folder of its `source` to check the resources in it.",
        false => "Only a local `source` is read. Check the JSON of the unit's plan instead.",
    };
    let message = "This Terragrunt unit was not checked: its module is not in the input";
    Problem::new(ProblemKind::NotChecked, span, message).with_help(help)
}

fn no_include(span: Span) -> Problem {
    let message = "This included file is not in the input, so its inputs are unknown";
    Problem::new(ProblemKind::NotChecked, span, message)
        .with_help("Add the folder that holds the included file.")
}
