use vmsslint_source::{Encoding, Marks, Options, ProblemKind, Sources, Span, Value, json};

use crate::{OPTIONS, Reading, sketch, with_x};

const SECTIONS: &str = r#"
  "parameters": {
    "open": {"type": "string"},
    "secret": {"type": "secureString"},
    "size": {"type": "string", "defaultValue": "D2"}
  },
  "variables": {
    "o": {"a": 1, "in": {"p": "[parameters('size')]", "q": 2}},
    "copy": [{"name": "loop", "count": 2, "input": "[copyIndex('loop', 5)]"}]
  },
  "functions": [{"namespace": "my", "members": {"twice": {
    "parameters": [{"name": "size", "type": "int"}],
    "output": {"type": "int", "value": "[mul(parameters('size'), 2)]"}
  }}}],"#;

fn reading(expression: &str) -> Reading {
    Reading::file(&with_x(SECTIONS, &json::quoted(&format!("[{expression}]"))))
}

fn value(expression: &str) -> Value {
    reading(expression).x().clone()
}

/// Each row is an expression, `=>`, and a sketch of its value. A line indented more continues one.
#[track_caller]
fn check(table: &str) {
    let table = table.replace("\n            ", " ");
    for (expression, expected) in table.trim().lines().map(|line| line.split_once(" => ").unwrap())
    {
        let reading = reading(expression);
        assert_eq!(sketch(reading.x()), expected, "{expression}");
        assert_eq!(reading.problems(), [], "{expression}");
    }
}

