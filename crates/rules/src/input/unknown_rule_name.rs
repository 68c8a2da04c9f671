use crate::model::Stack;
use crate::rule::Place;
use crate::rule::prelude::*;
use crate::suggest::did_you_mean;

pub(super) const RULE: Rule = Rule {
    name: "unknown-rule-name",
    severity: Severity::Warning,
    stage: Stage::Parse,
    summary: "A `vmsslint-ignore` names a rule that does not exist.",
    explanation: "A misspelled name suppresses nothing. Separate rule names with commas. Any text \
                  after the last name is treated as the reason.",
    errors: &[],
    sources: &[],
    check: Check::Stack(check),
    examples: &[
        Example::fails(Base::Linux, "# vmsslint-ignore: syntax-eror\ninstances = 2"),
        Example::fails(Base::Arm, r#""metadata": { "vmsslint-ignore": ["syntax-eror"] }"#),
        Example::passes(Base::Linux, "# vmsslint-ignore: syntax-error generated\ninstances = 2"),
    ],
};

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let in_comments = stack.directives.names.iter().map(|&(name, at)| (name, Place::from(at)));
    let in_metadata = stack.resources().flat_map(Resource::ignored_in_metadata);
    for (name, place) in in_comments.chain(in_metadata.map(|(name, at)| (name, at.into()))) {
        out.when(crate::named(name).is_none(), || {
            let suggestion = did_you_mean(name, crate::all().map(|rule| rule.name));
            Finding::at(place, format!("There is no rule {}.{suggestion}", quoted(name)))
                .help("Copy the rule name from the finding that you want to suppress.")
        });
    }
}
