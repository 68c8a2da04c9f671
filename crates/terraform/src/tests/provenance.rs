use vmsslint_source::{Marks, Span};

use super::*;

const DECLARATIONS: &str = r#"
variable "size" { default = "small" }
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
variable "typed" {
  type    = object({ n = number, m = optional(number, 7) })
  default = { n = "3" }
}
locals {
  sizes = { a = "large", list = ["first"] }
}
"#;

#[test]
fn a_value_that_is_handed_on_leads_to_where_it_is_written() {
    for (expression, written) in [
        ("var.size", "default = \"small\""),
        ("(\"${var.size}\")", "default = \"small\""),
        ("var.typed.n", "n = \"3\""),
        ("var.typed.m", "7"),
        ("local.sizes[\"a\"]", "a = \"large\""),
        ("local.sizes.list[0]", "\"first\""),
        ("true ? local.sizes.a : \"b\"", "a = \"large\""),
        ("try(local.sizes.b, local.sizes.a)", "a = \"large\""),
        ("lookup(local.sizes, \"b\", \"other\")", "\"other\""),
        ("coalesce(null, var.size)", "default = \"small\""),
        ("merge(local.sizes, {}).a", "a = \"large\""),
        ("upper(var.size)", "v = upper(var.size)"),
        ("\"${var.size}!\"", "v = \"${var.size}!\""),
    ] {
        let reading = main_tf(&module_with(DECLARATIONS, expression));
        assert_eq!(reading.root_text(reading.v()), written, "{expression}");
        let origin = reading.v().origin.as_ref().unwrap();
        assert_eq!(reading.sources.text(origin.whole()), format!("v = {expression}"));
    }
}

#[test]
fn marks_follow_what_a_value_rests_on() {
    let both = Marks::SENSITIVE | Marks::DEFAULTED;
    for (expression, marks) in [
        ("var.size == \"small\" ? 1 : 2", Marks::DEFAULTED),
        ("{ small = 1 }[var.size]", Marks::DEFAULTED),
        ("var.typed.n", Marks::DEFAULTED),
        ("try(var.typed.other, 1)", Marks::DEFAULTED),
        ("can(var.typed.other)", Marks::DEFAULTED),
        ("length([for n in [1] : n if var.size == \"\"])", Marks::DEFAULTED),
        ("base64encode(jsonencode({ a = [var.secret] }))", both),
        ("split(\"t\", var.secret)[0]", both),
        ("\"${var.secret}${var.unknown}\"", both),
        ("keys({ (var.secret) = 1 })[0]", both),
        ("{ a = var.secret, b = 1 }.b", Marks::NONE),
        ("merge({ a = var.secret }, { b = 1 }).b", Marks::NONE),
    ] {
        assert_eq!(value_of(DECLARATIONS, expression).marks, marks, "{expression}");
    }
}

#[test]
fn a_secret_never_becomes_part_of_a_name() {
    for expression in ["var.other[var.secret]", "a_b.c[var.secret].id", "file(var.secret)"] {
        let value = value_of(DECLARATIONS, expression);
        assert!(!format!("{:?}", value.as_unknown().unwrap()).contains("hunter2"), "{expression}");
    }
}

#[test]
fn a_probe_gives_the_innermost_value_even_where_nothing_needs_it() {
    let text = module_with(DECLARATIONS, "true ? \"a\" : upper(var.size)");
    let probed = |word: &str| {
        let at = text.rfind(word).unwrap();
        let probe = Some(Span::new(sources_of(&[("", "")]).ids().next().unwrap(), at..at));
        let reading = read_with(
            &[("main.tf", &text)],
            Options { probe, wanted: |_| false, ..Options::PLAIN },
        );
        let (span, value) = reading.only().probed.clone().unwrap();
        (reading.sources.text(span).to_owned(), show(&value), value.marks.sensitive)
    };
    assert_eq!(probed("size)"), ("var.size".into(), "'small'".into(), false));
    assert_eq!(probed("upper"), ("upper(var.size)".into(), "'SMALL'".into(), false));
    assert_eq!(probed("first"), ("\"first\"".into(), "'first'".into(), false));
    assert!(probed("hunter2").2);
}
