//! Runs every example of a rule, and proves each fix that is offered for it.
//!
//! `RULE=name cargo test` runs the rules whose names contain `name`, and the family of that name.

mod bicep;
mod docs;
mod ledger;
mod rows;
mod vocabulary;

use std::collections::BTreeMap;

use vmsslint_api::{File, Finding, Fix, Level, Mode, Report, Request, Safety, Severity};

use self::rows::sound;
use crate::catalogue::in_bicep;
use crate::field::asked;
use crate::rule::{Base, Check, Example, Family, Rule};
use crate::{analyze, apply_fix, fix_all};

#[test]
fn examples_hold_and_fixes_work() {
    std::thread::scope(|scope| {
        for family in crate::rules::FAMILIES {
            scope.spawn(|| prove(family));
        }
    });
}

fn prove(family: &Family) {
    let only = std::env::var("RULE").unwrap_or_default();
    let (mut faults, mut paths) = (Vec::new(), BTreeMap::new());
    for rule in family.rules().filter(|rule| family.name == only || rule.name.contains(&only)) {
        for (index, row) in rule.check.rows().iter().enumerate() {
            faults.extend(sound(row).err().map(|it| format!("{}, row {index}: {it}", rule.name)));
        }
        if refusal_lacks_a_format(family, rule) {
            faults.push(format!("{}: it needs a failing example in each format", rule.name));
        }
        faults.extend(described(rule).err().map(|fault| format!("{}: {fault}", rule.name)));
        let examples = rule.all_examples();
        let in_bicep = examples
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((format!("{at} in Bicep"), in_bicep(it)?)));
        let written = examples.iter().cloned().enumerate().map(|(at, it)| (at.to_string(), it));
        for (index, example) in written.chain(in_bicep) {
            let mut request = Request::new(example.files);
            request.before = example.before;
            request.options.mode = Mode::Project;
            request.options.rules.insert(rule.name.into(), Level::On);
            let (outcome, unknown) = asked::unknown_in(|| {
                if example.fails { fails(rule, &request) } else { passes(rule, &request) }
            });
            unknown.into_iter().for_each(|path| _ = paths.entry(path).or_insert(rule.name));
            let shown = if only.is_empty() { "" } else { &request.files[0].text };
            faults.extend(
                outcome.err().map(|f| format!("{}, example {index}: {f}\n{shown}", rule.name)),
            );
        }
    }
    for (path, rule) in paths {
        faults.push(format!("no schema has `{path}`, which is asked for in an example of {rule}"));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

type Outcome = Result<(), String>;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(fault()) }
}

fn described(rule: &Rule) -> Outcome {
    let kebab = rule.name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    require(kebab, || "the name is not in kebab case".into())?;
    require(rule.summary.ends_with('.') && rule.explanation.ends_with('.'), || {
        "a text is no sentence".into()
    })?;
    let is_ours = matches!(rule.check, Check::Reader(_) | Check::Stack(_));
    require(is_ours || !rule.all_sources().is_empty(), || "it has no source".into())?;
    if let Some(source) = rule.all_sources().iter().find(|source| follows_a_branch(source)) {
        return Err(format!("{source} can change: link a release tag or a commit"));
    }
    let has = |fails| rule.all_examples().iter().any(|example| example.fails == fails);
    require(has(true) && has(false), || "it needs a failing and a passing example".into())
}

/// Errors in code whose cause only one format can state.
const IN_ONE_FORMAT: &[&str] = &[
    "balancer-rule-mismatch",
    "extension-settings-not-json",
    "provider-crashes-on-block",
    "unmanaged-disk-in-flexible",
];

/// Whether a function on what Azure refuses has no failing example in Terraform or in a template.
fn refusal_lacks_a_format(family: &Family, rule: &Rule) -> bool {
    let is_on_model = matches!(
        rule.check.code(),
        Check::ScaleSet(_) | Check::Extension(_) | Check::Resource(_) | Check::Stack(_)
    );
    let is_on_a_format = ["input", "schema", "template"].contains(&family.name)
        || IN_ONE_FORMAT.contains(&rule.name);
    let failing = rule.all_examples().into_iter().filter(|it| it.fails).map(|it| it.files);
    rule.severity == Severity::Error
        && is_on_model
        && !is_on_a_format
        && !in_both(&failing.collect::<Vec<_>>())
}

fn in_both(examples: &[Vec<File>]) -> bool {
    let has = |ending| examples.iter().any(|files| files[0].name.ends_with(ending));
    has(".tf") && has(".json")
}

/// Whether this links a file or folder on GitHub at anything but a commit or a tag like `v1.2.3`.
fn follows_a_branch(url: &str) -> bool {
    let parts: Vec<_> = url.split('/').collect();
    let revision = match parts[..] {
        [_, _, "github.com", _, _, "blob" | "tree" | "raw", revision, ..]
        | [_, _, "raw.githubusercontent.com", _, _, revision, ..] => revision,
        _ => return false,
    };
    let is_commit = revision.len() == 40 && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_tag = revision.trim_start_matches('v').split('.').all(|n| n.parse::<u32>().is_ok());
    !is_commit && !is_tag
}

