use super::renames::Rename;
use super::walk::{Body, arguments, top};
use crate::provider::{Definition, Releases};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "not-in-provider-release",
    stage: Stage::Plan,
    summary: "The argument or resource type exists only in other releases of the azurerm provider.",
    explanation: "The provider's documentation describes its latest release. If your configuration \
        is pinned to an older release, an argument may not exist yet. After an upgrade, an \
        argument may have been removed.",
    errors: &[
        "does not support resource type",
        "An argument named … is not expected here",
        "Blocks of type … are not expected here",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "resilient_vm_creation_enabled = true").provider("4.47.0"),
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_lb_probe" "this" {
              name                = "ssh"
              resource_group_name = "example"
              loadbalancer_id     = data.azurerm_lb.this.id
              port                = 22
            }"#,
        ),
        Example::passes(Base::Linux, "resilient_vm_creation_enabled = true").provider("4.48.0"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let lacking = |body: Body<'a>, definition: &Definition| {
        body.on(Releases::all() - definition.releases) & body.is_of_stated_type()
    };
    if let Some(top) = top(resource).filter(|top| !top.has(top.schema)) {
        out.when(lacking(top, top.schema), || {
            with_upgrade(Finding::at(resource, message(top, top.schema)), top, top.schema)
        });
    }
    for argument in arguments(resource) {
        let (body, definition, field) = (argument.body, argument.definition, argument.field);
        if body.has(definition) || Rename::of(argument).is_some() {
            continue;
        }
        out.when(lacking(body, definition), || {
            let found = Finding::at(field, message(body, definition)).help("Remove it.");
            with_upgrade(found, body, definition)
                .fix(Fix::review(format!("Remove `{}`", definition.name)).remove(field))
        });
    }
}

fn message(body: Body<'_>, definition: &Definition) -> String {
    let Definition { name, releases, .. } = definition;
    format!("azurerm {} has no `{name}`, which exists in {releases}.", body.tf.release)
}

/// Points to the next release that has the name, if there is one.
fn with_upgrade<'a>(finding: Finding<'a>, body: Body<'a>, definition: &Definition) -> Finding<'a> {
    let Some(next) = definition.releases.within(body.release..).oldest() else { return finding };
    finding.help(format!("Use azurerm {next} or later, or remove it.")).fix(Fix::raising_provider(
        body.resource,
        body.tf,
        next,
    ))
}
