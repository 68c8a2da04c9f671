//! What a format has to do to be checked.

use std::collections::BTreeSet;

use crate::looks::without_comments;
use crate::notation::Notation;
use crate::{
    Change, Edit, FileId, Form, Function, Layout, New, Options, Origin, Problem, Reading, Referent,
    Restated, Restatement, Sources, Syntax, Wanted,
};

/// One format: text in and evaluated resources out; changes in and edits out.
///
/// What claims a file parses nothing, so that broken files are claimed too.
pub trait Frontend: Sync {
    /// What a file's name says of it. `None` if it is no file of this format.
    fn claims(&self, name: &str) -> Option<Claim>;

    /// Whether a name that it claims settles the format of a paste too, whatever its content.
    fn trusts(&self, _name: &str) -> bool {
        false
    }

    /// What a file is whose name left that to its content. The text comes without comments.
    fn role_of_text(&self, _text: &str) -> Option<Role> {
        None
    }

    /// How the search for secrets reads a file of this name, or a paste, that is in this format.
    fn notation(&self, name: &str) -> &'static Notation;

    /// The syntax of the declarations in a file that it claims, if the name tells it.
    fn top_level(&self, _name: &str) -> Option<Syntax> {
        None
    }

    /// Whether a line of a paste looks like code in this format. The line is trimmed.
    fn is_code(&self, line: &str) -> bool;

    /// Whether a paste is in this format. `first` is its first line of code in any format, as one
    /// language can hold another in a string. The text comes without comments.
    fn recognises(&self, first: &str, _text: &str) -> bool {
        self.is_code(first)
    }

