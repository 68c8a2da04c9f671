//! Hides the secrets in source text that is about to be printed.

use std::collections::HashMap;

use vmsslint_core::{Concealer, File, Fix, Range, Request, redacted};

use crate::parallel;

pub(crate) struct Secrets {
    concealers: Vec<Concealer>,
    by_file: HashMap<String, InFile>,
}

#[derive(Default)]
struct InFile {
    places: Vec<Range>,
    /// The indices of the requests that have the file.
    readers: Vec<usize>,
}

impl Secrets {
    /// The secrets in the `files` of some requests.
    pub(crate) fn of(requests: &[&Request]) -> Self {
        let concealers = parallel::map(requests, |request| Concealer::new(request));
        let mut by_file: HashMap<String, InFile> = HashMap::new();
        for (index, (request, concealer)) in requests.iter().zip(&concealers).enumerate() {
            for file in &request.files {
                by_file.entry(file.name.clone()).or_default().readers.push(index);
            }
            for secret in concealer.places() {
                by_file.entry(secret.file.clone()).or_default().places.push(secret.range);
            }
        }
        Self { concealers, by_file }
    }

    /// The text with a star for each character of a secret, so lines and columns stay true.
    pub(crate) fn mask(&self, file: &File) -> String {
        let places = self.by_file.get(&file.name).map(|file| file.places.clone());
        let mut stars = |secret: &str| secret.replace(|c| !matches!(c, '\r' | '\n'), "*");
        redacted(&file.text, places.unwrap_or_default(), &mut stars)
    }

    /// Whether the edits of a fix would show a secret.
    pub(super) fn are_repeated_in(&self, fix: &Fix) -> bool {
        let mut files: Vec<_> = fix.edits.iter().map(|edit| &edit.file).collect();
        files.dedup();
        Concealer::may_be_repeated_in(fix)
            && files
                .into_iter()
                .flat_map(|file| self.readers(file))
                .any(|it| it.is_repeated_in(fix))
    }

    /// Hides a secret that an edit moved to a line of a file where it is not known as one.
    pub(super) fn mask_copies(&self, file: &str, line: String) -> String {
        self.readers(file).fold(line, |line, concealer| concealer.mask(&line))
    }

    fn readers(&self, file: &str) -> impl Iterator<Item = &Concealer> {
        let indices = self.by_file.get(file).into_iter().flat_map(|file| &file.readers);
        indices.map(|&index| &self.concealers[index])
    }
}
