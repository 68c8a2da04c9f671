//! From the files of a request to what the front ends read in them.

mod format;
mod message;
mod notations;
mod size;

use std::collections::BTreeSet;

use vmsslint_api::{Environment, File, Format, Mode, Options, Request, build};
use vmsslint_source::{
    Edit, FileId, Job, Layout, Listed, Problem, ProblemKind, Sources, Span, State, View,
};

pub(crate) use self::message::{Line, lines};
pub(crate) use self::notations::notations_in;
use crate::field::quoted;
use crate::formats::embedded_in;
use crate::lower::{is_companion, is_wanted_arm, is_wanted_terraform};
use crate::model::Reading;
use crate::provider::{Fact, schema};
use vmsslint_source::in_file;

/// A request's files, read.
pub(crate) struct Input {
    pub(crate) sources: Sources,
    pub(crate) now: Side,
    /// The state before the change, if one is given.
    pub(crate) before: Option<Side>,
    /// The error messages that came with the files.
    pub(crate) message: Option<String>,
    pub(crate) view: View,
}

/// The files of one state, and what they hold.
#[derive(Default)]
pub(crate) struct Side {
    pub(crate) formats: Vec<(FileId, Format)>,
    pub(crate) readings: Vec<Reading>,
    /// What may be deployed without a named variable file. Only fixes have regard for it.
    pub(crate) bare: Vec<Reading>,
    /// The states that the plans among the files start from.
    pub(crate) prior: Vec<Reading>,
}

impl Side {
    /// A reading by its place, where the bare ones come last.
    pub(crate) fn reading(&self, at: usize) -> Option<&Reading> {
        self.readings.get(at).or_else(|| self.bare.get(at - self.readings.len()))
    }
}

/// Why nothing can be checked, in words for the user.
pub(crate) type Refusal = String;

impl Input {
    /// `probe` is a file's name and a line and column in it, whose value the readings then hold.
    pub(crate) fn read(
        request: &Request,
        view: View,
        probe: Option<(&str, usize, usize)>,
    ) -> Result<Self, Refusal> {
        Self::read_as(request, layout(&request.options), view, probe)
    }

    fn read_as(
        request: &Request,
        layout: Layout,
        view: View,
        probe: Option<(&str, usize, usize)>,
    ) -> Result<Self, Refusal> {
        let size: usize =
            request.files.iter().chain(&request.before).map(|file| file.text.len()).sum();
        if size > Request::LIMIT {
            return Err(format!(
                "The input is larger than the limit of {} MiB.",
                Request::LIMIT >> 20
            ));
        }
        let mut sources = Sources::default();
        let (now, messages, message) = add_without_messages(&mut sources, request);
        let before: Vec<_> =
            request.before.iter().map(|file| sources.add(&file.name, &file.text)).collect();
        let probe = probe.and_then(|(name, line, column)| {
            let id = *now.iter().find(|&&id| sources.file(id).name == name)?;
            let offset = sources.file(id).offset(line, column)?;
            Some(Span::new(id, offset..offset))
        });
        let state = view.state.or((!before.is_empty()).then_some(State::After));
        let view = View { has_bare_environments: true, state, ..view };
        let is_removal = request.options.mode == Mode::Project && !before.is_empty();
        let reader = Reader { sources: &sources, options: &request.options, layout, view, probe };
        let mut now = match reader.side(&now) {
            Err(_) if now.is_empty() && (message.is_some() || is_removal) => Side::default(),
            side => side?,
        };
        now.formats.extend(messages.into_iter().map(|id| (id, Format::ErrorMessage)));
        now.formats.sort_by_key(|(id, _)| *id);
        let mut reader = Reader { view: View { state: Some(State::Before), ..view }, ..reader };
        if !request.options.environments_before.is_empty() {
            reader.layout.environments = listed(&request.options.environments_before);
        }
        let before = (!before.is_empty()).then(|| reader.side(&before)).transpose();
        let before =
            before.map_err(|refusal| format!("In the text before the change: {refusal}"))?;
        Ok(Self { sources, now, before, message, view })
    }

    /// The present files once more, after edits that are in text order. With `needed`, the
    /// readings of environments that have other names may be empty.
    pub(crate) fn reread(
        &self,
        options: &Options,
        edits: &[Edit],
        view: View,
        needed: Option<BTreeSet<String>>,
    ) -> Result<Self, Refusal> {
        let edited = |&(id, _): &(FileId, Format)| {
            let file = self.sources.file(id);
            Some(File::new(&file.name, vmsslint_source::apply(&file.text, in_file(edits, id))?))
        };
        let files: Option<_> = self.now.formats.iter().map(edited).collect();
        let files = files.ok_or("The edits do not fit the files.")?;
        let request = build!(Request { files, options: options.clone() });
        Self::read_as(&request, Layout { needed, ..layout(options) }, view, None)
    }

