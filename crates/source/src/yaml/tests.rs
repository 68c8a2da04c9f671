use super::*;
use crate::{Change, New, Sources, Span, Value, apply, json};

fn data(text: &str, dialect: Dialect) -> String {
    json::compact(&parse(text, dialect, None).unwrap()).unwrap()
}

fn placed(text: &str) -> (Sources, Value) {
    let mut sources = Sources::default();
    let id = sources.add("a.yaml", text);
    let value = parse(text, Dialect::Cty, Some(&|range| Span::new(id, range))).unwrap();
    (sources, value)
}

#[test]
fn each_dialect_has_its_own_plain_scalars_and_merges() {
    let text = "[yes, n, '1', 010, 0x1F, 1.5, ~, 2024-1-2, !!str 1]";
    assert_eq!(data(text, Dialect::Core), r#"["yes","n","1",10,31,1.5,null,"2024-1-2","1"]"#);
    assert_eq!(data(text, Dialect::Python), r#"[true,"n","1",8,31,1.5,null,"2024-1-2","1"]"#);
    assert_eq!(
        data(text, Dialect::Cty),
        r#"[true,false,"1",10,31,1.5,null,"2024-01-02T00:00:00Z","1"]"#
    );
    let text = "- &a {k: 1}\n- {k: 2, <<: *a}";
    assert_eq!(data(text, Dialect::Python), r#"[{"k":1},{"k":2}]"#);
    assert_eq!(data(text, Dialect::Cty), r#"[{"k":1},{"k":1}]"#);
    assert_eq!(data("# nothing\n", Dialect::Core), "null");
}

#[test]
fn a_value_is_placed_without_its_anchor_or_comment() {
    let text = "# é😀\r\né: \"a\\\"\" # \"ü\"\r\nb: &x 'it''s'  # c\r\nc: [1, 2] # ü\r\n\
                d:\r\n  - e: f\r\n\r\n# g\r\nh: *x\r\ni: j k # l\r\n";
    let (sources, value) = placed(text);
    let origin = |key| value.get(key).unwrap().origin.as_ref().unwrap();
    let written = ["é", "b", "c", "h", "i"].map(|key| sources.text(origin(key).span));
    assert_eq!(written, ["\"a\\\"\"", "'it''s'", "[1, 2]", "*x", "j k"]);
    assert_eq!(sources.text(origin("d").whole()), "d:\r\n  - e: f");
    assert_eq!(sources.text(origin("h").root().span), "'it''s'");
}

#[test]
fn a_fault_has_its_place_and_quotes_nothing() {
    let fault = |text: &str| parse(text, Dialect::Core, None).unwrap_err();
    assert_eq!(fault("é: 1\nb: @x").offset, 9);
    assert!(!fault("a: @x").message.contains('@'));
    assert_eq!(fault("a: 1\n---\nb: 2").message, "A second YAML document starts here.");
    assert!(!fault("a: &a [*a]").is_limit);
    assert!(fault(&"- ".repeat(150)).is_limit);
    let doubled = (1..40).map(|at| format!("- &a{at} [*a{0}, *a{0}]\n", at - 1));
    assert!(fault(&format!("- &a0 x\n{}", doubled.collect::<String>())).is_limit);
}

#[test]
fn only_a_value_on_one_line_is_replaced() {
    let replaced = |text: &str, with: New| {
        let (sources, value) = placed(text);
        let at = value.get("a").unwrap().origin.clone().unwrap();
        apply(text, &edits(&sources, &[&Change::Replace { at, with }])?)
    };
    assert_eq!(replaced("a: x # c\n", "Manual".into()).unwrap(), "a: Manual # c\n");
    assert_eq!(replaced("a: 'x'", "z".into()).unwrap(), "a: 'z'");
    assert_eq!(replaced("{a: x, b: 1}", "Off".into()).unwrap(), "{a: \"Off\", b: 1}");
    assert_eq!(replaced("a: [1]", New::List(vec!["1".into()])).unwrap(), "a: [\"1\"]");
    for text in ["a: |\n  x\n", "a:\n  - x\n", "a:\n- x\n", "a:\nb: 1", "a: !!str 1", "a: x\n  y"] {
        assert_eq!(replaced(text, 2.into()), None, "{text}");
    }
    assert_eq!(replaced("a: &x 1", 2.into()).unwrap(), "a: &x 2");
    assert_eq!(replaced("a: &x []", 2.into()), None);
    assert_eq!(replaced("a: x", New::Expression("var.x".into())), None);
}
