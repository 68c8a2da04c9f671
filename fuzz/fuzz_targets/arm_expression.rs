//! Any text as one ARM expression, in a template that gives it things to refer to.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{check_template, examples, seed};
use vmsslint_source::json::quoted;

const TEMPLATE: &str = r#"{
  "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  "parameters": {
    "open": { "type": "string" },
    "secret": { "type": "secureString" },
    "size": { "type": "string", "defaultValue": "D2" }
  },
  "variables": { "o": { "a": 1, "in": { "p": "[parameters('size')]", "q": [2, "é"] } } },
  "resources": [{ "type": "A.B/c", "name": "d", "properties": { "x": EXPRESSION } }]
}"#;

/// The rows of the evaluator's own tests, which call each function.
const TESTS: &str = include_str!("../../crates/arm/tests/arm/expressions.rs");

fn seeds() -> Vec<String> {
    let rows = TESTS.lines().filter_map(|line| line.split_once(" => "));
    let mut seeds: Vec<_> = rows.map(|(expression, _)| expression.trim().to_owned()).collect();
    for text in examples(".json") {
        let expressions = text.split("\"[").skip(1).filter_map(|rest| rest.split_once("]\""));
        seeds.extend(expressions.map(|(expression, _)| expression.to_owned()));
    }
    seeds
}

libfuzzer_sys::fuzz_target!(init: seed("arm_expression", seeds()), |text: &str| {
    check_template(&TEMPLATE.replace("EXPRESSION", &quoted(&format!("[{text}]"))));
});