    /// For output of its tool that cannot be checked: the rest of a sentence about it.
    fn refuses(&self, _text: &str) -> Option<&'static str> {
        None
    }

    /// What ends the string of several lines that opens at the start of `rest`, the rest of a line.
    fn long_string_end<'t>(&self, _rest: &'t str) -> Option<&'t str> {
        None
    }

    /// A large file without what it says of resources whose types are not wanted.
    fn abridge(&self, _text: &str, _wanted: fn(&str) -> bool) -> Option<String> {
        None
    }

    /// For a file that is evidently meant to give values to inputs: what has such inputs.
    fn gives_values_to(&self, _name: &str, _text: &str) -> Option<&'static str> {
        None
    }

    /// The other files that a file may need. Naming too many is harmless.
    fn needs(&self, _text: &str) -> References {
        References::default()
    }

    /// The base names of the templates that a file may have Azure fetch and deploy.
    fn links(&self, _text: &str) -> Vec<String> {
        Vec::new()
    }

    /// What a file that it claims shows of the part that its folder plays.
    fn survey(&self, _name: &str, _text: &str) -> Survey {
        Survey::default()
    }

    /// What a file with the role [`Role::Unit`] needs, as far as the files so far tell. An empty
    /// file stands for a folder.
    fn unit_needs(&self, _: &Sources, _file: FileId, _: &Layout) -> UnitNeeds {
        UnitNeeds::default()
    }

    /// Whether a name is that of a variable file, or of a copy of one under a further extension.
    fn is_variable_file(&self, _name: &str) -> bool {
        false
    }

    /// Whether a variable file is loaded unasked for the module beside it.
    fn is_automatic(&self, _name: &str) -> bool {
        false
    }

    /// The paths of the files with the role [`Role::Record`], from the folder of a root module.
    fn records(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether its tools deploy from a file of this base name, which it cannot read.
    fn is_unsupported(&self, _: &str) -> bool {
        false
    }

    /// The folders that its tools fill, by the ends of their paths.
    fn generated_folders(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether its tool has downloaded a file, and so would undo an edit of it.
    fn is_download(&self, _path: &str) -> bool {
        false
    }

    /// The files that its tool may have downloaded for some others, from the user's home folder.
    fn cached(&self, _: &Sources) -> Vec<String> {
        Vec::new()
    }

    /// Whether its tool has compiled one file from another.
    fn is_output(&self, _: &Sources, _output: FileId, _source: FileId) -> bool {
        false
    }

    /// One reading for each environment of each root among the files. A problem refuses the input.
    fn read(&self, job: Job<'_>) -> Result<Vec<Reading>, Problem>;

    /// The names of the cycles and dangling references in a reading that its graph does not show.
    fn flaws(&self, _: &Reading) -> BTreeSet<String> {
        BTreeSet::new()
    }

    /// `None` for a format that only tools write.
    fn speller(&self) -> Option<&dyn Speller> {
        None
    }
}

/// Writes what a fix means in one format.
pub trait Speller {
    /// The kinds of text that it changes.
    fn syntaxes(&self) -> &'static [Syntax];

    /// Edits that do not overlap, in the file's own layout. `None` when a change cannot be made at
    /// its place.
    fn edits(&self, sources: &Sources, changes: &[Change]) -> Option<Vec<Edit>>;

    /// Whether the text at a place is plain data, with no expression in it.
    fn is_literal(&self, sources: &Sources, origin: &Origin) -> bool;

    fn form<'s>(&self, _sources: &'s Sources, _origin: &Origin) -> Form<'s> {
        Form::Other
    }

    /// `None` where the text does not allow it.
    fn restate(&self, _sources: &Sources, _at: &Origin, _how: Restatement<'_>) -> Option<Restated> {
        None
    }

    /// The name of a function, if the format has one for the purpose.
    fn function(&self, purpose: Function) -> Option<&'static str>;

    /// What opens a comment that runs to the end of its line, where a syntax has one.
    fn comment_marker(&self, syntax: Syntax) -> Option<&'static str>;

    /// A name for a new input that is not taken, and the expression that reads it. `wish` is in
    /// snake case.
    fn fresh_input(&self, sources: &Sources, wish: &str) -> (String, New);

    /// The ID of another resource, or the entry that makes a resource wait for it.
    fn reference(&self, sources: &Sources, to: &Referent) -> Option<New>;

    /// What gives an input this value in the variable file, parameter file or call at `into`.
    fn argument(&self, _into: &Origin, value: New) -> New {
        value
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Is(Role),
    /// Other programs use such names too.
    ByContent,
}

/// What a file may be to an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A part of a module that is a whole folder.
    Configuration,
    /// What makes a folder a deployment of a module, with values for it.
    Unit,
    /// Values for the variables of such a module.
    Variables,
    /// A file that is deployed by itself.
    Template,
    /// Values for the parameters of a template.
    Parameters,
    /// What a tool has planned to deploy.
    Plan,
    /// What a tool has written beside a module, such as a lock file.
    Record,
    Other,
}

/// The paths that a file mentions, relative to its module or to the root module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct References {
    /// The folders of the local modules that it calls.
    pub modules: Vec<String>,
    /// Strings that could name a file.
    pub files: Vec<String>,
    /// Folders in which it computes a file's name.
    pub folders: Vec<String>,
    /// The names of files of settings, which are looked for in its folder and those above.
    pub settings: Vec<String>,
    /// Whether it calls a function that reads a file.
    pub reads_files: bool,
    /// Whether it computes the name of such a file, so that only an evaluation tells it.
    pub computes_names: bool,
    /// Whether it computes the folder of a module that it calls.
    pub computes_modules: bool,
}

/// What tells roots from other modules, and whose a variable file is.
#[derive(Debug, Default)]
pub struct Survey {
    /// The inputs that a file declares, or gives values to.
    pub names: Vec<String>,
    /// Whether it has a resource or calls a module.
    pub deploys: bool,
    /// Whether it shows that its module is deployed as it is.
    pub is_configured: bool,
    /// The folders that modules were downloaded to, from that of the root module.
    pub downloads: Vec<String>,
}

