use vmsslint_core::{Mode, Severity, analyze};

use super::{Outcome, for_each_case, ranges_fit, require};
use crate::support::{HCL, RESOURCE, paste};
use crate::vary::laid_out;

#[test]
fn any_prefix_gives_a_report_with_ranges_inside_the_text() {
    for_each_case(|case, random| {
        let mut request = case.request.clone();
        request.files[0] = laid_out(&request.files[0], random);
        request.options.mode = if random.bool() { Mode::Paste } else { Mode::Project };
        let text = &mut request.files[0].text;
        text.truncate(text.floor_char_boundary(random.usize(..=text.len())));
        let report = analyze(&request);
        let speaks = report.refusal.is_some()
            || report.updates.as_ref().is_some_and(|updates| !updates.is_empty())
            || !(report.scale_sets.is_empty() && report.notices.is_empty());
        require(speaks, &request, || "the report is silent".into())?;
        ranges_fit(&request, &report)
    });
}

/// Someone who is typing, or whose copy was cut short, has made no mistake but in the syntax.
#[test]
fn a_valid_paste_that_is_cut_after_any_line_gets_no_error_from_a_rule() -> Outcome {
    for whole in [HCL, RESOURCE] {
        for (end, _) in whole.match_indices('\n') {
            let request = paste(&whole[..=end]);
            let report = analyze(&request);
            let mut errors = report.findings.iter().filter(|it| it.severity == Severity::Error);
            let wrong = errors.find(|error| error.rule != "syntax-error");
            require(wrong.is_none(), &request, || format!("{wrong:?}"))?;
        }
    }
    Ok(())
}
