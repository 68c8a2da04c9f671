//! Any text as an ARM template.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{check_template, examples, seed};

/// What the rules' examples seldom use: loops, functions, children and a nested deployment.
const STRUCTURES: &str = r#"{"$schema": "deploymentTemplate.json#", "languageVersion": "2.0",
"parameters": {"n": {"type": "int", "defaultValue": 2, "allowedValues": [2]}},
"variables": {"copy": [{"name": "l", "count": "[parameters('n')]", "input": "[copyIndex('l')]"}]},
"functions": [{"namespace": "a", "members": {"f": {"parameters": [{"name": "p"}],
  "output": {"value": "[mul(parameters('p'), 2)]"}}}}],
"resources": {
  "s": {"type": "A.B/c", "name": "[concat('s', copyIndex())]", "copy": {"name": "c", "count": 2},
    "condition": "[greater(a.f(1), 1)]", "resources": [{"type": "e", "name": "f"}]},
  "d": {"type": "Microsoft.Resources/deployments", "name": "d", "properties": {
    "expressionEvaluationOptions": {"scope": "inner"},
    "parameters": {"q": {"value": "[variables('l')]"}},
    "template": {"parameters": {"q": {"type": "array"}}, "outputs": {"o": {"value": 1}},
      "resources": [{"type": "A.B/c", "name": "g", "zones": "[parameters('q')]"}]}}},
  "t": {"type": "A.B/c", "name": "[reference('d').outputs.o.value]"}}}"#;

libfuzzer_sys::fuzz_target!(
    init: seed("arm_evaluator", examples(".json").chain([STRUCTURES.to_owned()])),
    |text: &str| check_template(text)
);
