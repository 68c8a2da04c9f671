//! From the files of a request to what the format crates read in them.

mod embedded;
mod format;
mod message;
mod plan;

use vmsslint_api::{File, Format, Mode, Options, Request, build};
use vmsslint_source::{Edit, FileId, ProblemKind, Sources, Span, View};

use self::embedded::Embedded;
use crate::field::quoted;
use crate::fix::in_file;
use crate::lower::{is_wanted_arm, is_wanted_terraform};
use crate::model::Reading;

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
        let view = View { has_bare_environments: true, ..view };
        let reader = Reader { sources: &sources, options: &request.options, view, probe };
        let mut now = match reader.side(&now) {
            Err(_) if now.is_empty() && message.is_some() => Side::default(),
            side => side?,
        };
        now.formats.extend(messages.into_iter().map(|id| (id, Format::ErrorMessage)));
        now.formats.sort_by_key(|(id, _)| *id);
        let before = (!before.is_empty()).then(|| reader.side(&before)).transpose();
        let before =
            before.map_err(|refusal| format!("In the text before the change: {refusal}"))?;
        Ok(Self { sources, now, before, message, view })
    }

    /// The present files once more, after edits that are in text order.
    pub(crate) fn reread(
        &self,
        options: &Options,
        edits: &[Edit],
        view: View,
    ) -> Result<Self, Refusal> {
        let edited = |&(id, _): &(FileId, Format)| {
            let file = self.sources.file(id);
            Some(File::new(&file.name, vmsslint_source::apply(&file.text, in_file(edits, id))?))
        };
        let files: Option<_> = self.now.formats.iter().map(edited).collect();
        let files = files.ok_or("The edits do not fit the files.")?;
        Self::read(&build!(Request { files, options: options.clone() }), view, None)
    }

    pub(crate) fn is_before(&self, file: FileId) -> bool {
        self.now.formats.last().is_some_and(|(last, _)| file > *last)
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

struct Reader<'a> {
    sources: &'a Sources,
    options: &'a Options,
    view: View,
    probe: Option<Span>,
}

impl Reader<'_> {
    fn side(&self, files: &[FileId]) -> Result<Side, Refusal> {
        let formats = format::classify(self.sources, files, self.options.mode)?;
        let of = |format| -> Vec<FileId> {
            formats.iter().filter(|(_, own)| *own == format).map(|(id, _)| *id).collect()
        };
        let variables: Vec<_> = self.options.variables.clone().into_iter().collect();
        let mut readings = Vec::new();

        let terraform = of(Format::Terraform);
        // A variable file that is chosen by name may have any extension.
        let mut variable_files = self.value_files(files);
        variable_files.retain(|&id| {
            terraform.contains(&id) || !self.sources.file(id).text.contains("\"parameters\"")
        });
        let options = vmsslint_terraform::Options {
            mode: self.mode(),
            variables: &variables,
            variable_files: &variable_files,
            wanted: is_wanted_terraform,
            probe: self.probe,
            view: self.view,
        };
        let mut arm = of(Format::Arm);
        let embedded =
            Embedded { sources: self.sources, files, options: self.arm_options(&[], &[]) };
        if !terraform.is_empty() {
            for configuration in vmsslint_terraform::read(self.sources, &terraform, files, options)
            {
                for (deployment, file) in embedded.read(&configuration) {
                    // Checked alone, the template would lack the parameters that it gets here.
                    arm.retain(|id| Some(*id) != file);
                    readings.push(deployment);
                }
                readings.push(configuration);
            }
        }

        let parameter_files = self.value_files(&arm);
        let options = self.arm_options(&variables, &parameter_files);
        readings.extend(vmsslint_arm::read(self.sources, &arm, options));

        let mut prior = Vec::new();
        for file in of(Format::Plan) {
            let plan = plan::read(self.sources, file)?;
            readings.push(plan.after);
            prior.push(plan.before);
        }

        let (bare, readings): (Vec<_>, Vec<_>) = readings.into_iter().partition(|it| it.is_bare);
        let mut problems = readings.iter().flat_map(|it| &it.problems);
        if let Some(problem) = problems.find(|problem| problem.kind == ProblemKind::TooDeep) {
            let file = self.sources.file(problem.span.file);
            let line = file.position(problem.span.start as usize).0;
            return Err(format!("{}, line {line}: {}", quoted(&file.name), problem.message));
        }
        Ok(Side { formats, readings, bare, prior })
    }

    fn arm_options<'o>(
        &self,
        parameters: &'o [(String, String)],
        parameter_files: &'o [FileId],
    ) -> vmsslint_arm::Options<'o> {
        let (mode, probe, view) = (self.mode(), self.probe, self.view);
        vmsslint_arm::Options {
            mode,
            parameters,
            parameter_files,
            wanted: is_wanted_arm,
            probe,
            view,
        }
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
