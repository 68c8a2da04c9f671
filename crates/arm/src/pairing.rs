//! Decides which templates a parameter file belongs to, from its content and its name.

use rustc_hash::FxHashSet;
use vmsslint_source::{Value, paths};

use crate::document::ParameterFile;
use crate::values::{field, section, text_field};

/// A template, as far as pairing looks at it.
pub(crate) struct Candidate<'a> {
    path: &'a str,
    declared: FxHashSet<String>,
    required: Vec<String>,
}

/// How well a parameter file fits a template. Earlier members count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The file's metadata names the template.
    is_linked: bool,
    is_beside: bool,
    /// The length of the template's name, if the file's name starts with it.
    named: usize,
    /// The percentage of the file's names that the template declares.
    declared: usize,
    shared_folders: usize,
    /// The percentage of the template's required parameters that the file gives.
    required: usize,
}

pub(crate) struct Pair {
    pub(crate) template: usize,
    /// Whether more than a likeness speaks for it, so that a name that does not fit is a fault.
    pub(crate) is_certain: bool,
}

impl<'a> Candidate<'a> {
    pub(crate) fn new(path: &'a str, template: &Value) -> Self {
        let declared = section(template, "parameters");
        let is_required = |it: &Value| it.get_ignoring_case("defaultValue").is_none();
        let required = declared.iter().filter(|(_, declaration)| is_required(declaration));
        Self {
            path,
            declared: declared.iter().map(|(name, _)| name.to_lowercase()).collect(),
            required: required.map(|(name, _)| name.to_lowercase()).collect(),
        }
    }

    fn fit(&self, path: &str, link: Option<&str>, given: &FxHashSet<String>) -> Fit {
        let (own_folder, own_name) = (paths::folder_of(self.path), paths::split(self.path).1);
        let (folder, name) = (paths::folder_of(path), paths::split(path).1);
        let stem = own_name.rsplit_once('.').map_or(own_name, |(stem, _)| stem);
        let is_named = name.split_at_checked(stem.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(stem) && rest.starts_with(['.', '-', '_'])
        });
        let percentage = |part: usize, whole: usize| (part * 100).checked_div(whole).unwrap_or(100);
        Fit {
            is_linked: link.is_some_and(|link| paths::split(link).1.eq_ignore_ascii_case(own_name)),
            is_beside: own_folder == folder,
            named: if is_named || path == self.path { stem.len() } else { 0 },
            declared: percentage(given.intersection(&self.declared).count(), given.len()),
            shared_folders: paths::shared_depth(&own_folder, &folder),
            required: percentage(
                self.required.iter().filter(|it| given.contains(*it)).count(),
                self.required.len(),
            ),
        }
    }
}

impl Fit {
    fn is_certain(self) -> bool {
        self.is_linked || (self.is_beside && self.named > 0 && self.declared >= 50)
    }

    fn is_likely(self) -> bool {
        let is_hinted = self.named > 0 || (self.is_beside && self.required == 100);
        self.declared == 100 || (is_hinted && self.declared >= 50)
    }
}

/// The templates that fit best. A file that the user chose goes to one however badly it fits.
pub(crate) fn pair(
    path: &str,
    file: &ParameterFile,
    is_chosen: bool,
    templates: &[Candidate<'_>],
) -> Vec<Pair> {
    let given: FxHashSet<_> =
        file.given.members().iter().map(|(name, _)| name.to_lowercase()).collect();
    let link = field(&file.whole, "metadata").and_then(|metadata| text_field(metadata, "template"));
    let fits: Vec<_> = templates.iter().map(|template| template.fit(path, link, &given)).collect();
    let is_eligible = |fit: &&Fit| fit.is_certain() || (fit.is_likely() && !given.is_empty());
    let fallback = || fits.iter().max_by_key(|fit| (fit.declared, **fit)).filter(|_| is_chosen);
    let Some(best) = fits.iter().filter(is_eligible).max().or_else(fallback) else {
        return Vec::new();
    };
    let is_certain = best.is_certain() || (is_chosen && templates.len() == 1);
    let tied = fits.iter().enumerate().filter(|(_, fit)| *fit == best);
    tied.map(|(template, _)| Pair { template, is_certain }).collect()
}
