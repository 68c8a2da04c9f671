//! Accounts for what the user gave and nothing took: files of values, values, and ignore comments.

use rustc_hash::FxHashSet;
use vmsslint_api::{Format, Options, Unchecked, UncheckedKind as Kind};
use vmsslint_source::{ProblemKind, is_same_name};

use super::Locator;
use crate::directive::IGNORE;
use crate::field::quoted;
use crate::formats;
use crate::input::Input;
use crate::model::{Reading, Resource, Stack};
use crate::rule::Check;
use crate::sighting::Sightings;
use crate::suggest::did_you_mean;

pub(super) fn add<'a>(
    found: &mut Vec<Unchecked>,
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) {
    let mut problems = input.now.readings.iter().flat_map(|it| &it.problems);
    // What did not parse may take any of them.
    if problems.any(|it| it.kind == ProblemKind::Syntax) {
        return;
    }
    found.extend(variables(&input.now.readings, seen.settings.options));
    // So may the environments that were not chosen.
    if seen.settings.options.value_files.is_empty() {
        found.extend(files(input, seen.settings.options));
        found.extend(ignores(input, stacks, seen));
    }
}

fn variables(readings: &[Reading], options: &Options) -> Vec<Unchecked> {
    let takes = |reading: &Reading, name: &str| match reading.wiring().map(|it| &it.graph) {
        // A paste may use a variable that it does not declare.
        Some(graph) if reading.is_terraform() => {
            graph.inputs.contains_key(name) || graph.dangling.contains(&format!("var.{name}"))
        }
        Some(graph) => graph.inputs.keys().any(|it| is_same_name(it, name)),
        None => !reading.is_plan && !reading.is_embedded,
    };
    let entry = |name: &String| {
        let known =
            readings.iter().filter_map(Reading::wiring).flat_map(|it| it.graph.inputs.keys());
        let suggestion = did_you_mean(name, known.map(|it| &**it));
        let reason = format!(
            "The value for {} was not used: there is no such variable or parameter.",
            quoted(name)
        );
        let remedy = format!("Correct the name, or leave it out.{suggestion}");
        Unchecked::new(Kind::UnusedVariable, reason, remedy)
    };
    let names = options.variables.keys();
    names.filter(|name| !readings.iter().any(|it| takes(it, name))).map(entry).collect()
}

fn files(input: &Input, options: &Options) -> Vec<Unchecked> {
    let wirings = input.now.readings.iter().filter_map(Reading::wiring);
    let used: FxHashSet<_> =
        wirings.flat_map(|it| it.value_files.iter().chain(&it.data_files)).collect();
    let left = input.now.formats.iter().filter(|(id, _)| !used.contains(id));
    let entry = |&(id, format): &(_, Format)| {
        let file = input.sources.file(id);
        let owner = formats::of(format)?.gives_values_to(&file.name, &file.text)?;
        let (cause, remedy) = match options.environments[..] {
            [] => (
                format!("it fits no {owner} in the input"),
                format!("Add the {owner} that it is for, or correct the names in it."),
            ),
            _ => (
                "no environment has it".into(),
                "Add it to the `files` of one, or correct the names in it.".into(),
            ),
        };
        let reason = format!("{} was not used: {cause}.", quoted(&file.name));
        Some(Unchecked::new(Kind::UnusedFile, reason, remedy).of_file(&file.name))
    };
    left.filter_map(entry).collect()
}

fn ignores<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) -> Vec<Unchecked> {
    let mut written = Vec::new();
    for stack in stacks {
        let in_metadata = stack.resources().flat_map(Resource::ignored_in_metadata);
        written.extend(in_metadata.filter_map(|(name, at)| Some((name, at.origin()?.span))));
        written.extend(stack.directives.names.iter().copied());
    }
    let used: FxHashSet<_> = stacks.iter().flat_map(|it| it.directives.used()).collect();
    // A rule that is off or undecided, or that waits for a change, may yet have a finding there.
    let has_decided = |name: &str| {
        seen.settings.rules().any(|it| it.name == name && !matches!(it.check, Check::Update(_)))
            && !seen.undecided.iter().any(|(rule, _)| *rule == name)
    };
    let mut known = FxHashSet::default();
    written.retain(|&(name, span)| {
        known.insert((name, span)) && !used.contains(&(name.to_owned(), span)) && has_decided(name)
    });
    let entry = |(name, span)| {
        let reason = format!("`{IGNORE}` silences no finding of `{name}` here.");
        let remedy = "Remove it, or move it to the line above the finding.";
        Locator::new(input).unchecked(span, Unchecked::new(Kind::UnusedIgnore, reason, remedy))
    };
    written.into_iter().map(entry).collect()
}
