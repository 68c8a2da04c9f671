//! Any text as a Terraform module, with a child module and a template file to call.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{check_reading, examples, seed};
use vmsslint_source::{Options, Sources};
use vmsslint_terraform::read;

const CHILD: &str = "variable \"v\" {}\noutput \"v\" { value = var.v }\n";
const CALLER: &str = include_str!("../../crates/terraform/tests/oracle/modules/calls/main.tf");
/// The expressions on which the evaluator is compared with Terraform, which call each function.
const EXPRESSIONS: &str = include_str!("../../crates/terraform/tests/oracle/expressions.txt");

fn seeds() -> impl Iterator<Item = String> {
    let expressions = EXPRESSIONS.lines().filter(|line| !line.starts_with(['#', '|', '?']));
    let resources = expressions.map(|it| format!("resource \"a_b\" \"c\" {{\n v = {it}\n}}\n"));
    resources.chain(examples(".tf")).chain([CALLER.to_owned()])
}

libfuzzer_sys::fuzz_target!(init: seed("terraform_evaluator", seeds()), |text: &str| {
    let mut sources = Sources::default();
    let files = [("main.tf", text), ("pool/main.tf", CHILD), ("start.tftpl", "a${b}")]
        .map(|(name, text)| sources.add(name, text));
    for configuration in read(&sources, &files[..1], &files, Options::PLAIN) {
        let bodies = configuration.resources.iter().map(|resource| &resource.body);
        check_reading(&sources, &configuration.problems, bodies);
    }
});
