use crate::{Read, file, holding, paste, show};

#[track_caller]
fn check(read: fn(&str) -> Read, expression: &str, expected: &str, problems: &[&str]) {
    let read = read(&(holding(expression) + "resource next 'A.B/c@1' = {\n  v: 0\n}\n"));
    assert_eq!(
        (read.shown(), read.problems()),
        (vec![expected.into(), "0".into()], problems.to_vec())
    );
}

#[test]
fn a_fault_spoils_only_its_own_object() {
    check(file, "[{ a: %, b: 1 }, { c: 2 }]", "[{b:1}~ {c:2}]", &["%"]);
    check(file, "{\n    a: 'x\n    b: 1\n  }", "{b:1}~", &["'"]);
    check(file, "{\n    a: 1.5\n    b = 1\n    c: \"x\"\n  }", "{c:'x'}~", &["1.5", "=", "\""]);
    check(file, "{\n    a:\n      b: 1\n    }\n    c: 2\n  }", "{c:2}~", &[":"]);
    check(file, "[1 2]", "[<>]", &["2"]);
}

#[test]
fn indentation_shows_the_bracket_that_is_missing_or_too_many() {
    check(file, "{\n    a: {\n      b: 1\n    c: 2\n  }", "{a:{b:1}! c:2}", &["{"]);
    check(file, "{\n    a: 1\n    }\n    c: 2\n  }", "{a:1 c:2}~", &["}"]);
}

#[test]
fn a_paste_may_leave_text_out() {
    check(paste, "{ a: {...}, b: [1, …], c: ..., d: <size> }", "{a:{}~ b:[1 <>] c:<> d:<>}", &[]);
    check(paste, "{\n    ... more here\n    a: {\n      // ...\n    }\n  }", "{a:{}~}~", &[]);
    check(file, "{\n    // ...\n  }", "{}", &[]);
    let cut = paste("resource r 'A.B/c@1' = {\n  v: {\n    a: 1\n    b:");
    assert_eq!((show(cut.value()), cut.problems()), ("{a:1}~".into(), vec![]));
}

#[test]
fn prose_and_fences_around_a_paste_are_passed_over() {
    let text = format!(
        "My module isn't working:\noutput says it's “wrong”\n```bicep\n{}```\nError: {{\"code\": \"X\"}}\nresource group 'g' exists",
        holding("subnet.id")
    );
    let read = paste(&text);
    assert_eq!((read.shown(), read.problems()), (vec!["<subnet>".into()], vec![]));
    assert!(read.readings[0].lacks_inputs && read.readings[0].incomplete);
}

#[test]
fn a_paste_may_be_quoted_in_markdown() {
    let read = paste(&holding("1").lines().map(|it| format!("> {it}\n")).collect::<String>());
    assert_eq!((read.shown(), read.problems()), (vec!["1".into()], vec![]));
}

#[test]
fn members_without_their_resource_are_a_partial_body() {
    let read = paste("  sku: {\n    name: 'S'\n  }\n  zones: []\n}");
    assert_eq!(show(&read.resources().next().unwrap().body), "{sku:{name:'S'} zones:[]}~");
}

#[test]
fn smart_quotes_and_no_break_spaces_are_read_through_and_repaired() {
    let read = file(&holding("[‘a’,\u{a0}'it’s']"));
    assert_eq!(read.shown(), ["['a' 'it’s']"]);
    let edits = read.readings[0].problems.iter().flat_map(|it| &it.repair.as_ref().unwrap().edits);
    assert_eq!(
        vmsslint_source::apply(&holding("[‘a’,\u{a0}'it’s']"), edits),
        Some(holding("['a', 'it’s']"))
    );
}

#[test]
fn directives_extensions_and_every_kind_of_type_parse() {
    let text = "#disable-next-line a b\nextension graph with { a: 1 } as g\nmetadata m = { a: 1 }\r\n\
        type t = { *: [int, 'a' | -1]?, b: resourceInput<'A.B/c@1'>.x[*]!, c: t.*[] }\n\
        var typed int[] = [] /* a\nb */\nassert ok = true\noutput o resource 'A.B/c@1' = g.config";
    assert_eq!(file(text).problems(), [""; 0]);
}
