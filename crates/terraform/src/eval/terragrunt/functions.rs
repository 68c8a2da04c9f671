//! The functions that Terragrunt adds to Terraform's, and those that it gives another meaning.

use vmsslint_source::{Cause, Marks, Mode, Unknown, Value, paths};

use crate::eval::{Evaluator, ModuleId, Scope};
use crate::names::UNIT_FILE;
use crate::project::ValueFile;
use crate::values::{self, Members, Outcome, Stop};

impl Evaluator<'_> {
    /// `None` for a function that Terraform has too. A path among its arguments then names the
    /// file as the root module would.
    pub(in crate::eval) fn terragrunt_call(
        &mut self,
        name: &str,
        arguments: &mut [Value],
        frame: ModuleId,
    ) -> Option<Outcome> {
        let folder = self.terragrunt.frames[frame].folder.clone();
        let outcome = match (name, &mut *arguments) {
            ("find_in_parent_folders", given) => self.find_above(&folder, given),
            ("read_terragrunt_config", [path, default @ ..]) => {
                self.read_config(&folder, path, default.first())
            }
            ("read_tfvars_file", [path]) => self.read_variables(&folder, path),
            ("get_env", [variable, ..]) => {
                let shown =
                    variable.as_str().filter(|it| values::is_word(it) && !variable.marks.sensitive);
                let needs = format!("the environment variable {}", shown.unwrap_or("that is read"));
                let unknown = Unknown::named(needs, Cause::Input).scoped(variable.fingerprint());
                Ok(unknown.not_null().into())
            }
            ("sops_decrypt_file", [path]) => {
                self.derive_value(name, &[path], false).map(|it| it.marked(Marks::SENSITIVE))
            }
            ("mark_as_read", [path]) => Ok(path.clone()),
            ("file" | "filebase64" | "fileexists" | "fileset" | "templatefile", [path, ..]) => {
                let own = self.folder_of(self.terragrunt.frames[frame].config.id);
                let is_home = path.as_str().is_some_and(|it| it.starts_with('~'));
                let found = self.resolved(&own, path).filter(|_| !is_home)?;
                self.look_up(&found);
                let seen = paths::relative(&self.terragrunt.frames[0].folder, &found);
                *path = Value::from(seen).marked(path.marks);
                return None;
            }
            _ => {
                let path = self.path_function(name, arguments, frame)?;
                Ok(self.path_value(&path))
            }
        };
        let all: Vec<_> = arguments.iter().collect();
        Some(match outcome {
            Err(Stop::Undecided) => self.derive_value(name, &all, false),
            outcome => outcome,
        })
    }

    fn path_function(
        &mut self,
        name: &str,
        arguments: &[Value],
        frame: ModuleId,
    ) -> Option<String> {
        let layout = self.project.options.layout;
        let folder = self.terragrunt.frames[frame].folder.clone();
        let top = || layout.repository(&self.terragrunt.frames[0].folder);
        Some(match (name, arguments) {
            ("get_terragrunt_dir", []) => folder,
            ("get_original_terragrunt_dir", []) => self.terragrunt.frames[0].folder.clone(),
            ("get_parent_terragrunt_dir", _) => self.parent_folder(frame, arguments)?,
            ("path_relative_to_include", _) => {
                paths::relative(&self.parent_folder(frame, arguments)?, &folder)
            }
            ("path_relative_from_include", _) => {
                paths::relative(&folder, &self.parent_folder(frame, arguments)?)
            }
            ("get_repo_root", []) => top(),
            ("get_path_to_repo_root", []) => paths::relative(&folder, &top()),
            ("get_path_from_repo_root", []) => paths::relative(&top(), &folder),
            ("abspath", [path]) if !path.all_marks().sensitive => {
                paths::join("", &self.path_text(path).filter(|it| paths::is_absolute(it))?)
            }
            ("basename" | "dirname", [path]) if !path.is_known() && !path.marks.sensitive => {
                let path = self.path_text(path)?;
                let (above, base) = paths::split(path.trim_end_matches('/'));
                if name == "basename" { base.to_owned() } else { paths::join("", above) }
            }
            _ => return None,
        })
    }

    /// The folder of the included file that is meant, or of the file itself if it includes none.
    fn parent_folder(&mut self, frame: ModuleId, arguments: &[Value]) -> Option<String> {
        let label = arguments.first().and_then(Value::as_str);
        let includes = self.includes(frame);
        let parent = match includes[..] {
            [] => frame,
            [only] => only.frame?,
            _ => includes.iter().find(|it| Some(it.block.label(0)) == label)?.frame?,
        };
        Some(self.folder_of(self.terragrunt.frames[parent].config.id))
    }

    fn find_above(&mut self, folder: &str, arguments: &[Value]) -> Outcome {
        let name = arguments.first().map_or(Ok(UNIT_FILE.into()), values::text)?;
        let mut folder = folder.to_owned();
        while let Some((above, _)) = folder.rsplit_once('/') {
            let path = paths::join("", &format!("{above}/{name}"));
            self.spend(self.project.file_count())?;
            if self.look_up(&path).is_some() || self.project.has_folder(&self.request_name(&path)) {
                return Ok(self.path_value(&path));
            }
            folder.truncate(above.len());
        }
        arguments.get(1).cloned().ok_or(Stop::Fails)
    }

    fn read_config(&mut self, folder: &str, path: &Value, default: Option<&Value>) -> Outcome {
        let path = self.resolved(folder, path).ok_or(Stop::Undecided)?;
        match self.look_up(&path).or_else(|| self.look_up(&paths::join(&path, UNIT_FILE))) {
            Some(file) => self.enter(file, None).map(|frame| self.config_value(frame)),
            None => default.cloned().ok_or(Stop::Fails),
        }
    }

    /// A variable file as JSON.
    fn read_variables(&mut self, folder: &str, path: &Value) -> Outcome {
        let path = self.resolved(folder, path).ok_or(Stop::Undecided)?;
        let id = self.look_up(&path).ok_or(Stop::Undecided)?;
        self.spend(self.project.sources.file(id).text.len())?;
        let file = ValueFile::read(self.project.sources, id, Mode::Project);
        let is_constant = file.entries.iter().all(|entry| entry.value.is_literal());
        if !is_constant || file.notes.incomplete || !file.notes.problems.is_empty() {
            return Err(Stop::Undecided);
        }
        let mut members = Members::default();
        for entry in &file.entries {
            members.insert(entry.name.clone(), self.attribute(entry, Scope::of(0)));
        }
        self.apply("jsonencode", &[members.finish(Default::default())])
    }
}