/// Paths are as the input's names.
#[derive(Debug, Default)]
pub struct UnitNeeds {
    /// The folder of the module that a unit deploys.
    pub source: Option<String>,
    /// The files that are a part of it, and so no units themselves.
    pub included: Vec<String>,
    pub wanted: Vec<Wanted>,
}

/// What a front end is asked to read.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub sources: &'a Sources,
    /// The files that are in its format.
    pub files: &'a [FileId],
    /// All files, for the functions and calls that name one.
    pub readable: &'a [FileId],
    pub options: Options<'a>,
}

/// Several formats. Of two that would take a file, the first does.
#[derive(Clone, Copy)]
pub struct Frontends(pub &'static [&'static dyn Frontend]);

impl Frontends {
    /// The role that a name settles, or `None` where the content decides.
    pub fn role_of_name(self, name: &str) -> Option<Role> {
        match self.0.iter().find_map(|it| it.claims(name)) {
            Some(Claim::Is(role)) => Some(role),
            Some(Claim::ByContent) => None,
            None => Some(Role::Other),
        }
    }

    pub fn role(self, name: &str, text: &str) -> Role {
        let by_content = || {
            let code = without_comments(text);
            self.claiming(name).find_map(|it| it.role_of_text(&code))
        };
        self.role_of_name(name).or_else(by_content).unwrap_or(Role::Other)
    }

    pub fn needs(self, name: &str, text: &str) -> References {
        let mut all = self.claiming(name).map(|it| it.needs(text));
        all.find(|it| *it != References::default()).unwrap_or_default()
    }

    pub fn links(self, name: &str, text: &str) -> Vec<String> {
        self.claiming(name).flat_map(|it| it.links(text)).collect()
    }

    pub fn survey(self, name: &str, text: &str) -> Survey {
        self.claiming(name).next().map(|it| it.survey(name, text)).unwrap_or_default()
    }

    pub fn unit_needs(self, sources: &Sources, file: FileId, layout: &Layout) -> UnitNeeds {
        let frontend = self.claiming(&sources.file(file).name).next();
        frontend.map(|it| it.unit_needs(sources, file, layout)).unwrap_or_default()
    }

    pub fn top_level(self, name: &str) -> Option<Syntax> {
        self.claiming(name).find_map(|it| it.top_level(name))
    }

    pub fn is_variable_file(self, name: &str) -> bool {
        self.0.iter().any(|it| it.is_variable_file(name))
    }

    pub fn is_download(self, path: &str) -> bool {
        self.0.iter().any(|it| it.is_download(path))
    }

    pub fn is_automatic(self, name: &str) -> bool {
        self.0.iter().any(|it| it.is_automatic(name))
    }

    pub fn records(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|it| it.records()).copied()
    }

    pub fn is_unsupported(self, path: &str) -> bool {
        self.0.iter().any(|it| it.is_unsupported(crate::paths::split(path).1))
    }

    /// Whether a path leads through a folder that a tool fills, so that an edit would be lost.
    pub fn is_generated(self, path: &str) -> bool {
        let is_at = |(at, folder): (usize, &str)| {
            (at == 0 || path[..at].ends_with('/')) && crate::paths::holds(folder, &path[at..])
        };
        let mut folders = self.0.iter().flat_map(|it| it.generated_folders());
        folders.any(|folder| path.match_indices(folder).any(is_at))
    }

    pub fn is_code(self, line: &str) -> bool {
        self.0.iter().any(|it| it.is_code(line))
    }

    pub fn speller(self, syntax: Syntax) -> Option<&'static dyn Speller> {
        self.0.iter().filter_map(|it| it.speller()).find(|it| it.syntaxes().contains(&syntax))
    }

    fn claiming(self, name: &str) -> impl Iterator<Item = &'static dyn Frontend> {
        self.0.iter().copied().filter(move |it| it.claims(name).is_some())
    }
}
