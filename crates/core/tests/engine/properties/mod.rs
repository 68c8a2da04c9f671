//! What holds for every input, tried on variations of the rules' examples.

mod bystanders;
mod comments;
mod fixes;
mod formats;
mod layout;
mod prefixes;
mod unknowns;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;

use fastrand::Rng;
use vmsslint_core::{Level, Mode, Report, Request, Side, rules};

use crate::support::bytes_of;

struct Case {
    rule: String,
    fails: bool,
    request: Request,
}

/// Names what went wrong.
type Outcome = Result<(), String>;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for rule in rules() {
        for example in rule.examples {
            let mut request = Request::new(example.files);
            request.before = example.before;
            request.options.mode = Mode::Project;
            request.options.rules.insert(rule.name.clone(), Level::On);
            cases.push(Case { rule: rule.name.clone(), fails: example.fails, request });
        }
    }
    cases
});

fn seed() -> u64 {
    std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap())
}

/// Tries a property on every example. `SEED` gives other variations.
/// An example's random numbers depend on its own text alone, so a new rule disturbs no other.
fn for_each_case(mut property: impl FnMut(&Case, &mut Rng) -> Outcome) {
    let mut faults = Vec::new();
    for case in CASES.iter() {
        let mix = |sum: u64, byte| sum.wrapping_mul(31).wrapping_add(u64::from(byte));
        let own_seed = case.request.files[0].text.bytes().fold(seed(), mix);
        let mut random = Rng::with_seed(own_seed);
        let outcome = catch_unwind(AssertUnwindSafe(|| property(case, &mut random)));
        if let Err(fault) = outcome.unwrap_or_else(|_| Err("a panic".into())) {
            faults.push(format!("==> {}: {fault}", case.rule));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

fn require(holds: bool, request: &Request, fault: impl FnOnce() -> String) -> Outcome {
    if holds {
        return Ok(());
    }
    let files = request.files.iter().map(|file| format!("\n--- {}\n{}", file.name, file.text));
    Err(fault() + &files.collect::<String>())
}

/// Every range in a report lies inside its file.
fn ranges_fit(request: &Request, report: &Report) -> Outcome {
    let mut places: Vec<_> =
        report.scale_sets.iter().map(|it| (&it.file, it.range, None)).collect();
    let changes = report.updates.iter().flatten().flat_map(|update| &update.changes);
    places.extend(changes.map(|it| (&it.file, it.range, it.side)));
    for finding in &report.findings {
        places.push((&finding.file, finding.range, finding.side));
        places.extend(finding.related.iter().map(|it| (&it.file, it.range, it.side)));
        let records = finding.question.iter().flat_map(|question| &question.records);
        let edits = finding.fixes.iter().chain(records).flat_map(|fix| &fix.edits);
        places.extend(edits.map(|it| (&it.file, it.range, None)));
    }
    places.into_iter().try_for_each(|(name, range, side)| {
        let files = if side == Some(Side::Before) { &request.before } else { &request.files };
        let fits = files.iter().any(|it| it.name == *name && bytes_of(&it.text, range).is_some());
        require(fits, request, || format!("{range:?} is not in {name}"))
    })
}
