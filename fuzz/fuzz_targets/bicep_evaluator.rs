//! Any text as Bicep files that call each other.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{BICEP, check_bicep, examples, seed};
use vmsslint_source::Mode;

libfuzzer_sys::fuzz_target!(
    init: seed("bicep_evaluator", examples(".bicep").take(20).chain([BICEP.to_owned()])),
    |text: &str| check_bicep(text, Mode::Project, |_| true)
);
