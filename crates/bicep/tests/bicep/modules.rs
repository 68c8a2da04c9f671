use crate::{holding, project, show};

fn module() -> String {
    format!(
        "param size string = 'S'\nparam tier string?\n{}output id string = r.id\n",
        holding("[size, tier]")
    )
}

#[test]
fn a_module_is_read_through_each_of_its_callers_only() {
    let main = "module a 'm/x.bicep' = { name: 'a' }\n\
        module b './m/x.bicep' = [for s in ['M', 'L']: { params: { size: s, tier: null } }]";
    let read = project(&[("main.bicep", main), ("m/x.bicep", &module())]);
    assert_eq!(read.shown(), ["['S' null]", "['M' null]", "['L' null]"]);
    assert_eq!(read.resources().map(|it| &*it.module).collect::<Vec<_>>(), ["a", "b[0]", "b[1]"]);
    let size = &read.resources().last().unwrap().body.get("v").unwrap().as_list().unwrap()[0];
    assert_eq!(read.trail(size), ["size", "s", "'L'"]);
    assert!(!read.value().all_marks().defaulted);
}

#[test]
fn outputs_come_back_with_the_scope_of_the_call() {
    let main = "targetScope = 'subscription'\n\
        resource group 'Microsoft.Resources/resourceGroups@1' = { name: 'g' }\n\
        module a 'x.bicep' = { scope: group }\n\
        module b 'x.bicep' = if (false) { scope: resourceGroup('s', 'h') }\n";
    let main = main.to_owned() + &holding("[a.outputs.id, b!.outputs.id, b.?outputs.id]");
    assert_eq!(
        project(&[("main.bicep", &main), ("x.bicep", &module())]).shown()[2],
        "[/subscriptions/<subscription().subscriptionId>/resourceGroups/g/providers/A.B/c/r \
        '/subscriptions/s/resourceGroups/h/providers/A.B/c/r' null]"
    );
}

#[test]
fn a_registry_module_is_read_from_the_cache_or_else_named() {
    let template = r#"{"$schema": "deploymentTemplate.json", "parameters": {"p": {"type": "int"}},
        "resources": [{"type": "A.B/c", "name": "x", "v": "[parameters('p')]"}],
        "outputs": {"o": {"type": "int", "value": "[add(parameters('p'), 1)]"}}}"#;
    let main = "module a 'br/public:avm/x:1.0' = { params: { p: 1 } }\n\
        module b 'br/own:y:V2' = { params: { p: a.outputs.o } }\n\
        module c 'br:r.io/gone:1' = {}\nmodule d 'gone.bicep' = if (false) {}";
    let read = project(&[
        ("infra/main.bicep", main),
        (
            "bicepconfig.json",
            r#"{"moduleAliases": {"br": {"own": {"registry": "R.io", "modulePath": "m"}}}}"#,
        ),
        ("/home/.bicep/br/mcr.microsoft.com/bicep$avm$x/1.0$/main.json", template),
        ("/home/.bicep/br/r.io/m$y/V2$1/main.json", template),
    ]);
    assert_eq!(read.shown(), ["1", "2"]);
    assert_eq!(read.problems(), ["'br:r.io/gone:1'"]);
    assert!(read.readings[0].incomplete);
}

#[test]
fn an_argument_that_is_not_known_hides_the_default() {
    let main = "param more object\nmodule a 'x.bicep' = { params: { ...more, tier: 'T' } }";
    let read = project(&[("main.bicep", main), ("x.bicep", &module())]);
    let [size, tier] = read.value().as_list().unwrap() else { panic!() };
    assert_eq!((size.is_known(), show(tier)), (false, "'T'".into()));
}
