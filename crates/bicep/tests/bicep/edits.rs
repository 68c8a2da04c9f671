use vmsslint_source::{Change, New, Origin, Value, apply};

use crate::{file, holding, project};

fn at(value: &Value, key: &str) -> Origin {
    let inner = match key.parse::<usize>() {
        Ok(index) => &value.as_list().unwrap()[index],
        Err(_) => value.get(key).unwrap_or(value),
    };
    inner.origin.clone().unwrap()
}

fn edited(text: &str, changes: impl Fn(&Value) -> Vec<Change>) -> Option<String> {
    let read = file(text);
    let edits =
        vmsslint_bicep::edits(&read.sources, &changes(&read.resources().next().unwrap().body))?;
    let fixed = apply(text, &edits)?;
    assert_eq!(file(&fixed).problems(), [""; 0], "{fixed}");
    Some(fixed)
}

#[track_caller]
fn check(before: &str, changes: impl Fn(&Value) -> Vec<Change>, after: &str) {
    for end in ["\n", "\r\n"] {
        let text = |it| holding(it).replace('\n', end);
        assert_eq!(
            edited(&text(before), |body| changes(body.get("v").unwrap())),
            Some(text(after))
        );
    }
}

fn insert(into: &Value, value: New) -> Change {
    Change::Insert { into: at(into, ""), key: "n".into(), value }
}

#[test]
fn entries_are_added_in_the_layout_of_their_container() {
    let add = |it: &Value| vec![insert(it, New::object([("a-b", 0.5.into())]))];
    check(
        "{\n    a: 1 // why\n  }",
        add,
        "{\n    a: 1 // why\n    n: {\n      'a-b': json('0.5')\n    }\n  }",
    );
    check("{}", add, "{\n    n: {\n      'a-b': json('0.5')\n    }\n  }");
    check("{ a: 1 }", add, "{ a: 1, n: { 'a-b': json('0.5') } }");
    check("union({}, { a: 1 })", add, "union({}, { a: 1, n: { 'a-b': json('0.5') } })");
    check(
        "['1']",
        |it| vec![Change::Append { to: at(it, ""), item: "it's ${x}".into() }],
        r"['1', 'it\'s \${x}']",
    );
}

#[test]
fn entries_are_removed_with_their_lines_or_commas() {
    let remove = |keys: &'static [&str]| {
        move |it: &Value| {
            keys.iter().map(|key| Change::Remove { at: at(it, key) }).collect::<Vec<_>>()
        }
    };
    check("{\n    a: {\n    }\n    b: 1 // why\n  }", remove(&["a", "b"]), "{\n    // why\n  }");
    check("{ a: 1 }", remove(&["a"]), "{}");
    check("[1, 2, 3, 4]", remove(&["0", "2", "3"]), "[2]");
    check(
        "{ a: 1 }",
        |it| [remove(&["a"])(it), vec![insert(it, true.into())]].concat(),
        "{ n: true }",
    );
    assert_eq!(
        edited(&holding("[for x in [1]: x]"), |it| remove(&["0"])(it.get("v").unwrap())),
        None
    );
}

#[test]
fn values_keys_and_versions_are_replaced() {
    let rename = |it: &Value| {
        vec![
            Change::Rename { at: at(it, "a"), to: "b".into() },
            Change::Wrap { at: at(it, "a"), function: "base64" },
        ]
    };
    check("{ a: 'x' }", rename, "{ b: base64('x') }");
    let version =
        |it: &Value| vec![Change::Replace { at: at(it, "apiVersion"), with: "2025".into() }];
    assert_eq!(edited(&holding("1"), version), Some(holding("1").replace("2024-01-01", "2025")));
}

#[test]
fn declarations_are_added_and_removed_whole() {
    let text = "param a int\n\n// The set\n@batchSize(1)\nresource r 'A.B/c@1' = {}\n";
    let add = |it: &Value| {
        let body = New::object([
            ("type", "A.B/images".into()),
            ("apiVersion", "2".into()),
            ("name", "i".into()),
        ]);
        vec![
            Change::Declare {
                near: at(it, ""),
                name: "key".into(),
                description: "A key.".into(),
                sensitive: true,
            },
            Change::AddResource { before: at(it, ""), header: String::new(), body },
        ]
    };
    let added = "\n\n@description('A key.')\n@secure()\nparam key string\n\nresource image 'A.B/images@2' = {\n  name: 'i'\n}\n\n";
    assert_eq!(edited(text, add), Some(text.replace("\n\n", added)));
    assert_eq!(
        edited(text, |it| vec![Change::Remove { at: at(it, "") }]).unwrap(),
        "param a int\n\n// The set\n"
    );
}

#[test]
fn a_parameter_file_gains_and_loses_assignments() {
    let values = "using 'main.bicep'\nparam a = 1";
    let read = project(&[("main.bicep", "param n int = 0"), ("p.bicepparam", values)]);
    let given = &read.readings[0].arguments.as_ref().unwrap().given;
    for (change, expected) in [
        (insert(given, 2.into()), "using 'main.bicep'\nparam a = 1\nparam n = 2\n"),
        (Change::Remove { at: at(given, "a") }, "using 'main.bicep'\n"),
    ] {
        assert_eq!(
            apply(values, &vmsslint_bicep::edits(&read.sources, &[change]).unwrap()).unwrap(),
            expected
        );
    }
}
