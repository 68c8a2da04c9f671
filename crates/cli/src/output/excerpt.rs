//! The lines of source that are shown with a finding, free of secrets and control characters.

use std::collections::{HashMap, HashSet};

use annotate_snippets::{AnnotationKind, Element, Origin, Snippet};
use vmsslint_core::{File, Finding, Format, Input, Range, Request, Side};

use super::escape::visible;
use super::mask::Secrets;

/// A longer line is minified or generated, and showing it once for each finding helps nobody.
const LONGEST_LINE: usize = 2000;
/// Places that are further apart than this many lines get an excerpt each.
const NEAR: u32 = 100;

/// The lines of each file that a finding points at, by its name and whether it is the old text.
#[derive(Default)]
pub(super) struct Excerpts(HashMap<(String, bool), Vec<String>>);

struct Place<'a> {
    file: &'a str,
    side: Option<Side>,
    range: Range,
    /// `None` for the finding's own place.
    label: Option<&'a str>,
}

impl Excerpts {
    pub(super) fn new(requests: &[&Request], findings: &[&Finding], inputs: &[Input]) -> Self {
        // A plan holds its secrets in the clear, several times over.
        let plans = inputs.iter().filter(|input| input.format == Format::Plan);
        let plans: HashSet<_> = plans.map(|input| input.file.as_str()).collect();
        let wanted = |side| -> HashSet<_> {
            let places = findings.iter().flat_map(|finding| places(finding));
            let files = places.filter(|place| place.side == side).map(|place| place.file);
            files.filter(|file| !plans.contains(file)).collect()
        };
        let holds = |files: &[File], names: &HashSet<&str>| {
            files.iter().any(|file| names.contains(file.name.as_str()))
        };
        let (current, old) = (wanted(None), wanted(Some(Side::Before)));
        let requests = || requests.iter().copied();
        let before: Vec<_> = (requests().filter(|request| holds(&request.before, &old)))
            .map(|request| {
                let mut reversed = request.clone();
                std::mem::swap(&mut reversed.files, &mut reversed.before);
                let options = &mut reversed.options;
                if !options.environments_before.is_empty() {
                    std::mem::swap(&mut options.environments, &mut options.environments_before);
                }
                reversed
            })
            .collect();
        let mut excerpts = Self::default();
        excerpts.add(requests().filter(|r| holds(&r.files, &current)).collect(), current, false);
        excerpts.add(before.iter().collect(), old, true);
        excerpts
    }

    fn add(&mut self, requests: Vec<&Request>, mut wanted: HashSet<&str>, is_old: bool) {
        let secrets = Secrets::of(&requests);
        for file in requests.iter().flat_map(|request| &request.files) {
            if wanted.remove(file.name.as_str()) {
                let lines = secrets.mask(file).lines().map(visible).collect();
                self.0.insert((file.name.clone(), is_old), lines);
            }
        }
    }

    /// The finding's own place and the related ones, with those near each other together.
    pub(super) fn of(&self, finding: &Finding) -> Vec<Element<'static>> {
        let mut groups: Vec<Vec<Place>> = Vec::new();
        for place in places(finding) {
            match groups.iter_mut().find(|group| group[0].is_near(&place)) {
                Some(group) => group.push(place),
                None => groups.push(vec![place]),
            }
        }
        let elements = groups.iter().flat_map(|group| match self.snippet(group) {
            Some(snippet) => vec![snippet],
            None => group.iter().map(Place::without_source).collect(),
        });
        elements.collect()
    }

    fn snippet(&self, group: &[Place]) -> Option<Element<'static>> {
        let lead = group.first()?;
        let lines = self.0.get(&(lead.file.to_owned(), lead.side.is_some()))?;
        let numbers = || group.iter().map(|place| place.range.start.line as usize);
        let (first, last) = (numbers().min()?, numbers().max()?);
        let (mut source, mut starts) = (String::new(), Vec::new());
        for line in lines.get(first.checked_sub(1)?..last)? {
            if line.len() > LONGEST_LINE {
                return None;
            }
            starts.push(source.len());
            source.extend([line, "\n"]);
        }
        let annotations = group.iter().map(|place| {
            let index = place.range.start.line as usize - first;
            place.annotation(&lines[first - 1 + index], starts[index])
        });
        Some(
            Snippet::source(source)
                .line_start(first)
                .path(lead.path())
                .annotations(annotations)
                .into(),
        )
    }
}

impl Place<'_> {
    fn is_near(&self, other: &Place) -> bool {
        (self.file, self.side) == (other.file, other.side)
            && self.range.start.line.abs_diff(other.range.start.line) <= NEAR
    }

    fn path(&self) -> String {
        visible(&if self.side.is_some() {
            format!("(before) {}", self.file)
        } else {
            self.file.into()
        })
    }

    /// Underlines the first line only: that of a block is enough to recognise it.
    fn annotation(&self, line: &str, line_start: usize) -> annotate_snippets::Annotation<'static> {
        let Range { start, end, .. } = self.range;
        let offset = |column: u32| {
            let character = line.char_indices().nth(column.saturating_sub(1) as usize);
            line_start + character.map_or(line.len(), |(offset, _)| offset)
        };
        let from = offset(start.column);
        let to = if end.line == start.line { offset(end.column) } else { line_start + line.len() };
        let kind = self.label.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
        kind.span(from..to.max(from)).label(self.label.map(visible))
    }

    fn without_source(&self) -> Element<'static> {
        let start = self.range.start;
        Origin::path(self.path())
            .line(start.line as usize)
            .char_column(start.column as usize)
            .into()
    }
}

fn places(finding: &Finding) -> impl Iterator<Item = Place<'_>> {
    let own = Place { file: &finding.file, side: finding.side, range: finding.range, label: None };
    let related = finding.related.iter().map(|related| Place {
        file: &related.file,
        side: related.side,
        range: related.range,
        label: Some(&related.message),
    });
    std::iter::once(own).chain(related)
}
