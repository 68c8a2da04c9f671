use vmsslint_source::Change;

use super::PARAMETER_FILES;
use super::arguments::{arguments, not_given};
use crate::model::Stack;
use crate::rule::prelude::*;
use crate::suggest::closest;

pub(super) const RULE: Rule = Rule {
    name: "undeclared-parameter",
    stage: Stage::Plan,
    summary: "A parameter file sets a parameter that its template does not declare.",
    explanation: "Azure refuses the whole deployment. This is checked when the file clearly \
        belongs to the template: it is named after the template, or you selected it.",
    errors: &["The template parameters '…' in the parameters file are not valid; they are not \
         present in the original template"],
    sources: &["https://github.com/Azure/Moodle/issues/293", PARAMETER_FILES],
    examples: &[
        Example::fails(Base::Arm, "").given(r#""subnetId": "<id>", "credentials": "<key>""#),
        Example::passes(Base::Arm, "").given(r#""SubnetID": "<id>""#),
    ],
    ..Rule::error(Check::Stack(check))
};

fn check<'a>(stack: &'a Stack<'a>, out: &mut Findings<'a>) {
    let mut undeclared = arguments(stack);
    undeclared.retain(|argument| argument.declaration.is_none());
    let free: Vec<_> = if undeclared.is_empty() { Vec::new() } else { not_given(stack).collect() };
    for argument in undeclared {
        let Some(at) = argument.entry.origin.clone() else { continue };
        let meant = closest(argument.name, free.iter().copied());
        let renaming = meant.map(|to| {
            Fix::review(format!("Rename it to {}", quoted(to)))
                .change(Change::Rename { at: at.clone(), to: to.into() })
        });
        out.when(true, || {
            let message =
                format!("The template does not declare the parameter {}.", quoted(argument.name));
            Finding::at(at.key.unwrap_or(at.span), message)
                .help("Correct its name, remove it, or declare it in the template.")
                .fix(renaming)
                .fix(Fix::review("Remove it").change(Change::Remove { at }))
        });
    }
}
