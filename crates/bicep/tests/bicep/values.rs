use crate::{file, holding, project, show};

#[track_caller]
fn check(declarations: &str, cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        let read = file(&format!("{declarations}\n{}", holding(expression)));
        assert_eq!(
            (show(read.value()), read.problems()),
            (expected.to_string(), vec![]),
            "{expression}"
        );
    }
}

#[test]
fn operators_have_the_precedence_of_bicep() {
    check(
        "var n = null",
        &[
            ("1 + 2 * 3 - -4 % 3", "8"),
            ("7 / 2 >= 3 && !(1 == 2) || false", "true"),
            ("n ?? false ? 'a' : 'b'", "'b'"),
            ("true\n    ? false ? 1 : 2\n    : 3", "2"),
            ("'Ab' =~ 'aB' && 'a' !~ 'b' && 'A' != 'a'", "true"),
            ("-(1 + 1)", "-2"),
        ],
    );
}

#[test]
fn strings_are_unescaped_and_interpolated() {
    check(
        "var n = 2\nparam p string",
        &[
            (r"'a\'\\\${b}\u{41}\u{D83D}\u{DE00}'", r"'a'\${b}A😀'"),
            ("'${n}-${'x${true}'}-$n'", "'2-xTrue-$n'"),
            ("'a-${p}'", "a-<p>"),
            ("'''\n${n} \\n\n''''", "'${n} \\n\n''"),
            ("$$'''${n} $${n} $$${n}'''", "'${n} 2 $2'"),
            ("'[concat(1)]'", "'[concat(1)]'"),
        ],
    );
}

#[test]
fn selections_may_be_safe_or_from_the_end() {
    check(
        "var o = { a: { b: [1, 2, 3] }, 'c-d': null }",
        &[
            ("o.a['b'][^1]", "3"),
            ("o.?x.y.z ?? 'none'", "'none'"),
            ("o.a.b[?5]", "null"),
            ("o.a.b[?^4]", "null"),
            ("o!.a!.b[0]", "1"),
        ],
    );
}

#[test]
fn spreads_loops_and_lambdas_build_collections() {
    check(
        "var l = [1, 2]\nvar o = { a: 1, b: 2 }\nparam p object\nparam q array",
        &[
            ("[0, ...l, ...null]", "[0 1 2]"),
            ("{ ...o, b: 3, '${l[0]}': 4 }", "{a:1 b:3 1:4}"),
            ("{ a: 1, ...p, b: 2 }", "{b:2}~"),
            ("[for (x, i) in l: x * 10 + i]", "[10 21]"),
            ("length([for x in q: x])", "<q>"),
            ("reduce(map(l, l => l + 1), 0, (sum, x) => sum + x)", "5"),
            ("sys.toObject(filter(l, (x) => x > 1), x => 'k${x}')", "{k2:2}"),
        ],
    );
}

#[test]
fn functions_and_variables_are_imported() {
    let library =
        "@export()\nvar size = 'S${n}'\nvar n = 1\n@export()\nfunc twice(x int) int => x * 2 + n";
    let template = r#"{"$schema": "deploymentTemplate.json", "variables": {"a-b": "[add(1, 2)]"}}"#;
    let main = "import { size as s, twice } from 'lib/a.bicep'\nimport * as all from './lib/a.bicep'\n\
        import { 'a-b' as ab } from 'b.json'\nfunc own(n int) int => twice(n)\n";
    let main = main.to_owned() + &holding("[s, own(2), all.size, all.twice(3), ab]");
    let read = project(&[("main.bicep", &main), ("lib/a.bicep", library), ("b.json", template)]);
    assert_eq!(read.shown(), ["['S1' 5 'S1' 7 3]"]);
}

#[test]
fn files_are_loaded_beside_the_file_that_names_them() {
    let loads = "[loadTextContent('a.txt'), loadFileAsBase64('a.txt'), loadJsonContent('../b.json', '$.a[1]'), \
        loadYamlContent('c.yml').d, loadTextContent('gone')]";
    let files = [("x/a.txt", "hi"), ("b.json", r#"{"a": [1, 2]}"#), ("x/c.yml", "d: true")];
    let read = project(&[&[("x/main.bicep", &*holding(loads))], &files[..]].concat());
    assert_eq!(read.shown(), ["['hi' 'aGk=' 2 true <the file gone>]"]);
}

#[test]
fn a_value_remembers_each_place_that_it_came_through() {
    let read =
        file(&format!("param p string = 'x'\nvar o = {{ k: p }}\n{}", holding("true ? o.k : 'y'")));
    assert_eq!(read.trail(read.value()), ["true ? o.k : 'y'", "o.k", "p", "'x'"]);
    assert!(read.value().marks.defaulted);
}

#[test]
fn the_probe_gives_the_smallest_expression_even_if_nothing_uses_it() {
    let text = "var o = { k: 1 }\nvar unused = o.k + 1\n";
    let id = vmsslint_source::Sources::default().add("", "");
    for (at, expected) in [("k +", "1"), ("+ 1", "2"), ("unused", "2")] {
        let at = text.find(at).unwrap();
        let probe = Some(vmsslint_source::Span::new(id, at..at));
        let read = crate::read_with(
            &[("a.bicep", text)],
            vmsslint_source::Options { probe, ..crate::OPTIONS },
        );
        assert_eq!(show(&read.readings[0].probed.as_ref().unwrap().1), expected);
    }
}

#[test]
fn undeclared_names_and_cycles_are_reported() {
    assert_eq!(file(&holding("[for x in [1]: x + y]")).problems(), ["y"]);
    assert_eq!(file(&format!("var a = b\nvar b = a\n{}", holding("a"))).problems(), ["a"]);
}

#[test]
fn a_tab_or_a_comment_may_stand_before_the_arrow_of_a_lambda() {
    let read = file(&holding("map(map([1], x\t=> x /* a */ + 1), x /* b */ => x * 3)"));
    assert_eq!((read.shown(), read.problems()), (vec!["[6]".to_owned()], vec![]));
}