#[test]
fn a_source_may_not_follow_a_branch() {
    let link = |revision| format!("https://github.com/owner/name/blob/{revision}/main/schema.go");
    assert!(follows_a_branch(&link("main")));
    assert!(follows_a_branch(&link("v2-dev")));
    assert!(follows_a_branch("https://raw.githubusercontent.com/owner/name/master/README.md"));
    assert!(!follows_a_branch(&link("v5.2.0")));
    assert!(!follows_a_branch(&link("56a1e6fc634fdc09a155a8c29a2d4ef4e6dd01a0")));
    assert!(!follows_a_branch("https://github.com/owner/name/issues/61"));
}

fn passes(rule: &Rule, request: &Request) -> Outcome {
    let report = analyze(request);
    require(report.refusal.is_none(), || format!("refused: {:?}", report.refusal))?;
    let wrong =
        report.findings.iter().find(|f| f.rule == rule.name || f.severity == Severity::Error);
    wrong.map_or(Ok(()), |found| Err(format!("should pass, but {}: {}", found.rule, found.message)))
}

fn fails(rule: &Rule, request: &Request) -> Outcome {
    crate::fix::UNWRITTEN.take();
    let report = analyze(request);
    let unwritten = crate::fix::UNWRITTEN.take();
    let own: Vec<_> = of(rule, &report).collect();
    require(!own.is_empty(), || format!("no finding; undecided: {:?}", needs(rule, &report)))?;
    // A change can turn a fault that was there before it into a more severe one.
    let old = analyze(&with_files(request, request.before.clone()));
    let is_other = |f: &&Finding| f.rule != rule.name && errors(&old).all(|it| it.rule != f.rule);
    if let Some(other) = errors(&report).find(is_other) {
        return Err(format!("one cause, but also {}: {}", other.rule, other.message));
    }
    if let Some((_, title)) = unwritten.iter().find(|(name, _)| *name == rule.name) {
        return Err(format!("the fix \"{title}\" could not be written"));
    }
    for finding in own {
        let is_explained = !finding.help.is_empty() || matches!(rule.check, Check::Reader(_));
        require(is_explained, || "the finding has no help".into())?;
        for fix in &finding.fixes {
            cures(rule, request, &report, fix)
                .map_err(|f| format!("fix \"{}\": {f}", fix.title))?;
        }
    }
    let once = with_files(request, fix_all(request, Safety::Review).files);
    require(fix_all(&once, Safety::Review).applied.is_empty(), || "fixing does not settle".into())
}

fn cures(rule: &Rule, request: &Request, before: &Report, fix: &Fix) -> Outcome {
    let files = apply_fix(&request.files, fix).ok_or("its edits do not apply")?;
    let after = analyze(&with_files(request, files.clone()));
    let fault = |fault: String| format!("{fault}\n{}", files[0].text);
    let is_new = |error: &&Finding| {
        let count = |report| errors(report).filter(|other| other.rule == error.rule).count();
        count(&after) > count(before)
    };
    if let Some(error) = errors(&after).find(is_new) {
        return Err(fault(format!("it brings {}: {}", error.rule, error.message)));
    }
    require(of(rule, &after).count() < of(rule, before).count(), || {
        fault("the finding stays".into())
    })?;
    let asks = usize::from(fix.safety == Safety::NeedsInput);
    require(needs(rule, &after).len() <= needs(rule, before).len() + asks, || {
        fault(format!("the rule becomes undecided: {:?}", needs(rule, &after)))
    })?;
    require(after.scale_sets.len() >= before.scale_sets.len(), || {
        fault("a scale set is lost".into())
    })?;
    require(!fix.edits.iter().any(|edit| edit.text.contains("vmsslint-")), || {
        "it only silences".into()
    })
}

fn with_files(request: &Request, files: Vec<File>) -> Request {
    let mut changed = request.clone();
    changed.files = files;
    changed
}

fn of<'r>(rule: &Rule, report: &'r Report) -> impl Iterator<Item = &'r Finding> + use<'r> {
    let name = rule.name;
    report.findings.iter().filter(move |finding| finding.rule == name)
}

fn errors(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings.iter().filter(|finding| finding.severity == Severity::Error)
}

fn needs<'r>(rule: &Rule, report: &'r Report) -> Vec<&'r str> {
    report
        .undecided
        .iter()
        .filter(|check| check.rule == rule.name)
        .map(|check| &*check.needs)
        .collect()
}

#[test]
fn a_misspelled_key_is_noted_in_each_format() {
    let request = Request::new(Example::passes(Base::Linux, "").info().files);
    let asked = crate::modelling::with_stacks(&request, |_, stacks, _| {
        let set = stacks[0].scale_sets().next().unwrap();
        let (_, unknown) = asked::unknown_in(|| {
            let (disk, body) = (set.vm.get("storageProfile.osDisk"), set.declaration());
            _ = [disk.get("caching"), disk.get("cashing"), disk.member("sku"), set.get("tags.own")];
            _ = [body.get("os_disk.caching"), body.get("os_disk.cashing")];
        });
        unknown
    });
    let disk = "properties.virtualMachineProfile.storageProfile.osDisk";
    let expected = ["os_disk.cashing".into(), format!("{disk}.cashing"), format!("{disk}.sku")];
    assert_eq!(asked, Ok(expected.into()));
}
