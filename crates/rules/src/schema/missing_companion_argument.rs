use super::guess::{guesses, unless_misnamed};
use super::walk::{Body, bodies, either, is_given, is_lacking};
use crate::provider::{Definition, Fact, Words};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "missing-companion-argument",
    stage: Stage::Plan,
    summary: "A required alternative is missing, or an argument is set without another that it \
        requires.",
    explanation: "Some optional arguments depend on each other. A Linux or Windows scale set \
        requires either `source_image_id` or `source_image_reference`. An image version created \
        from `blob_uri` requires `storage_account_id`.",
    errors: &["one of … must be specified", "all of … must be specified"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "source_image_reference = null"),
        Example::fails(Base::Linux, "").beside(
            r#"
            resource "azurerm_shared_image_version" "this" {
              name                = "1.0.0"
              gallery_name        = "gallery"
              image_name          = "web"
              resource_group_name = "example"
              location            = "westeurope"
              blob_uri            = "https://example.blob.core.windows.net/vhds/web.vhd"

              target_region {
                name                   = "westeurope"
                regional_replica_count = 1
              }
            }"#,
        ),
        Example::passes(Base::Linux, ""),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for body in bodies(resource) {
        for definition in &body.definition.fields {
            for fact in definition.facts_in(body.release) {
                match fact {
                    Fact::ExactlyOne(group) | Fact::AtLeastOne(group) => {
                        check_alternatives(body, definition, group, out);
                    }
                    Fact::Needs(others) => check_needs(body, definition, others, out),
                    _ => {}
                }
            }
        }
    }
}

fn check_alternatives<'a>(
    body: Body<'a>,
    owner: &Definition,
    group: Words,
    out: &mut Findings<'a>,
) {
    let none_of =
        |group: Words| Truth::all(group.iter().map(|path| is_lacking(body.sibling(path))));
    let names = group.iter().filter_map(|path| path.rsplit('.').next());
    // Every alternative lists the whole group, and the first speaks for all.
    if names.clone().next() != Some(owner.name) || !none_of(group).holds() {
        return;
    }
    let releases = owner.when_any(&|fact| match fact {
        Fact::ExactlyOne(group) | Fact::AtLeastOne(group) => none_of(group).holds(),
        fact => fact == Fact::Required,
    });
    out.when(none_of(group) & body.refused_on(releases) & body.is_of_stated_type(), || {
        let id = names.clone().find(|name| name.ends_with("_id"));
        let message =
            format!("{} requires {}, but none is set.", body.name(), either(names.clone()));
        let finding = Finding::at(body.field, message)
            .help("Set one of them.")
            .fix(id.map(|id| asking(body, id)));
        let guesses = guesses(&[body]);
        names.fold(finding, |finding, name| unless_misnamed(finding, &guesses, body, name))
    });
}

fn check_needs<'a>(
    body: Body<'a>,
    owner: &'static Definition,
    others: Words,
    out: &mut Findings<'a>,
) {
    let field = body.field.member(owner.name);
    let applies = body.refused_on(owner.when(Fact::Needs(others)));
    for name in others.iter().filter_map(|path| path.rsplit('.').next()) {
        let absent = is_lacking(body.field.member(name));
        if absent.holds() {
            out.when(is_given(field) & absent & applies, || {
                let finding =
                    Finding::at(field, format!("{field} needs `{name}`, which is not set."))
                        .help("Set both, or neither.")
                        .fix(asking(body, name));
                unless_misnamed(finding, &guesses(&[body]), body, name)
            });
        }
    }
}

fn asking<'a>(body: Body<'a>, name: &'static str) -> Fix<'a> {
    let description = format!("The {}", name.replace('_', " "));
    Fix::review(format!("Add `{name}`")).ask_for(
        body.resource,
        body.sibling(name),
        name,
        &description,
    )
}
