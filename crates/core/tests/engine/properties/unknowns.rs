use vmsslint_core::{Report, Severity, analyze};

use super::{for_each_case, require};
use crate::vary::Setting;

/// An input without a value, what only a deployment gives, and a string that is partly known.
const HCL: [&str; 3] = ["var.unknown", "data.external.a.result.b", "\"${var.a}${var.b}\""];
const ARM: [&str; 2] = ["\"[deployment().properties.a]\"", "\"[resourceGroup().tags.a]\""];
const BICEP: [&str; 2] = ["deployment().properties.a", "resourceGroup().tags.?a"];

#[test]
fn an_unknown_in_place_of_a_value_adds_no_error() {
    let mut tried = 0;
    for_each_case(|case, random| {
        let file = &case.request.files[0];
        let unknowns = match file.name.rsplit('.').next() {
            Some("tf") => &HCL[..],
            Some("bicep") => &BICEP,
            _ => &ARM,
        };
        let before = analyze(&case.request);
        let mut settings = Setting::all(file);
        random.shuffle(&mut settings);
        // A passing example lies next to a fault, so an unknown is likeliest to mislead there.
        for setting in settings.iter().take(if case.fails { 1 } else { 3 }) {
            let is_text = setting.literal().starts_with('"');
            let unknown = unknowns[random.usize(..if is_text { unknowns.len() } else { 2 })];
            let mut request = case.request.clone();
            request.files[0].text = setting.replaced(unknown);
            let after = analyze(&request);
            let added = errors(&after).find(|rule| !errors(&before).any(|old| old == *rule));
            require(added.is_none(), &request, || format!("{} adds {added:?}", setting.name))?;
            tried += 1;
        }
        Ok(())
    });
    assert!(tried > 250, "{tried}");
}

fn errors(report: &Report) -> impl Iterator<Item = &str> {
    report.findings.iter().filter(|it| it.severity == Severity::Error).map(|it| &*it.rule)
}
