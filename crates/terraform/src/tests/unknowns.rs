use vmsslint_source::{Cause, Encoding, Part};

use super::*;

const INPUTS: &str = r#"
variable "x" {}
variable "set" { nullable = false }
"#;

#[test]
fn an_input_without_a_value_is_named_by_its_path() {
    assert_values(
        INPUTS,
        &[
            ("var.x", "?var.x"),
            ("var.set", "!var.set"),
            ("var.set.disk[\"size\"]", "?var.set.disk.size"),
            ("var.undeclared.a", "?var.undeclared.a"),
            ("local.undeclared", "?local.undeclared"),
            ("module.undeclared.id", "?module.undeclared.id"),
            ("merge(var.x, {}).a", "?var.x"),
        ],
    );
}

#[test]
fn what_does_not_depend_on_an_unknown_stays_known() {
    assert_values(
        INPUTS,
        &[
            ("{ a = 1, b = var.x }.a", "1"),
            ("merge({ a = var.x }, { b = 2 })", "{a = ?var.x, b = 2}"),
            ("length([var.x, var.x])", "2"),
            ("[for v in [var.x, 1] : v]", "[?var.x, 1]"),
            ("var.x ? 1 : 1", "1"),
            ("var.x && false", "false"),
            ("var.set == null", "false"),
            ("\"a-${var.x}\" == \"b-c\"", "false"),
            ("contains([var.x, 1], 1)", "true"),
            ("coalesce(\"a\", var.x)", "'a'"),
            ("compact([a_b.c.id, \"\"])", "[!a_b.c.id]"),
            ("jsondecode(jsonencode({ a = 1, b = var.x })).a", "1"),
        ],
    );
}

#[test]
fn what_depends_on_an_unknown_is_not_guessed() {
    assert_values(
        INPUTS,
        &[
            ("var.x ? 1 : 2", "!var.x"),
            ("var.x ? 1 : null", "?var.x"),
            ("var.x == null", "!var.x"),
            ("\"a-${var.x}\" == \"a-c\"", "!var.x"),
            ("length(toset([var.x, \"a\"]))", "!var.x"),
            ("[for v in [1] : v if var.x]", "!var.x"),
            ("{ (var.x) = 1, a = 2 }.a", "?var.x"),
            ("merge({ a = 1 }, var.x)", "!var.x"),
            ("coalesce(var.x, \"a\")", "!var.x"),
            ("flatten([var.x])", "!var.x"),
            ("lookup(var.x, \"a\", 1)", "?var.x.a"),
        ],
    );
}

#[test]
fn try_and_can_tell_a_failure_from_an_unknown() {
    assert_values(
        INPUTS,
        &[
            ("try(var.x, 1)", "?var.x"),
            ("try({ a = var.x }.b, 1)", "1"),
            ("try({ a = var.x, b = 2 }, 1)", "{a = ?var.x, b = 2}"),
            ("can(var.x)", "true"),
            ("can(var.x.a)", "!var.x.a"),
            ("can(tonumber(var.x))", "!var.x"),
            ("can(md5(\"a\"))", "!the result of md5"),
        ],
    );
    assert!(!value_of(INPUTS, "try(var.x.a, 1)").same(&value_of(INPUTS, "var.x.a")));
}

#[test]
fn a_failing_expression_is_unknown_and_no_problem() {
    let reading = main_tf(&module_with("", "[1][2]"));
    assert_eq!(reading.v().as_unknown().unwrap().cause, Cause::Unevaluated);
    assert_eq!(reading.problems(), []);
}

#[test]
fn templates_keep_their_known_parts() {
    for expression in ["\"a-${var.x}\"", "format(\"a-%s\", var.x)", "join(\"-\", [\"a\", var.x])"] {
        let parts = value_of(INPUTS, expression).parts().unwrap();
        assert!(
            matches!(&parts[..], [Part::Known(a), Part::Hole(_)] if &**a == "a-"),
            "{expression}"
        );
    }
}

