use super::wording::{LINUX, RESOURCE_CODE};
use crate::rule::prelude::*;
use vmsslint_update::{Outcome, Update};

pub(super) const RULE: Rule = Rule {
    name: "replacement-name-taken",
    severity: Severity::Error,
    stage: Stage::Update,
    summary: "With `create_before_destroy`, a replacement needs a new name.",
    explanation: "The new scale set is created while the old one still exists. The provider finds \
        a scale set with that name in the resource group, and fails.",
    errors: &[
        "already exists - to be managed via Terraform this resource needs to be imported into \
         the State",
    ],
    sources: &[RESOURCE_CODE, "https://github.com/hashicorp/web-unified-docs/pull/1095"],
    check: Check::Update(check),
    examples: &[
        Example::fails(
            Base::Linux,
            "computer_name_prefix = \"web\"\nlifecycle {\n  create_before_destroy = true\n}",
        )
        .changed_from(LINUX),
        Example::passes(
            Base::Linux,
            "name = \"green\"\nlifecycle {\n  create_before_destroy = true\n}",
        )
        .changed_from(LINUX),
    ],
};

fn check<'a>(update: &Update<'a>, out: &mut Findings<'a>) {
    let changes: Vec<_> = update.with(Outcome::Replaces).collect();
    let (Some(first), name) = (changes.first(), update.set.get("name")) else { return };
    out.when(update.name_is_taken(), || {
        let message = format!(
            "{}, which replaces the scale set. With `create_before_destroy` the new one is \
             created first, while the old one still has its {name}.",
            first.stated()
        );
        let renamed = name.text().value().map(|text| {
            Fix::review("Give the new scale set a different name")
                .set_here(name, format!("{text}-2"))
        });
        Finding::at(first.to, message)
            .related(name, "The name stays the same.")
            .help(format!("Change {name} in the same apply."))
            .fix(renamed)
            .fix(update.reverting(&changes))
            .yields_to("replacement-prevented")
    });
}
