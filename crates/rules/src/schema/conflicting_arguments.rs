use super::walk::{Argument, arguments, is_given};
use crate::provider::Fact;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "conflicting-arguments",
    stage: Stage::Plan,
    summary: "Two mutually exclusive arguments are both set.",
    explanation: "The provider counts an argument as set whenever it is not null, so `false` and \
        `\"\"` conflict too. To choose between two in a module, set the unused one to null.",
    errors: &[
        "only one of … can be specified",
        "Conflicting configuration arguments",
        "ConflictsWith … conflicts with",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "source_image_id = data.azurerm_image.this.id"),
        Example::fails(Base::Linux, "scale_in_policy = \"Default\"\nscale_in {\n}")
            .provider("3.117.0"),
        Example::passes(Base::Linux, "source_image_id = false ? data.azurerm_image.this.id : null"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let body = argument.body;
        for path in argument.definition.facts_in(body.release).flat_map(excluded) {
            let other = body.sibling(path);
            if other != argument.field && other.value().is_some() {
                check_pair(argument, other, path, out);
            }
        }
    }
}

fn excluded(fact: Fact) -> impl Iterator<Item = &'static str> {
    let paths = match fact {
        Fact::Conflicts(paths) | Fact::ExactlyOne(paths) => Some(paths.iter()),
        _ => None,
    };
    paths.into_iter().flatten()
}

fn check_pair<'a>(argument: Argument<'a>, other: Field<'a>, path: &str, out: &mut Findings<'a>) {
    let Argument { body, definition, field } = argument;
    // The provider states most conflicts on both arguments, but in some releases only on one.
    let mirror = body.definition.get(path.rsplit('.').next().unwrap_or(path));
    let stated = definition.when_any(&|fact| excluded(fact).any(|named| named == path));
    let names_this = |fact| excluded(fact).any(|named| body.sibling(named) == field);
    let releases = mirror.map_or(stated, |mirror| stated | mirror.when_any(&names_this));

    let mut pair = [field, other];
    pair.sort_by_key(|field| field.place().map(|origin| origin.span));
    let [first, second] = pair;
    out.when(is_given(first) & is_given(second) & body.refused_on(releases), || {
        Finding::at(second, format!("{second} and {first} cannot both be set."))
            .help("Remove one of them, or make it null.")
            .related(first, "This is set too.")
            .fixes(
                [second, first].map(|field| Fix::review(format!("Remove {field}")).remove(field)),
            )
    });
}
