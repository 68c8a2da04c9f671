use vmsslint_source::{Extent, Presence, Shape};

use super::*;

const RESOURCES: &str = r#"
resource "a_lb" "one" {
  name = "lb"
  sku  = null
  front { name = "f" }
}
resource "a_lb" "counted" {
  count = 2
  name  = "lb${count.index}"
}
resource "a_lb" "keyed" {
  for_each = toset(["k"])
}
resource "a_lb" "maybe" {
  count = var.n
  name  = "lb${count.index}"
  sku   = "Basic"
}
data "a_lb" "one" { name = "found" }
"#;

#[test]
fn what_a_block_writes_is_known_and_the_rest_is_not() {
    assert_values(
        RESOURCES,
        &[
            ("a_lb.one.name", "'lb'"),
            ("a_lb.one.sku", "?a_lb.one.sku"),
            ("a_lb.one.front[0].name", "'f'"),
            ("a_lb.counted[*].name", "['lb0', 'lb1']"),
            ("a_lb.one.*.id", "[!a_lb.one.id]"),
            ("[for lb in a_lb.keyed : lb.id]", "[!a_lb.keyed[\"k\"].id]"),
            ("a_lb.maybe[0].sku", "'Basic'"),
            ("data.a_lb.one.name", "'found'"),
            ("try(a_lb.counted[2].id, \"none\")", "'none'"),
        ],
    );
    assert!(
        !value_of(RESOURCES, "a_lb.maybe[0].name").same(&value_of(RESOURCES, "a_lb.maybe[1].name"))
    );
}

#[test]
fn an_unwritten_attribute_names_its_resource() {
    for (expression, address, attribute) in [
        ("a_lb.one.id", "a_lb.one", "id"),
        ("a_lb.one.front[0].id", "a_lb.one", "front[0].id"),
        ("try(a_lb.counted[1].id, null)", "a_lb.counted[1]", "id"),
        ("element(a_lb.counted.*.id, 3)", "a_lb.counted[1]", "id"),
        ("a_lb.maybe[0].id", "a_lb.maybe", "id"),
        ("data.a_lb.one.id", "data.a_lb.one", "id"),
        ("a_lb.undeclared.id", "a_lb.undeclared", "id"),
        ("a_lb.undeclared[\"k\"].id", "a_lb.undeclared[\"k\"]", "id"),
    ] {
        let value = value_of(RESOURCES, expression);
        let unknown = value.as_unknown().unwrap();
        let Shape::Attribute(of) = &unknown.shape else { panic!("{expression}") };
        assert_eq!((&*of.address, &*of.kind, &*of.attribute), (address, "a_lb", attribute));
        assert!(!unknown.nullable, "{expression}");
    }
}

#[test]
fn every_block_is_listed_at_least_once() {
    let reading = main_tf(&format!("{RESOURCES}resource \"a_lb\" \"off\" {{ count = 0 }}\n"));
    let listed: Vec<_> =
        reading.only().resources.iter().map(|r| (&*r.address, r.presence)).collect();
    assert_eq!(
        listed,
        [
            ("a_lb.one", Presence::On),
            ("a_lb.counted[0]", Presence::On),
            ("a_lb.counted[1]", Presence::On),
            ("a_lb.keyed[\"k\"]", Presence::On),
            ("a_lb.maybe", Presence::Maybe),
            ("data.a_lb.one", Presence::On),
            ("a_lb.off", Presence::Off),
        ]
    );
}

#[test]
fn dynamic_blocks_join_the_written_ones() {
    let reading = main_tf(
        r#"
        variable "none" { default = [] }
        resource "a_b" "c" {
          disk { lun = 9 }
          dynamic "disk" {
            for_each = { b = [2], a = [] }
            iterator = each_disk
            content {
              lun = each_disk.key
              dynamic "part" {
                for_each = each_disk.value
                content { size = part.value }
              }
            }
          }
          dynamic "off" {
            for_each = var.none
            content {}
          }
          dynamic "open" {
            for_each = var.many
            content { kind = "fixed" }
          }
        }
    "#,
    );
    let member = |name| reading.body().get(name).unwrap();
    assert_eq!(
        show(member("disk")),
        "[{lun = 9}, {lun = 'a', part = []}, {lun = 'b', part = [{size = 2}]}]"
    );
    assert!(member("off").marks.defaulted);
    assert_eq!(show(member("open")), "[?var.many]");
    let open = member("open").first_unknown().unwrap();
    assert!(matches!(&open.shape, Shape::Repeated(block) if show(block) == "{kind = 'fixed'}"));
}

#[test]
fn addresses_in_meta_arguments_stay_text() {
    let reading = main_tf(
        r#"
        resource "a_b" "c" {
          provider   = azurerm.west
          depends_on = [a_b.d[0]]
          lifecycle { ignore_changes = [tags["a"], "extension"] }
        }
    "#,
    );
    let lifecycle = "[{ignore_changes = ['tags[\"a\"]', 'extension']}]";
    let expected = format!(
        "{{provider = 'azurerm.west', depends_on = ['a_b.d[0]'], lifecycle = {lifecycle}}}"
    );
    assert_eq!(show(reading.body()), expected);
}

#[test]
fn a_body_without_a_header_is_a_partial_resource() {
    let reading = read_with(&[("<stdin>", "upgrade_mode = \"Rolling\"\nos_disk {\n}\n")], PASTE);
    assert_eq!(&*reading.only().resources[0].kind, "");
    assert_eq!(reading.body().as_object().unwrap().extent, Extent::Partial);
}

#[test]
fn json_objects_are_blocks_unless_they_are_maps() {
    let reading = project(&[(
        "main.tf.json",
        r#"{"resource": {"azurerm_x": {"y": {
        "os_disk": {"size": "${1 + 1}"}, "tags": {"a": "b"}, "zones": ["1"],
        "dynamic": {"nic": {"for_each": [5], "content": {"n": "${nic.value}"}}}
    }}}}"#,
    )]);
    let expected = "{os_disk = [{size = 2}], tags = {a = 'b'}, zones = ['1'], nic = [{n = 5}]}";
    assert_eq!(show(reading.body()), expected);
}

#[test]
fn an_override_replaces_attributes_and_whole_types_of_block() {
    let base = "resource \"a_b\" \"c\" {\n a = 1\n b = 1\n d { e = 1 }\n lifecycle { f = 1 }\n}\n";
    let over = "resource \"a_b\" \"c\" {\n b = 2\n d { g = 2 }\n lifecycle { h = 2 }\n}\n";
    let reading = project(&[("a_override.tf", over), ("main.tf", base)]);
    assert_eq!(show(reading.body()), "{a = 1, lifecycle = [{f = 1, h = 2}], b = 2, d = [{g = 2}]}");
}

#[test]
fn an_indented_heredoc_loses_the_marks_of_a_markdown_quote() {
    let text = "> resource \"a_b\" \"c\" {\n>   v = <<-E\n>     a\n>      b\n>   E\n> }\n";
    assert_eq!(read_with(&[("<stdin>", text)], PASTE).v().as_str(), Some("a\n b\n"));
}

#[test]
fn a_repeated_key_in_json_gives_more_blocks() {
    let text = r#"{"resource": {"a_b": {"c": {}}},
        "resource": {"azurerm_x": {"y": {"nic": {"n": 1}, "nic": [{"n": 2}]}}}}"#;
    let reading = project(&[("main.tf.json", text)]);
    assert_eq!(reading.only().resources.len(), 2);
    assert_eq!(show(reading.body()), "{nic = [{n = 1}, {n = 2}]}");
}