#[test]
fn text_functions() {
    check(
        "CONCAT( 'it''s ', 1, true() ) => it's 1True
        format('{{{0}}}-{1:D3}-{1}', 'a', 7) => {a}-007-7
        split('a,b;;c', createArray(',', ';;')) => [a b c]
        join(createArray('a', 'b'), '-') => a-b
        concat(substring('abcd', 1, 2), take('xyz', 9), skip('xyz', 2), first('pq'), last('pq'))
            => bcxyzzpq
        concat(padLeft(7, 3, '0'), toUpper('a'), trim(' b '), replace('a.b.', '.', '-'))
            => 007Aba-b-
        createArray(indexOf('abAB', 'B'), lastIndexOf('abAB', 'a'), length('é😀')) => [1 2 3]
        createArray(contains('ab', 'A'), startsWith('ab', 'A'), endsWith('ab', 'a'))
            => [false true false]
        string(createObject('a', createArray(1))) => {\"a\":[1]}
        base64ToJson(base64('{''a'': null}')) => {a:null}
        uriComponentToString(uriComponent('a b/é')) => a b/é
        uri('https://h/a/b.json?s', 'c/d') => https://h/a/c/d
        dataUriToString(dataUri('x')) => x",
    );
}

#[test]
fn number_logic_and_network_functions() {
    check(
        "createArray(add(1, -2), sub(1, 2), mul(2, 3), div(-7, 2), mod(7, 2), int('4'))
            => [-1 -1 6 -3 1 4]
        createArray(min(3, 2), max(range(1, 3)), float('1.5')) => [2 3 1.5]
        createArray(equals('a', 'A'), less(1, 2), greater('A', 'a'), bool('TRUE'))
            => [false true true true]
        if(not(or(false(), bool(0))), 1, div(1, 0)) => 1
        createArray(cidrSubnet('10.144.0.0/20', 24, 3), cidrHost('10.144.3.0/24', 0))
            => [10.144.3.0/24 10.144.3.1]
        createArray(cidrSubnet('0.0.0.0/0', 32, 4294967295), cidrHost('10.0.0.9/31', 1))
            => [255.255.255.255/32 10.0.0.9]
        parseCidr('10.144.0.0/20').lastUsable => 10.144.15.254",
    );
}

#[test]
fn collection_functions_and_lambdas() {
    check(
        "union(variables('o'), createObject('IN', createObject('q', 3))) => {a:1 in:{p:D2 q:3}}
        shallowMerge(createArray(variables('o'), createObject('in', createObject()))) => {a:1 in:{}}
        union(range(1, 2), range(2, 2)) => [1 2 3]
        intersection(range(1, 3), range(2, 9)) => [2 3]
        intersection(variables('o'), createObject('a', 1)) => {a:1}
        flatten(createArray(take(range(0, 3), 1), skip(range(0, 3), 2), array(9))) => [0 2 9]
        items(createObject('b', 1, 'a', 2))[0] => {key:a value:2}
        coalesce(tryGet(variables('o'), 'no', 'such'), tryGet(variables('O'), 'in', 'Q')) => 2
        createArray(empty(json('null')), contains(variables('o'), 'A'), indexOf(range(4, 2), 5))
            => [true true 1]
        createArray(last(variables('loop')), my.twice(4)) => [6 8]
        map(range(5, 2), lambda('v', 'i', add(lambdaVariables('v'), lambdaVariables('i')))) => [5 7]
        filter(range(0, 4), lambda('v', greater(lambdaVariables('v'), 1))) => [2 3]
        reduce(range(1, 3), 10, lambda('a', 'b', add(lambdaVariables('a'),
            lambdaVariables('b')))) => 16
        sort(createArray(2, 3, 1), lambda('a', 'b', less(lambdaVariables('a'),
            lambdaVariables('b')))) => [1 2 3]
        toObject(range(0, 2), lambda('v', string(lambdaVariables('v'))), lambda('v', 'x'))
            => {0:x 1:x}
        groupBy(range(0, 3), lambda('v', string(mod(lambdaVariables('v'), 2)))) => {0:[0 2] 1:[1]}
        mapValues(variables('o'), lambda('v', 0)) => {a:0 in:0}",
    );
}

/// The answers are those of `bicep build-params`, which evaluates with ARM's own library.
#[test]
fn functions_at_their_edges() {
    check(
        "union(variables('o'), json('{a: null, in: {q: null}, b: null}'))
            => {a:1 in:{p:D2 q:2} b:null}
        shallowMerge(createArray(createObject('a', 1), json('{a: null}'))) => {a:null}
        objectKeys(json('{b: 1, a_: 1, aa: 1}')) => [aa a_ b]
        createArray(first(createArray()), last(createArray())) => [null null]
        concat(toUpper('ßé'), uriComponentToString('a+b')) => ßÉa b",
    );
    check("union(parameters('open'), json('{a: null}')) => {a:?}");
    check("uri('https://h/', 'a/../b') => ?");
}

#[test]
fn what_is_known_of_an_unknown_is_kept() {
    check(
        "toLower(format('A{0}B', parameters('open'))) => a?b
        substring(concat('abc', uniqueString(resourceGroup().id)), 0, 2) => ab
        resourceId('g', 'a.b/c/d', parameters('open'), 'e')
            => /subscriptions/?/resourceGroups/g/providers/a.b/c/?/d/e
        createObject('a', reference('r').x, 'b', 1) => {a:? b:1}
        and(parameters('open'), false()) => false
        empty(concat('a', parameters('open'))) => false
        equals(parameters('open'), parameters('OPEN')) => true
        equals(parameters('open'), 'a') => ?
        equals(newGuid(), newGuid()) => ?
        coalesce(tryGet(parameters('open'), 'a'), 1) => ?
        union(variables('o'), parameters('open')) => ?
        union(parameters('open'), variables('o')).a => 1
        contains(union(parameters('open'), variables('o')).in, 'z') => ?
        concat(createArray(1), parameters('open')) => [1 *?]
        length(concat(createArray(1), parameters('open'))) => ?
        map(parameters('open'), lambda('v', createObject('id', lambdaVariables('v'), 'n', 1)))
            => [*{id:? n:1}]
        if(parameters('open'), variables('undeclared'), 1) => ?
        createArray(div(1, 0), variables('o').nothing, future(1), substring('a', 3, 1))
            => [? ? ? ?]",
    );
    let encoded = value("base64(parameters('open'))");
    assert_eq!(encoded.encodes.unwrap().encoding, Encoding::Base64);
}

#[test]
fn only_strings_in_brackets_are_expressions() {
    let reading = Reading::file(&with_x("", r#"["[[a]", "[a] b", "[]", {"[concat('k')]": 1}]"#));
    assert_eq!(sketch(reading.x()), "[[a] [a] b [] {k:1}]");
}

#[test]
fn marks_follow_values() {
    let marks = |expression| value(expression).all_marks();
    assert_eq!(marks("concat('a', parameters('secret'))"), Marks::SENSITIVE);
    assert_eq!(marks("listKeys('r', '1').keys[0].value"), Marks::SENSITIVE);
    assert_eq!(marks("if(equals(parameters('size'), 'D2'), 1, 2)"), Marks::DEFAULTED);
    assert_eq!(marks("variables('o').in.p"), Marks::DEFAULTED);
    assert_eq!(marks("variables('o').in.q"), Marks::NONE);
    assert_eq!(marks("createObject('a', parameters('secret'), 'b', 1).b"), Marks::NONE);
}

#[test]
fn a_value_that_is_handed_on_keeps_its_trail() {
    let reading =
        reading("if(true(), coalesce(null(), union(variables('o'), json('{}')).in.p), 1)");
    let origin = reading.x().origin.as_ref().unwrap();
    assert_eq!(origin.syntax, vmsslint_arm::kinds::JSON);
    assert!(reading.sources.text(origin.whole()).starts_with("\"x\": \"[if("));
    assert_eq!(reading.sources.text(origin.root().whole()), r#""defaultValue": "D2""#);
}

#[test]
fn what_azure_is_certain_to_refuse_is_a_problem() {
    for expression in ["concat('a'", "concat('a)", "a b", "concat(\"a\")", "concat('a' 'b')"] {
        assert_eq!(reading(expression).problems(), [ProblemKind::Syntax], "{expression}");
    }
    for expression in ["parameters('nope')", "variables('nope')"] {
        assert_eq!(reading(expression).problems(), [ProblemKind::Evaluation], "{expression}");
    }
}

#[test]
fn a_variable_that_is_taken_for_a_parameter_has_a_repair() {
    let text = |section| with_x(SECTIONS, &format!("\"[{section}('o').a]\""));
    let reading = Reading::file(&text("parameters"));
    let repair = reading.deployments[0].problems[0].repair.as_ref().unwrap();
    assert_eq!(vmsslint_source::apply(&text("parameters"), &repair.edits), Some(text("variables")));
}

#[test]
fn a_probe_gives_the_innermost_expression_also_where_nothing_uses_it() {
    let text = with_x(
        r#""variables": {"a": "é", "unused": "[concat('\t\u00e9', toUpper(variables('a')))]"},"#,
        "1",
    );
    let probed = |needle: &str| {
        let at = text.find(needle).unwrap();
        let probe = Some(Span::new(Sources::default().add("", ""), at..at));
        let reading = Reading::of(&[("a", &text)], Options { probe, ..OPTIONS });
        let (span, value) = reading.deployments[0].probed.clone().unwrap();
        format!("{} = {}", &text[span.range()], sketch(&value))
    };
    assert_eq!(probed("'a'"), "variables('a') = é");
    assert_eq!(probed("Upper"), "toUpper(variables('a')) = É");
}
