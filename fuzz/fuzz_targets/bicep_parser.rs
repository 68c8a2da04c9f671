//! Any text as a paste of Bicep, of which nothing is evaluated.
#![cfg_attr(fuzzing, no_main)]

#[cfg(not(fuzzing))]
use vmsslint_fuzz::main;
use vmsslint_fuzz::{BICEP, check_bicep, examples, seed};
use vmsslint_source::Mode;

libfuzzer_sys::fuzz_target!(
    init: seed("bicep_parser", examples(".bicep").take(20).chain([BICEP.to_owned()])),
    |text: &str| check_bicep(text, Mode::Paste, |_| false)
);
