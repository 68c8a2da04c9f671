//! Asks each rule about each thing that it is for.

use crate::logic::Truth;
use crate::model::{Extension, Resource, ScaleSet, Stack, without_indices};
use crate::preview::Update;
use crate::rule::{Check, Finding, Findings, Rule};
use crate::settings::Settings;
use crate::sighting::{Inquiry, Sighting, Sightings};
use rustc_hash::FxHashSet;

/// What the rules find in some stacks as they are, each with its place among all.
pub(crate) fn sightings_in<'a>(
    stacks: impl IntoIterator<Item = (usize, &'a Stack<'a>)>,
    settings: &Settings<'_>,
) -> Vec<Sighting<'a>> {
    let mut seen = Sightings::new(settings);
    stacks.into_iter().for_each(|(at, stack)| check(at, stack, &mut seen));
    seen.all
}

pub(crate) fn check_update<'a>(
    stack: &'a Stack<'a>,
    update: &Update<'a>,
    seen: &mut Sightings<'a, '_>,
) {
    let start = seen.all.len();
    for rule in seen.settings.rules() {
        let Check::Update(check) = rule.check else { continue };
        let mut findings = Findings::default();
        check(update, &mut findings);
        seen.add(Inquiry { rule, stack, subject: Some(update.set.resource) }, findings);
    }
    seen.settle(start);
}

pub(crate) fn check<'a>(at: usize, stack: &'a Stack<'a>, seen: &mut Sightings<'a, '_>) {
    let (settings, start) = (seen.settings, seen.all.len());
    seen.stack = at;
    for rule in settings.rules().filter(|rule| rule.check.is_on_stack()) {
        let mut findings = Findings::default();
        ask_of_stack(rule, stack, &mut findings);
        seen.add(Inquiry { rule, stack, subject: None }, findings);
    }
    let mut declarations = FxHashSet::default();
    for resource in stack.resources() {
        // Each call of a module declares its resources anew.
        let call = resource.terraform.map(|_| without_indices(resource.address));
        if !declarations.insert((resource.header, call)) && !seen.admits_repeat(resource) {
            continue;
        }
        let set = ScaleSet::new(resource);
        let is_extension = resource.kind == Extension::KIND;
        let owner = if is_extension { resource.parent().and_then(ScaleSet::new) } else { None };
        if set.is_some_and(|set| !seen.admits_scale_set(set)) {
            continue;
        }
        for &rule in settings.rules_on_resources(set.is_some() || is_extension) {
            let mut findings = Findings::default();
            for row in rule.check.rows() {
                row.check(resource, set.as_ref().or(owner.as_ref()), &mut findings);
            }
            match (rule.check.code(), &set) {
                (Check::Extension(check), _) if is_extension => {
                    check(Extension::separate(resource), owner.as_ref(), &mut findings);
                }
                _ => ask_of_resource(rule, resource, set.as_ref(), &mut findings),
            }
            seen.add(Inquiry { rule, stack, subject: Some(resource) }, findings);
        }
    }
    seen.settle(start);
}

fn ask_of_stack<'a>(rule: &Rule, stack: &'a Stack<'a>, findings: &mut Findings<'a>) {
    match rule.check {
        Check::Stack(check) => check(stack, findings),
        Check::Reader(kind) => {
            for problem in stack.reading.problems.iter().filter(|problem| problem.kind == kind) {
                findings.when(Truth::PROBABLY | problem.is_certain, || Finding::from(problem));
            }
        }
        _ => {}
    }
}

fn ask_of_resource<'a>(
    rule: &Rule,
    resource: Resource<'a>,
    set: Option<&ScaleSet<'a>>,
    findings: &mut Findings<'a>,
) {
    match (rule.check.code(), set, resource.azurerm) {
        (Check::Resource(check), ..) => check(resource, findings),
        (Check::ScaleSet(check), Some(set), _) => check(set, findings),
        (Check::Provider(check), Some(set), Some(azurerm)) => check(set, azurerm, findings),
        (Check::Extension(check), Some(set), _) => {
            set.inline_extensions().for_each(|extension| check(extension, Some(set), findings));
        }
        _ => {}
    }
}
