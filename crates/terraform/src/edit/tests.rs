use vmsslint_source::{Change, New, Origin, Sources, Span, Syntax, apply};

use super::edits;
use crate::kinds;
use crate::syntax::lexer::lex_from;
use crate::syntax::token::{Kind, OPEN_BRACE, closer, cover, find_outside};

struct File(Sources);

impl File {
    fn new(text: &str) -> Self {
        let mut sources = Sources::default();
        sources.add("main.tf", text);
        Self(sources)
    }

    fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.0.ids().next().unwrap(), range)
    }

    fn text(&self) -> &str {
        &self.0.file(self.span(0..0).file).text
    }

    /// The attribute or block that starts with this text.
    fn at(&self, start: &str) -> Origin {
        let tokens = lex_from(self.text(), self.text().find(start).unwrap()).tokens;
        let sign = tokens.iter().position(|t| [Kind::Equals, OPEN_BRACE].contains(&t.kind));
        let (key, rest) = tokens.split_at(sign.unwrap());
        let origin = if rest[0].kind == OPEN_BRACE {
            let end = closer(rest).map_or(self.text().trim_end().len(), |at| rest[at].end());
            Origin::new(self.span(key[0].start()..end), kinds::BLOCK)
        } else {
            let ends = |kind| matches!(kind, Kind::Newline | Kind::Comma | Kind::Close(_));
            let end = find_outside(rest, ends).unwrap_or(rest.len());
            Origin::new(self.span(cover(&rest[1..end])), kinds::EXPRESSION)
        };
        origin.with_key(self.span(cover(key)))
    }

    fn exactly(&self, text: &str, syntax: Syntax) -> Origin {
        let start = self.text().find(text).unwrap();
        Origin::new(self.span(start..start + text.len()), syntax)
    }

    fn insert(&self, into: &str, key: &str, value: impl Into<New>) -> Change {
        Change::Insert { into: self.at(into), key: key.into(), value: value.into() }
    }

    fn remove(&self, start: &str) -> Change {
        Change::Remove { at: self.at(start) }
    }

    fn after(&self, changes: &[Change]) -> String {
        apply(self.text(), &edits(&self.0, changes).unwrap()).unwrap()
    }
}

#[test]
fn a_new_attribute_joins_the_others_and_realigns_them() {
    let file = File::new("r {\n  a  = 1 # one\n  bb = 2 # two\n\n  b {\n  }\n}\n");
    assert_eq!(
        file.after(&[file.insert("r", "long", true)]),
        "r {\n  a    = 1 # one\n  bb   = 2 # two\n  long = true\n\n  b {\n  }\n}\n"
    );
}

#[test]
fn text_that_was_not_formatted_keeps_its_layout_and_line_ends() {
    let file = File::new("r {\r\n\ta = 1\r\n\tbbb = 2\r\n}");
    let block = New::block([("x", 1.into()), ("yy", 2.into())]);
    assert_eq!(
        file.after(&[file.insert("r", "b", block), file.insert("r", "cc", 3)]),
        "r {\r\n\ta = 1\r\n\tbbb = 2\r\n\tcc = 3\r\n\r\n\
         \tb {\r\n\t\tx  = 1\r\n\t\tyy = 2\r\n\t}\r\n}"
    );
}

#[test]
fn realigning_never_repeats_a_neighbouring_value() {
    let file = File::new("r {\n  a = 1\n  p = \"hunter2\"\n  z = 1\n}\n");
    let edits = edits(&file.0, &[file.insert("r", "long", 1)]).unwrap();
    assert_eq!(edits.len(), 4);
    assert!(edits.iter().all(|edit| !edit.text.contains("hunter2")));
}

#[test]
fn alignment_reaches_across_a_heredoc_but_not_into_it() {
    let file = File::new("r {\n  a    = <<EOT\nx = 1\n\nyy = 2\nEOT\n  long = 1\n  b    = 2\n}\n");
    assert_eq!(
        file.after(&[file.remove("long")]),
        "r {\n  a = <<EOT\nx = 1\n\nyy = 2\nEOT\n  b = 2\n}\n"
    );
}

