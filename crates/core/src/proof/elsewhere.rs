//! Holds fixes against readers that were no part of the check that found them.

use vmsslint_api::{File, Fix, Mode, Report, Request, Safety};
use vmsslint_source::View;

use super::{Offers, Prover, bare_stacks};
use crate::asking::sightings_in;
use crate::fix::{Names, Written};
use crate::model::Reading;
use crate::modelling::with_view;
use crate::secrets::Wording;
use crate::settings::Settings;
use crate::sighting::by_cause;

/// Demotes the fixes that are not safe for `request` too, and says what they change there. Their
/// edits name its files. Gives `false` for each that would make it invalid.
pub fn weigh_elsewhere(request: &Request, fixes: &mut [&mut Fix]) -> Vec<bool> {
    weigh_and_mask(request, View::PLAIN, fixes, "")
}

/// Demotes a fix in a template that another one links, unless it is safe whatever the parameters.
pub fn weigh_for_any_caller(template: File, fixes: &mut [&mut Fix]) {
    let mut request = Request::new(vec![template]);
    request.options.mode = Mode::Project;
    let view = View { is_for_any_caller: true, ..View::PLAIN };
    weigh_and_mask(&request, view, fixes, " where another template links this one");
}

/// For fixes whose report is masked already, and knows nothing of this request's secrets.
fn weigh_and_mask(
    request: &Request,
    view: View,
    fixes: &mut [&mut Fix],
    elsewhere: &str,
) -> Vec<bool> {
    let valid = weigh(request, view, fixes, elsewhere, |_| false);
    let wording = Wording::of(request);
    fixes.iter_mut().for_each(|fix| wording.mask_fix(fix));
    valid
}

/// Values that the user chose make one environment of many.
pub(crate) fn weigh_with_other_values(request: &Request, read: &[Reading], report: &mut Report) {
    let options = &request.options;
    if options.value_files.is_empty() && options.variables.is_empty() {
        return;
    }
    let mut fixes: Vec<_> = report.findings.iter_mut().flat_map(|it| &mut it.fixes).collect();
    if fixes.is_empty() {
        return;
    }
    let mut open = Request::new(request.files.clone());
    open.options = options.clone();
    open.options.value_files.clear();
    open.options.variables.clear();
    let is_known = |new: &Reading| {
        let key = |it: &Reading| (it.root.clone(), it.wiring().map(|it| it.value_files.clone()));
        options.variables.is_empty() && read.iter().any(|old| key(old) == key(new))
    };
    let valid = weigh(&open, View::PLAIN, &mut fixes, " with other variable values", is_known);
    fixes.into_iter().zip(valid).filter(|it| !it.1).for_each(|(fix, _)| fix.edits.clear());
    report.findings.iter_mut().for_each(|it| it.fixes.retain(|fix| !fix.edits.is_empty()));
}

fn weigh(
    request: &Request,
    view: View,
    fixes: &mut [&mut Fix],
    elsewhere: &str,
    is_judged: impl Fn(&Reading) -> bool,
) -> Vec<bool> {
    let weighed = with_view(request, view, |input, stacks, _| {
        let settings = Settings::new(&request.options);
        let bare = bare_stacks(
            input,
            stacks.first().filter(|_| fixes.iter().any(|it| it.safety == Safety::Safe)),
        );
        let stacks: Vec<_> = stacks.iter().chain(&bare).collect();
        let (judged, rest): (Vec<_>, Vec<_>) =
            stacks.iter().copied().enumerate().partition(|(_, stack)| is_judged(stack.reading));
        let sightings = sightings_in(rest, &settings);
        let judged = judged.into_iter().map(|(at, _)| at).collect();
        let prover =
            Prover { judged, ..Prover::new(input, &settings, stacks, sightings.iter().collect()) };
        let names = Names::new(&input.sources, request.files.len());
        let written = |fix: &&mut Fix| {
            let mut edits: Vec<_> = fix.edits.iter().filter_map(|edit| names.edit(edit)).collect();
            edits.sort_by_key(|edit| edit.span);
            Written { safety: fix.safety, edits, ..Written::default() }
        };
        let written: Vec<_> = fixes.iter().map(written).collect();
        Offers::new(&prover, &by_cause(&sightings)).judge(written.iter())
    });
    // What cannot be read cannot be deployed, and so comes to no harm.
    let Ok(verdicts) = weighed else { return vec![true; fixes.len()] };
    fixes.iter_mut().zip(verdicts).map(|(fix, verdict)| verdict.apply(fix, elsewhere)).collect()
}
