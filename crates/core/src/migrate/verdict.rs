//! Judges a rewrite by checking its result, and by previewing the change to it.

use vmsslint_api::{Effect, File, Finding, Level, Request, Severity, Update};
use vmsslint_source::paths;

use crate::analyze;
use crate::locate::Locator;
use crate::model::without_indices;
use crate::modelling::with_stacks;
use crate::preview::{pair_stacks, updates};
use crate::report::listed_update;
use crate::rewrite::instance::{has_several_roots, listed, name};
use crate::rewrite::{Outcome, state};

/// A rewrite that has been applied to the files of some root modules.
pub(super) struct Trial<'t> {
    pub(super) requests: &'t [Request],
    /// All their files, after the rewrite.
    pub(super) files: &'t [File],
    /// The file that holds the block, and the block's addresses within its module.
    pub(super) file: &'t str,
    pub(super) from: &'t str,
    pub(super) to: &'t str,
    /// Whether the user has to hand the live scale set over with commands.
    pub(super) is_by_hand: bool,
    /// Whether some root module reaches the block through a `module` block.
    pub(super) has_callers: bool,
}

/// What the preview says of one scale set in one environment.
struct Previewed {
    name: String,
    update: Update,
}

impl Trial<'_> {
    /// The sentences on what becomes of the live scale sets, or why the result is wrong.
    pub(super) fn verdict(&self) -> Outcome<Vec<String>> {
        let (mut previewed, mut warnings) = (Vec::new(), Vec::new());
        for request in self.requests {
            let mut change = self.change(request);
            warnings.extend(self.new_warnings(&change)?);
            if self.is_by_hand {
                change.files.push(state::handed_over(self.file, self.from, self.to));
            }
            previewed.extend(self.preview(&change)?);
        }
        if let Some(it) = previewed.iter().find(|it| it.effect() == (Effect::Refused, true)) {
            return Err(format!(
                "The result cannot be applied to {}: {}",
                it.name, it.update.summary
            ));
        }
        Ok([self.sentences(&previewed), warnings].concat())
    }

    /// The request that `check --before` would make. A rule that is switched off still counts.
    fn change(&self, request: &Request) -> Request {
        let mut change = request.clone();
        change.before = request.files.clone();
        for file in &mut change.files {
            if let Some(edited) = self.files.iter().find(|edited| edited.name == file.name) {
                file.text.clone_from(&edited.text);
            }
        }
        change.options.new_only = false;
        // This advice would draft a rewrite of every other scale set.
        change.options.rules = [("legacy-resource-frozen".into(), Level::Off)].into();
        change
    }

    /// Refuses a result that has an error which the same environment did not have before.
    fn new_warnings(&self, change: &Request) -> Outcome<Vec<String>> {
        let faults = |files: &[File]| {
            let mut request = Request::new(files.to_vec());
            request.options = change.options.clone();
            let mut findings = analyze(&request).findings;
            findings.retain(|finding| finding.severity <= Severity::Warning);
            findings
        };
        let after = faults(&change.files);
        let before = if after.is_empty() { Vec::new() } else { faults(&change.before) };
        let mut warnings = Vec::new();
        for finding in &after {
            let Some(place) = self.newly_at(finding, &before) else { continue };
            if finding.severity == Severity::Error {
                return Err(format!("The result would be wrong{place}: {}", finding.message));
            }
            warnings.push(format!("The result gets a warning{place}: {}", finding.message));
        }
        Ok(warnings)
    }

    /// Where a finding holds and did not before, as a part of a sentence.
    fn newly_at(&self, finding: &Finding, before: &[Finding]) -> Option<String> {
        let block = |it: &Finding| {
            it.resource.as_deref().map(|it| without_indices(it).replace(self.from, self.to))
        };
        let is_same = |old: &&Finding| {
            old.rule == finding.rule
                && old.severity <= finding.severity
                && block(old) == block(finding)
        };
        let old: Vec<_> = before.iter().filter(is_same).collect();
        let is_new = |name: &&String| !old.iter().any(|old| old.environments.contains(name));
        let new: Vec<_> =
            finding.environments.iter().filter(is_new).map(|name| format!("`{name}`")).collect();
        let values = match &new[..] {
            [] if !old.is_empty() => return None,
            [] => String::new(),
            new => format!(" with {}", listed(new)),
        };
        let subject = finding.resource.as_ref().map(|address| format!(" for `{address}`"));
        let source = finding.related.iter().map(|it| &it.file).find(|file| **file != finding.file);
        let source = source.filter(|_| new.is_empty()).map(|file| format!(" with `{file}`"));
        Some(subject.unwrap_or_default() + &values + &source.unwrap_or_default())
    }

    /// The updates of the block's scale sets, and of any other that the rewrite changes.
    fn preview(&self, change: &Request) -> Outcome<Vec<Previewed>> {
        with_stacks(change, |input, now, before| {
            let has_roots = self.requests.len() > 1 || has_several_roots(&input.now.readings);
            let (mut previewed, folder) = (Vec::new(), paths::split(self.file).0);
            for (stack, old) in now.iter().zip(pair_stacks(before.unwrap_or_default(), now)) {
                // A library that has callers is deployed through them.
                if self.has_callers
                    && stack.terraform().is_some_and(|it| it.is_library && it.root == folder)
                {
                    continue;
                }
                for update in updates(old, stack) {
                    let is_own = input.sources.file(update.set.header.file).name == self.file
                        && without_indices(update.set.address).ends_with(self.to);
                    if is_own || update.changes.iter().any(|change| change.certain) {
                        previewed.push(Previewed {
                            name: name(update.set.address, stack.reading, has_roots),
                            update: listed_update(Locator::new(input), stack, &update),
                        });
                    }
                }
            }
            previewed
        })
    }

    fn sentences(&self, previewed: &[Previewed]) -> Vec<String> {
        let mut groups: Vec<(&Previewed, Vec<&String>)> = Vec::new();
        for it in previewed {
            match groups.iter_mut().find(|(first, _)| first.update.summary == it.update.summary) {
                Some((_, names)) => names.push(&it.name),
                None => groups.push((it, vec![&it.name])),
            }
        }
        groups.sort_by_key(|(first, _)| (first.effect().0, !first.effect().1));
        let mut sentences = Vec::new();
        if self.is_by_hand {
            sentences.push(
                "Terraform replaces the live scale set, with all its instances, unless you hand \
                 it over yourself."
                    .to_owned(),
            );
        }
        let lead = if self.is_by_hand { "After a handover: " } else { "" };
        let fate = |it: &Previewed| format!("{} {}", it.fate(self.is_by_hand), it.update.summary);
        match &groups[..] {
            [] => sentences.push("It is switched off in every environment.".into()),
            [(only, _)] if only.effect().0 > Effect::Restarts => {
                sentences.push(format!("{lead}{}", fate(only)))
            }
            groups => sentences.extend(groups.iter().map(|(first, names)| {
                format!("{lead}{}: {}", listed(names.iter().copied()), fate(first))
            })),
        }
        sentences
    }
}

impl Previewed {
    /// The most severe effect, and whether it is certain.
    fn effect(&self) -> (Effect, bool) {
        self.update.changes.first().map_or((Effect::InPlace, true), |it| (it.effect, it.certain))
    }

    fn fate(&self, is_by_hand: bool) -> &'static str {
        match self.effect() {
            (Effect::Destroys | Effect::Replaces, true) => "The live scale set does not survive.",
            (Effect::Refused | Effect::Destroys | Effect::Replaces | Effect::Creates, _) => {
                "The live scale set may not survive."
            }
            (Effect::DeletesInstances | Effect::Reimages | Effect::Restarts, _) => {
                "The live scale set is kept, but its instances are at risk."
            }
            _ if is_by_hand => "The live scale set is kept.",
            _ => "The live scale set survives.",
        }
    }
}
