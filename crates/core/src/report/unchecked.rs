//! Accounts for what could change the verdict and was not read.

use rustc_hash::FxHashSet;
use vmsslint_api::{Format, Mode, Unchecked, UncheckedKind as Kind};
use vmsslint_source::{Cause, Data, Extent, Problem, ProblemKind, Value};

use super::{Locator, unused};
use crate::field::quoted;
use crate::input::Input;
use crate::model::{ScaleSet, Stack};
use crate::rule::Check;
use crate::sighting::{Sighting, Sightings};
use crate::{FRONTENDS, Role};

const PAST_A_LIMIT: &str = "Check fewer environments or instances at a time, or check a plan.";

pub(super) fn all<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) -> Vec<Unchecked> {
    let mut found = missing(input, stacks, seen);
    found.extend(limits(input, stacks, seen));
    found.extend(missing_before(input));
    found.extend(binary_files(input));
    unused::add(&mut found, input, stacks, seen);
    found.sort();
    found.dedup();
    found
}

/// The modules, templates and files that the input names and lacks.
fn missing(input: &Input, stacks: &[Stack<'_>], seen: &Sightings<'_, '_>) -> Vec<Unchecked> {
    let mut rules = seen.settings.rules();
    let Some(rule) = rules.find(|it| matches!(it.check, Check::Reader(ProblemKind::NotChecked)))
    else {
        return Vec::new();
    };
    // A paste seldom comes with its scripts.
    let needs_scripts = seen.settings.options.mode == Mode::Project || input.before.is_some();
    let mut found = Vec::new();
    for stack in stacks {
        for problem in &stack.reading.problems {
            let kind = match problem.kind {
                ProblemKind::NotChecked => Kind::Module,
                ProblemKind::MissingFile if needs_scripts || problem.is_certain => Kind::File,
                _ => continue,
            };
            if !stack.directives.silence(&input.sources, rule.name, problem.span) {
                found.push(of_problem(input, kind, problem));
            }
        }
    }
    found
}

/// What only the state before lacks, so that the two cannot be compared in full.
fn missing_before(input: &Input) -> Vec<Unchecked> {
    let now = input.now.readings.iter().flat_map(|it| &it.problems);
    let mut said: FxHashSet<_> = now.map(|problem| &problem.message).collect();
    let before = input.before.iter().flat_map(|side| &side.readings).flat_map(|it| &it.problems);
    let entry = |problem: &Problem| {
        let kind = match problem.kind {
            ProblemKind::NotChecked => Kind::Module,
            ProblemKind::MissingFile => Kind::File,
            ProblemKind::Budget => Kind::Value,
            ProblemKind::Syntax if problem.repair.is_none() => Kind::Value,
            _ => return None,
        };
        let mut entry = of_problem(input, kind, problem);
        entry.reason.insert_str(0, "Before the change: ");
        Some(entry)
    };
    before.filter(|problem| said.insert(&problem.message)).filter_map(entry).collect()
}

fn of_problem(input: &Input, kind: Kind, problem: &Problem) -> Unchecked {
    let remedy = problem.help.as_deref().unwrap_or("Correct it to have it checked.");
    Locator::new(input)
        .unchecked(problem.span, Unchecked::new(kind, sentence(&problem.message), remedy))
}

fn sentence(text: &str) -> String {
    [text.trim_end_matches('.'), "."].concat()
}

fn limits<'a>(
    input: &'a Input,
    stacks: &'a [Stack<'a>],
    seen: &Sightings<'a, '_>,
) -> Vec<Unchecked> {
    let is_limit =
        |it: &&Sighting<'_>| matches!(it.inquiry.rule.check, Check::Reader(ProblemKind::Budget));
    let reached: Vec<_> = seen.all.iter().filter(is_limit).collect();
    if reached.is_empty() {
        return Vec::new();
    }
    let skips_instances = stacks.iter().flat_map(Stack::scale_sets).count() > seen.scale_sets.len();
    let has_any = input.sources.ids().any(|id| {
        let text = input.sources.file(id).text.to_ascii_lowercase();
        text.contains("machine_scale_set") || text.contains("machinescalesets")
    });
    let hides_a_scale_set = |limits: &[&Sighting<'a>]| {
        let stack = limits[0].inquiry.stack;
        let is_cut = |set: ScaleSet<'a>| {
            let block = set.declaration().origin().map_or(set.header, |it| it.span);
            limits.iter().any(|it| block.contains(it.span))
                || set.declaration().value().is_none_or(has_gap)
        };
        skips_instances || (stack.reading.incomplete && has_any) || stack.scale_sets().any(is_cut)
    };
    let mut found = Vec::new();
    for limits in reached.chunk_by(|a, b| a.stack == b.stack) {
        let kind = if hides_a_scale_set(limits) { Kind::Limit } else { Kind::Value };
        for it in limits {
            let entry = Unchecked::new(kind, sentence(&it.finding.message), PAST_A_LIMIT);
            found.push(Locator::new(input).unchecked(it.span, entry));
        }
    }
    found
}

/// Whether a part of a value was left unread or unevaluated.
fn has_gap(value: &Value) -> bool {
    match &value.data {
        Data::Unknown(unknown) => matches!(unknown.cause, Cause::Unevaluated | Cause::Unread),
        Data::List(list) => list.items.iter().any(has_gap),
        Data::Object(object) => {
            object.extent == Extent::Partial || object.members.iter().any(|(_, it)| has_gap(it))
        }
        _ => false,
    }
}

/// The files that Terraform would stop at.
fn binary_files(input: &Input) -> impl Iterator<Item = Unchecked> {
    let others = input.now.formats.iter().filter(|(_, format)| *format == Format::Other);
    let files = others.map(|&(id, _)| input.sources.file(id)).filter(|file| {
        let role = FRONTENDS.role_of_name(&file.name);
        matches!(role, Some(Role::Configuration | Role::Variables)) && file.text.contains('\0')
    });
    files.map(|file| {
        let cause = "it is binary, or UTF-16 without a byte order mark";
        let reason = format!("Cannot read {}: {cause}.", quoted(&file.name));
        Unchecked::new(Kind::File, reason, "Save it as UTF-8.").of_file(&file.name)
    })
}
