use vmsslint_source::{Cause, Unknown};

use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "password-parameter-not-secure",
    severity: Severity::Advice,
    stage: Stage::Plan,
    summary: "The admin password comes from a parameter that is not a `securestring`.",
    explanation: "Azure stores the values of non-secure parameters in the deployment history, \
        where anyone with read access to the resource group can see them.",
    errors: &[],
    sources: &[TEMPLATE_TESTS],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::ArmWindows,
            r#""vm.osProfile.adminPassword": "[parameters('password')]""#,
        )
        .declaring(r#""password": { "type": "string" }"#),
        Example::passes(
            Base::ArmWindows,
            r#""vm.osProfile.adminPassword": "[parameters('password')]""#,
        )
        .declaring(r#""password": { "type": "secureString" }"#),
    ],
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let password = set.vm.get("osProfile.adminPassword");
    let Some(value) = password.value().filter(|_| set.terraform.is_none()) else { return };
    let is_input =
        |it: &Unknown| it.cause == Cause::Input && it.operation.as_deref() != Some("file");
    let is_parameter = value.as_unknown().is_some_and(is_input);
    // A fragment does not show how its parameters are declared.
    let is_declared = !set.stack.reading.incomplete;
    out.when(is_parameter && is_declared && !value.marks.sensitive, || {
        Finding::at(password, format!("{password} comes from a parameter that is not secure."))
            .help("Change the parameter's `type` to `securestring`, or add `@secure()` in Bicep.")
    });
}