#[test]
fn a_value_of_several_lines_leaves_its_group() {
    let file = File::new("r {\n  a    = 1\n  long = 2\n}\n");
    let change = Change::Replace { at: file.at("a"), with: New::object([("k", 1.into())]) };
    assert_eq!(file.after(&[change]), "r {\n  a = {\n    k = 1\n  }\n  long = 2\n}\n");
}

#[test]
fn a_new_block_goes_before_the_lifecycle_and_its_comment() {
    let file = File::new("r {\n  a = 1\n\n  # Why.\n  lifecycle {}\n}\n");
    assert_eq!(
        file.after(&[file.insert("r", "b", New::block([]))]),
        "r {\n  a = 1\n\n  b {}\n\n  # Why.\n  lifecycle {}\n}\n"
    );
}

#[test]
fn one_line_and_empty_blocks_open_up() {
    let file = File::new("r {\n  b { a = 1 }\n  c {}\n  d { e = 1 }\n}\n");
    let changes = [
        file.insert("b", "xx", 2),
        file.insert("c", "y", 3),
        file.remove("e ="),
        file.insert("d", "z", 4),
    ];
    assert_eq!(
        file.after(&changes),
        "r {\n  b {\n    a  = 1\n    xx = 2\n  }\n  c {\n    y = 3\n  }\n  d {\n    z = 4\n  }\n}\n"
    );
}

#[test]
fn a_dynamic_block_takes_additions_in_its_content_and_keeps_its_iterator() {
    let file = File::new("dynamic \"a\" {\n  for_each = x\n  content {\n    n = a.value\n  }\n}\n");
    let rename = Change::Rename { at: file.at("dynamic"), to: "b".into() };
    assert_eq!(
        file.after(&[file.insert("dynamic", "m", 1), rename]),
        "dynamic \"b\" {\n  for_each = x\n  iterator = a\n  content {\n    n = a.value\n    \
         m = 1\n  }\n}\n"
    );
}

#[test]
fn pasted_bodies_take_additions() {
    let unclosed = File::new("r {\n  a = 1");
    assert_eq!(unclosed.after(&[unclosed.insert("r", "b", 2)]), "r {\n  a = 1\n  b = 2");
    let headless = File::new("Title\n\n  b {\n  }\n}\n");
    let into = headless.exactly("b {\n  }", kinds::BLOCK);
    assert_eq!(
        headless.after(&[Change::Insert { into, key: "a".into(), value: 1.into() }]),
        "Title\n\n  a = 1\n\n  b {\n  }\n}\n"
    );
    let quoted = File::new("> r {\n>   a = 1\n> }\n");
    assert_eq!(
        quoted.after(&[quoted.insert("r", "b", New::block([]))]),
        "> r {\n>   a = 1\n>\n>   b {}\n> }\n"
    );
}

#[test]
fn removal_leaves_no_needless_blank_line_and_keeps_comments() {
    let file = File::new("r {\n  a {}\n\n  b = 1 # Why.\n\n  c {}\n\n  d {}\n\n  e {}\n}\n");
    let all = ["a {", "b =", "c {", "e {"].map(|start| file.remove(start));
    assert_eq!(file.after(&all), "r {\n  # Why.\n\n  d {}\n}\n");
}

#[test]
fn items_and_members_go_with_the_right_commas() {
    let file = File::new("a = [1, 2, 3]\nb = { x = 4, y = 5 }\nc = [6]\n");
    let item = |text| Change::Remove { at: file.exactly(text, kinds::EXPRESSION) };
    assert_eq!(
        file.after(&[item("2"), item("3"), file.remove("x"), item("6")]),
        "a = [1]\nb = { y = 5 }\nc = []\n"
    );
}

#[test]
fn literals_grow_in_their_own_style() {
    let file = File::new("a = [1]\nb = [\n  1 # One.\n]\nc = jsonencode({ x = 1 })\nd = {}\n");
    let append = |to| Change::Append { to: file.at(to), item: 2.into() };
    let changes =
        [append("a"), append("b"), file.insert("c =", "a b", 2), file.insert("d =", "for", 2)];
    assert_eq!(
        file.after(&changes),
        "a = [1, 2]\nb = [\n  1, # One.\n  2,\n]\nc = jsonencode({ x = 1, \"a b\" = 2 })\n\
         d = {\n  \"for\" = 2\n}\n"
    );
}

