//! The page's app as a WebAssembly module. The scripts call what `vmsslint-web` exports.

use vmsslint_web as _;

fn main() {}
