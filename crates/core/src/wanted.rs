use std::collections::BTreeSet;

use vmsslint_api::Request;
use vmsslint_source::{View, Wanted};

use crate::input::Input;

/// The files that a request's expressions ask for by computed names. This takes an evaluation.
/// With them added, a request may ask for more.
pub fn wanted_files(request: &Request) -> BTreeSet<Wanted> {
    let readings = Input::read(request, View::PLAIN, None).map(|input| input.now.readings);
    let wirings = readings.into_iter().flatten().filter_map(|reading| reading.wiring);
    wirings.flat_map(|wiring| wiring.wanted).collect()
}