#[test]
fn strings_are_escaped_and_a_null_attribute_is_overwritten() {
    let file = File::new("r {\n  a = null\n}\n");
    assert_eq!(
        file.after(&[file.insert("r", "a", "${x} %{y} \"\\\n")]),
        "r {\n  a = \"$${x} %%{y} \\\"\\\\\\n\"\n}\n"
    );
}

#[test]
fn a_wrapped_heredoc_closes_on_the_next_line() {
    let file = File::new("r {\n  a    = 1\n  data = <<-EOT\n    x\n  EOT\n}\n");
    assert_eq!(
        file.after(&[Change::Wrap { at: file.at("data"), function: "base64encode" }]),
        "r {\n  a = 1\n  data = base64encode(<<-EOT\n    x\n  EOT\n  )\n}\n"
    );
}

#[test]
fn a_copy_moves_to_its_new_margin() {
    let file = File::new("s {\n  v = f({\n    k = 1 # Why.\n  })\n}\n\nr {\n  a = 1\n}\n");
    let block = New::block([("v", New::Copy(file.at("v")))]);
    assert_eq!(
        file.after(&[file.remove("s {"), file.insert("r {", "e", block)]),
        "r {\n  a = 1\n\n  e {\n    v = f({\n      k = 1 # Why.\n    })\n  }\n}\n"
    );
}

#[test]
fn a_variable_is_declared_once_above_the_block() {
    let file = File::new("variable \"old\" {}\n\n# Web.\nresource \"a\" \"b\" {\n  x = 1\n}\n");
    let declare = |name: &str| Change::Declare {
        near: file.at("x"),
        name: name.into(),
        description: "Key.".into(),
        sensitive: true,
    };
    assert_eq!(
        file.after(&[declare("old"), declare("key"), declare("key")]),
        "variable \"old\" {}\n\nvariable \"key\" {\n  description = \"Key.\"\n  \
         type        = string\n  sensitive   = true\n}\n\n# Web.\n\
         resource \"a\" \"b\" {\n  x = 1\n}\n"
    );
}

#[test]
fn what_cannot_be_changed_gives_none() {
    let file = File::new("r {\n  a = merge({}, x)\n  b = { for k in x : k => 1 }\n}\n");
    let generated = Change::Remove { at: file.exactly("merge", Syntax::GENERATED) };
    assert_eq!(edits(&file.0, &[generated]), None);
    assert_eq!(edits(&file.0, &[file.insert("a", "k", 1)]), None);
    assert_eq!(edits(&file.0, &[file.insert("b", "k", 1)]), None);
    assert_eq!(edits(&file.0, &[file.remove("r {"), file.insert("r {", "k", 1)]), None);
}

#[test]
fn a_json_configuration_takes_expressions_and_variables() {
    let mut sources = Sources::default();
    let text = r#"{"resource": {"a": {"b": {"data": "x\n${f(\"y\")}"}}}}"#;
    let file = sources.add("main.tf.json", text);
    let root = crate::syntax::parse_json(&sources, file).unwrap();
    let body = ["resource", "a", "b"].iter().fold(&root, |value, key| value.get(key).unwrap());
    let (into, at) = (body.origin.clone().unwrap(), body.get("data").unwrap().origin.clone());
    let changes = [
        Change::Wrap { at: at.unwrap(), function: "g" },
        Change::Insert { into: into.clone(), key: "k".into(), value: "${".into() },
        Change::Declare {
            near: into,
            name: "v".into(),
            description: "V.".into(),
            sensitive: false,
        },
    ];
    assert_eq!(
        apply(text, &edits(&sources, &changes).unwrap()).unwrap(),
        concat!(
            r#"{"resource": {"a": {"b": {"data": "${g(\"x\\n${f(\"y\")}\")}", "k": "$${"}}}, "#,
            r#""variable": { "v": { "description": "V.", "type": "string" } }}"#
        )
    );
}
