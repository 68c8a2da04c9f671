use vmsslint_source::{Marks, ProblemKind};

use crate::{Reading, sketch, template, with_x};

const OPEN: &str = r#""parameters": {"open": {"type": "int"}}, "variables": {"v": "outer"},"#;

fn listed(text: &str) -> Vec<String> {
    let reading = Reading::file(text);
    assert_eq!(reading.problems(), []);
    let resources = reading.deployments[0].resources.iter();
    let name = |it: &vmsslint_source::Resource| {
        let id = sketch(it.id.as_ref().unwrap());
        let path = id.rsplit("/providers/").next().unwrap();
        path.split('/').skip(2).step_by(2).collect::<Vec<_>>().join("/")
    };
    resources.map(|it| format!("{} {} {:?}", it.kind, name(it), it.presence)).collect()
}

#[test]
fn loops_and_conditions_decide_presence() {
    let looped = |count: &str| {
        let name = "[concat('n', copyIndex(1))]";
        let resource = format!(
            r#"{{"type": "A.b/c", "name": "{name}", "copy": {{"name": "l", "count": {count}}}}}"#
        );
        listed(&template(OPEN, &resource))
    };
    assert_eq!(looped("\"2\""), ["a.b/c n1 On", "a.b/c n2 On"]);
    assert_eq!(looped("0"), ["a.b/c n? Off"]);
    assert_eq!(looped(r#""[parameters('open')]""#), ["a.b/c n? Maybe"]);
}

#[test]
fn children_get_full_types_and_names_but_not_the_condition() {
    let parent = r#"{"type": "a.b/c", "name": "p", "condition": false,
        "x": "[variables('no')]", "resources": [
        {"type": "d", "name": "short"}, {"type": "a.b/c/d", "name": "p/full"}]}"#;
    assert_eq!(
        listed(&template("", parent)),
        ["a.b/c p Off", "a.b/c/d p/short On", "a.b/c/d p/full On"]
    );
}

#[test]
fn an_id_is_what_resource_id_gives() {
    let resource = r#"{"type": "a.b/c/d", "name": "[concat(parameters('open'), '/e')]", "x": [
        "[resourceId('a.b/c/d', parameters('open'), 'e')]",
        "[concat(resourceGroup().id, '/providers/a.b/c/', parameters('open'), '/d/e')]"]}"#;
    let reading = Reading::file(&template(OPEN, resource));
    for id in reading.x().as_list().unwrap() {
        assert_eq!(
            id.symbolic(),
            reading.deployments[0].resources[0].id.as_ref().unwrap().symbolic()
        );
    }
}

#[test]
fn property_loops_make_lists() {
    let x = r#"{"copy": [
        {"name": "a", "count": 2, "input": {"lun": "[copyIndex('a')]"}},
        {"name": "b", "count": "[parameters('open')]",
         "input": {"lun": "[copyIndex('b')]", "k": 1}}]}"#;
    assert_eq!(
        sketch(Reading::file(&with_x(OPEN, x)).x()),
        "{a:[{lun:0} {lun:1}] b:[*{lun:? k:1}]}"
    );
}

fn nested(options: &str) -> String {
    let inner = with_x(
        r#""parameters": {"open": {"type": "int"}, "d": {"defaultValue": 2}},
        "variables": {"v": "inner"},"#,
        r#"["[variables('v')]", "[parameters('open')]"]"#,
    );
    format!(
        r#"{{"type": "Microsoft.Resources/deployments", "resourceGroup": "g",
            "properties": {{{options}
            "parameters": {{"open": "[createObject('value', 7)]"}}, "template": {inner}}}}}"#
    )
}

#[test]
fn nested_deployments_have_either_scope() {
    let outer = Reading::file(&template(OPEN, &nested("")));
    assert_eq!(sketch(outer.x()), "[outer ?]");
    assert!(
        sketch(outer.deployments[0].resources[0].id.as_ref().unwrap())
            .contains("/resourceGroups/g/")
    );
    let inner = Reading::file(&template(
        OPEN,
        &nested(r#""expressionEvaluationOptions": {"scope": "Inner"},"#),
    ));
    assert_eq!((sketch(inner.x()), inner.x().all_marks()), ("[inner 7]".into(), Marks::NONE));
    assert!(!inner.deployments[0].incomplete);
}

#[test]
fn language_version_two_has_symbolic_names_and_inner_scope() {
    let text = format!(
        r#"{{"languageVersion": "2.0", "resources": {{
        "old": {{"type": "a.b/c", "existing": true}},
        "module": {}}}}}"#,
        nested("")
    );
    assert_eq!(Reading::file(&text).bodies(), ["{type:a.b/c name:n x:[inner 7]}"]);
}

#[test]
fn a_linked_template_is_named_as_not_checked() {
    let link = r#"{"type": "Microsoft.Resources/deployments", "properties": {"templateLink": {}}}"#;
    let reading = Reading::file(&template("", link));
    assert_eq!(reading.problems(), [ProblemKind::NotChecked]);
    assert!(reading.deployments[0].incomplete);
}

#[test]
fn the_id_of_a_listed_part_follows_from_its_name() {
    let balancer = r#"{"type": "Microsoft.Network/loadBalancers", "name": "lb",
        "properties": {"probes": [{"name": "a"}, {"name": "[toLower('B')]"}]}}"#;
    let id =
        "/subscriptions/?/resourceGroups/?/providers/Microsoft.Network/loadBalancers/lb/probes/b";
    for (expression, expected) in [
        ("reference(resourceId('Microsoft.Network/loadBalancers', 'lb'), '1').probes[1].id", id),
        ("reference('lb', '1', 'Full').properties.probes[1].id", id),
        ("reference('symbol').probes[1].id", id),
        ("reference(resourceId('g', 'Microsoft.Network/loadBalancers', 'lb')).probes[1].id", "?"),
        ("reference('lb').probes[2].id", "?"),
    ] {
        let user = format!(r#"{{"type": "a.b/c", "name": "n", "x": "[{expression}]"}}"#);
        let text = format!(r#"{{"resources": {{"symbol": {balancer}, "user": {user}}}}}"#);
        assert_eq!(crate::sketch(Reading::file(&text).x()), expected, "{expression}");
        // What Azure has under that name may have other parts.
        let off = text.replace(r#""name": "lb","#, r#""name": "lb", "condition": false,"#);
        assert_eq!(crate::sketch(Reading::file(&off).x()), "?", "{expression}");
    }
}
