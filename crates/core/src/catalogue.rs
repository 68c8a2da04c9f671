//! The rule reference.

use vmsslint_api::{Example, File, Format, RuleInfo, build};
use vmsslint_source::Claim;

use crate::formats;

/// Each rule with its explanation, its sources and its examples.
pub fn rules() -> Vec<RuleInfo> {
    let mut rules = vmsslint_rules::rules();
    // A fault in the text itself is another one in another language.
    for rule in rules.iter_mut().filter(|rule| rule.family != "input") {
        let bicep = rule.examples.iter().filter(|it| it.fails).find_map(in_bicep);
        rule.examples.extend(bicep);
    }
    for example in rules.iter_mut().flat_map(|rule| &mut rule.examples) {
        example.format = example.files.first().and_then(format_of).unwrap_or_default();
    }
    rules
}

/// An example of a template as Bicep. Its parameter file stays JSON.
pub(crate) fn in_bicep(example: &Example) -> Option<Example> {
    let restated = |files: &[File]| files.iter().map(formats::in_bicep).collect::<Option<_>>();
    let (files, before) = (restated(&example.files)?, restated(&example.before)?);
    Some(build!(Example { fails: example.fails, format: Format::Bicep, files, before }))
}

fn format_of(file: &File) -> Option<Format> {
    let found = formats::all().find(|(_, frontend)| match frontend.claims(&file.name) {
        Some(Claim::ByContent) => frontend.role_of_text(&file.text).is_some(),
        claim => claim.is_some(),
    });
    found.map(|(format, _)| format)
}

#[test]
fn an_example_names_its_format() {
    let rule = rules().into_iter().find(|it| it.name == "rolling-without-health-signal");
    let formats: Vec<_> = rule.unwrap().examples.iter().map(|example| example.format).collect();
    assert!(formats.contains(&Format::Terraform) && formats.contains(&Format::Arm));
    assert!(!formats.contains(&Format::Other));
}