#[test]
fn an_encoding_is_known_even_when_its_content_is_not() {
    for (expression, encoding) in [
        ("jsonencode({ a = var.x })", Encoding::Json),
        ("base64encode(var.x)", Encoding::Base64),
        ("base64encode(\"a\")", Encoding::Base64),
        ("filebase64(\"missing.sh\")", Encoding::Base64),
        ("textencodebase64(var.x, \"UTF-16LE\")", Encoding::Base64),
        ("base64gzip(\"a\")", Encoding::GzipBase64),
        ("var.x ? base64encode(var.set) : null", Encoding::Base64),
    ] {
        let encodes = value_of(INPUTS, expression).encodes;
        assert_eq!(encodes.map(|encoded| encoded.encoding), Some(encoding), "{expression}");
    }
    assert!(value_of(INPUTS, "var.x ? base64encode(\"a\") : \"a\"").encodes.is_none());
}

#[test]
fn symbols_follow_the_expression_and_not_its_layout() {
    let expressions = [
        "var.x + 1",
        "var.x + 2",
        "var.x[0]",
        "var.x[1]",
        "[for v in var.x : v.a]",
        "[for v in var.x : v.b]",
        "[for v in var.x : v.a if v.b]",
        "[for v in var.x : [for w in var.x : v]]",
        "[for v in var.x : [for w in var.x : w]]",
        "file( \"a\" )",
        "file( \"b\" )",
        "templatefile( \"a\", { n = 1 } )",
        "templatefile( \"a\", { n = 2 } )",
        "[ 1 ][2]",
        "[ 1 ][3]",
    ];
    let mut seen = std::collections::HashSet::new();
    for expression in expressions {
        let value = value_of(INPUTS, expression);
        let spread = expression.replace(' ', "  /* c */ ");
        assert!(value.same(&value_of(&format!("\n\n{INPUTS}"), &spread)), "{expression}");
        assert!(!value.is_known() && seen.insert(value.fingerprint()), "{expression}");
    }
}

#[test]
fn files_are_read_when_they_are_given() {
    let text = module_with(
        INPUTS,
        r#"[file("${path.module}/a.txt"), file("./b.txt"),
        templatefile("t.txt", { n = 1 }), try(templatefile("t.txt", {}), "no n")]"#,
    );
    let reading = project(&[("m/main.tf", &text), ("m/a.txt", "A"), ("m/t.txt", "n=${n}")]);
    assert_eq!(show(reading.v()), "['A', !the file b.txt, 'n=1', 'no n']");
}

#[test]
fn placeholders_and_blanks_in_inputs_are_unknown() {
    let declarations = r#"
        variable "key" { default = { id = "<your id>", size = 1 } }
        variable "blank" { default = "" }
    "#;
    assert_values(
        declarations,
        &[
            ("var.key", "{id = !var.key, size = 1}"),
            ("var.blank", "?var.blank"),
            ("var.blank == \"\" ? 1 : 2", "1"),
            ("\"<your id>\"", "'<your id>'"),
            ("\"\"", "''"),
        ],
    );
    let text = module_with(INPUTS, "\"${var.x}-a\"");
    let reading = project(&[("main.tf", &text), ("terraform.tfvars", "x = \"\"\nset = 1\n")]);
    assert_eq!(show(reading.v()), "!var.x");
    assert!(reading.only().lacks_inputs);
}

#[test]
fn a_local_may_be_named_like_a_meta_argument() {
    assert_values("locals {\n  a = 1\n  provider = local.a\n}", &[("local.provider", "1")]);
}

#[test]
fn an_undecided_choice_in_a_merge_hides_only_its_own_members() {
    let merged = "variable \"x\" {}\nlocals {\n  \
                  m = merge({ a = 1, b = 2 }, var.x != null ? { b = 3, c = 4 } : {}, { d = 5 })\n}";
    assert_values(merged, &[("[local.m.a, local.m.d]", "[1, 5]")]);
    for open in
        ["local.m.b", "try(local.m.c, 0)", "length(local.m)", "keys(local.m)", "can(local.m.c)"]
    {
        assert!(!value_of(merged, open).is_known(), "{open}");
    }
}