    pub(crate) fn is_before(&self, file: FileId) -> bool {
        self.now.formats.last().is_none_or(|(last, _)| file > *last)
    }
}

/// Adds the files, and gives those to read, those that are only a message, and all messages.
fn add_without_messages(
    sources: &mut Sources,
    request: &Request,
) -> (Vec<FileId>, Vec<FileId>, Option<String>) {
    let (mut to_read, mut messages, mut text) = (Vec::new(), Vec::new(), None);
    for file in &request.files {
        let Some(found) = message::find(file, request.options.mode) else {
            to_read.push(sources.add(&file.name, &file.text));
            continue;
        };
        text.get_or_insert_with(String::new).extend([&*found.text, "\n"]);
        match found.configuration {
            Some(configuration) => to_read.push(sources.add(&file.name, &configuration)),
            None => messages.push(sources.add(&file.name, &file.text)),
        }
    }
    (to_read, messages, text)
}

fn listed(environments: &[Environment]) -> Vec<Listed> {
    let listed = |it: &Environment| Listed {
        name: it.name.clone(),
        root: it.root.clone(),
        files: it.files.clone(),
    };
    environments.iter().map(listed).collect()
}

fn layout(options: &Options) -> Layout {
    Layout {
        roots: options.roots.clone(),
        environments: listed(&options.environments),
        working_directory: options.working_directory.clone(),
        repositories: options.repositories.clone(),
        needed: None,
    }
}

struct Reader<'a> {
    sources: &'a Sources,
    options: &'a Options,
    layout: Layout,
    view: View,
    probe: Option<Span>,
}

impl Reader<'_> {
    fn side(&self, files: &[FileId]) -> Result<Side, Refusal> {
        let formats = format::classify(self.sources, files, self.options.mode)?;
        size::admit(self.sources, &formats)?;
        self.sources.room.clear();
        let values: Vec<_> = self.options.variables.clone().into_iter().collect();
        let options = vmsslint_source::Options {
            mode: self.mode(),
            values: &values,
            value_files: &self.value_files(files),
            layout: &self.layout,
            probe: self.probe,
            view: self.view,
            wanted,
            is_companion,
            is_computed,
        };
        let job = Job { sources: self.sources, files: &[], readable: files, options };
        // Checked alone, a template that Terraform deploys would lack the parameters that it gets.
        let (mut readings, mut deployed) = (Vec::new(), Vec::new());
        for (format, frontend) in crate::formats::all() {
            let own = formats.iter().filter(|(id, own)| *own == format && !deployed.contains(id));
            let files = &Vec::from_iter(own.map(|(id, _)| *id));
            if files.is_empty() {
                continue;
            }
            for reading in frontend.read(Job { files, ..job }).map_err(|it| self.refusal(&it))? {
                for (template, file) in embedded_in(&reading, job) {
                    deployed.extend(file);
                    readings.push(template);
                }
                deployed.extend(&reading.covers);
                readings.push(reading);
            }
        }

        let prior = readings.extract_if(.., |it| it.is_prior).collect();
        let (bare, readings): (Vec<_>, Vec<_>) = readings.into_iter().partition(|it| it.is_bare);
        let mut problems = readings.iter().flat_map(|it| &it.problems);
        if let Some(problem) = problems.find(|problem| problem.kind == ProblemKind::TooDeep) {
            let file = self.sources.file(problem.span.file);
            let line = file.position(problem.span.start as usize).0;
            return Err(format!("{}, line {line}: {}", quoted(&file.name), problem.message));
        }
        Ok(Side { formats, readings, bare, prior })
    }

    fn refusal(&self, problem: &Problem) -> Refusal {
        let help = problem.help.as_ref().map(|help| format!(" {help}")).unwrap_or_default();
        let name = quoted(&self.sources.file(problem.span.file).name);
        format!("{name} cannot be read. {}{help}", problem.message)
    }

    /// Those of `files` that the user chose to take values from, in the order chosen.
    fn value_files(&self, files: &[FileId]) -> Vec<FileId> {
        let named =
            |name: &String| files.iter().find(|&&id| self.sources.file(id).name == *name).copied();
        self.options.value_files.iter().filter_map(named).collect()
    }

    fn mode(&self) -> vmsslint_source::Mode {
        match self.options.mode {
            Mode::Project => vmsslint_source::Mode::Project,
            _ => vmsslint_source::Mode::Paste,
        }
    }
}

/// Tells the resource types that the model has.
pub(crate) fn wanted(kind: &str) -> bool {
    is_wanted_terraform(kind) || is_wanted_arm(kind)
}

fn is_computed(kind: &str, path: &[&str]) -> bool {
    schema::field(kind, path)
        .is_none_or(|field| field.ever(Fact::Computed) || !field.ever(Fact::Block))
}
