//! Input past a limit ends with a message, all the way through the rules, on a small stack.

use vmsslint_core::{Position, Request, analyze, hover, secrets};

use crate::refusals::assert_refused;
use crate::support::*;

const LIMIT: &str = "evaluation-limit-reached";

/// Runs on a stack as small as WebAssembly's.
fn on_small_stack(work: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap());
}

/// The limit is reported, and the fault beside it is still found.
fn assert_cut_short(text: &str, rule: &str) {
    on_small_stack(|| {
        let request = file(text);
        let report = analyze(&request);
        let rules: Vec<_> = report.findings.iter().map(|finding| &*finding.rule).collect();
        let end = &text[text.len() - 200..];
        assert!(rules.contains(&rule) && rules.contains(&ZONE), "{rules:?} for {end}");
        secrets(&request);
        hover(&request, &request.files[0].name, Position::new(3, 16));
    });
}

/// A scale set whose tag is the last of some locals, each of them `link` of the one before, `@`.
fn locals(first: &str, link: &str, length: usize) -> String {
    let local = |at| format!("l{} = {}\n", at + 1, link.replace('@', &format!("local.l{at}")));
    let set = hcl(&format!("zone_balance = true\ntags = {{ a = local.l{length} }}"));
    format!("{set}locals {{\nl0 = {first}\n{}}}\n", String::from_iter((0..length).map(local)))
}

fn variables(first: &str, link: &str, length: usize) -> String {
    let link =
        |at| format!(r#""v{}": {},"#, at + 1, link.replace('@', &format!("variables('v{at}')")));
    let links = String::from_iter((0..length).map(link));
    let set = faulty(&format!(r#""tags": {{"a": "[variables('v{length}')]"}},"#));
    template("", &set)
        .replace("\"variables\": {}", &format!(r#""variables": {{{links} "v0": {first}}}"#))
}

#[test]
fn a_cycle() {
    assert_cut_short(&locals("local.l2", "@", 3), "expression-fails");
    assert_cut_short(&variables(r#""[variables('v2')]""#, r#""[@]""#, 3), "expression-fails");
}

#[test]
fn a_long_chain_of_references_or_operators() {
    assert_cut_short(&locals("1", "@", 2000), LIMIT);
    assert_cut_short(&variables("1", r#""[@]""#, 2000), LIMIT);
    assert_cut_short(&locals(&("1 + ".repeat(10_000) + "1"), "@", 1), LIMIT);
    let calls = format!(r#""[{}1{}]""#, "add(1, ".repeat(10_000), ")".repeat(10_000));
    assert_cut_short(&variables(&calls, "", 0), LIMIT);
}

#[test]
fn a_huge_count_range_or_copy() {
    assert_cut_short(&hcl("count = 1000000000\nzone_balance = true"), LIMIT);
    assert_cut_short(&locals("range(1000000000)", "@", 1), LIMIT);
    assert_cut_short(&variables(r#""[range(0, 1000000000)]""#, "", 0), LIMIT);
    let copied = faulty(r#""copy": {"name": "a", "count": 1000000000},"#);
    assert_cut_short(&template("", &copied), "expression-fails");
}

#[test]
fn loops_that_are_each_within_their_limit() {
    let large = |name| HCL.replace("\"web\" {", &format!("\"{name}\" {{\ncount = 510"));
    assert_cut_short(&(large("a") + &large("b") + &hcl("zone_balance = true")), LIMIT);
}

#[test]
fn a_value_that_doubles_at_each_step() {
    assert_cut_short(&locals("\"a\"", "\"${@}${@}\"", 60), LIMIT);
    assert_cut_short(&locals("1", "[@, @]", 60), LIMIT);
    assert_cut_short(&variables("\"a\"", r#""[concat(@, @)]""#, 60), LIMIT);
    assert_cut_short(&variables("1", r#"["[@]", "[@]"]"#, 60), LIMIT);
}

#[test]
fn nesting_is_read_up_to_its_limit_and_refused_past_it() {
    let nested = |depth| format!("{}1{}", "[".repeat(depth), "]".repeat(depth));
    on_small_stack(|| {
        for text in [locals(&nested(60), "@", 1), variables(&nested(500), "", 0)] {
            assert!(verdicts(&file(&text)).contains(&"error zone-balance-without-zones".into()));
        }
        for depth in [600, 100_000] {
            assert_refused(&file(&locals(&nested(depth), "@", 1)), "64");
            assert_refused(&file(&variables(&nested(depth), "", 0)), "512");
        }
    });
}

#[test]
fn input_past_the_size_limit_is_refused() {
    assert_refused(&file(&" ".repeat(Request::LIMIT + 1)), "32 MiB");
    assert_refused(&file(&format!("locals {{\na = [{}]\n}}", "1,".repeat(500_000))), "1 million");
}
