use vmsslint_source::Value;

use super::guess::{Guess, fits, fits_inside, is_legacy};
use super::walk::{Body, bodies, either, is_written_as_block};
use crate::provider::{Definition, Releases};
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unknown-argument",
    stage: Stage::Plan,
    summary: "No release of the azurerm provider has this argument or block here.",
    explanation: "Terraform refuses any argument that is not in the provider's schema, even if its \
        value is null. Usually the name is misspelled, is in the wrong block, or belongs to \
        another of the four scale set resources, which name many settings differently.\n\nIf the \
        configuration allows a provider release newer than vmsslint's data, an argument that such \
        a release could have added is only a warning.",
    errors: &[
        "An argument named … is not expected here",
        "Blocks of type … are not expected here",
        "No argument or block type is named",
    ],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "overprovison = false"),
        Example::fails(Base::Linux, r#"upgrade_policy_mode = "Manual""#),
        Example::fails(Base::Linux, "disk_size_gb = 64"),
        Example::fails(Base::Linux, "os_profile {\n  computer_name_prefix = \"web\"\n}"),
        Example::fails(Base::Orchestrated, "overprovision = false"),
        Example::fails(Base::Windows, "boot_diagnostic {\n}"),
        Example::passes(Base::Linux, "overprovision = false\ndepends_on = []"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for body in bodies(resource) {
        for (name, field) in body.strangers() {
            let guess = Guess::new(body, name);
            let fails = body.on(Releases::all()) & is_beyond_doubt(body, name, &guess);
            out.when(fails, || finding(body, name, field, guess));
        }
    }
}

/// Whether neither a release after the data nor another resource type could explain the name.
fn is_beyond_doubt<'a>(body: Body<'a>, name: &str, guess: &Guess<'a>) -> Truth<'a> {
    let will_never_come = match guess {
        Guess::Misspelled(meant) if strsim::osa_distance(name, meant.name) <= 2 => {
            return Truth::YES;
        }
        Guess::Synonym(_) | Guess::Misplaced(..) => true,
        Guess::OtherType(kinds) => is_legacy(kinds) || body.tf.is_legacy(),
        Guess::Misspelled(_) | Guess::Nothing => body.tf.is_legacy(),
    };
    let certain = will_never_come || !allows_newer(body);
    body.is_of_stated_type() & if certain { Truth::YES } else { Truth::PROBABLY }
}

fn allows_newer(body: Body<'_>) -> bool {
    body.tf.releases.listed() != *body.tf.releases
}

fn finding<'a>(body: Body<'a>, name: &str, field: Field<'a>, guess: Guess<'a>) -> Finding<'a> {
    let what = if is_written_as_block(field) { "block" } else { "argument" };
    let lacks = format!("{} has no {what} {}.", body.name(), quoted(name));
    let at = |more: String| Finding::at(field, format!("{lacks}{more}"));
    let removal = Fix::review(format!("Remove {}", quoted(name))).remove(field);
    match guess {
        Guess::Synonym(meant) => at(format!(" This resource calls it `{}`.", meant.name))
            .help(format!("Write `{}`.", meant.name))
            .fix(renaming(body, field, meant)),
        Guess::Misspelled(meant) => at(format!(" Did you mean `{}`?", meant.name))
            .help("Correct the name.")
            .fix(renaming(body, field, meant)),
        Guess::Misplaced(paths, free) => {
            at(format!(" It belongs at {}.", either(paths.iter().take(4).map(|p| p.join(".")))))
                .help("Move it there.")
                .fix(free.and_then(|free| moving(field, free)))
        }
        Guess::OtherType(_) if holds_siblings(body, field) => at(String::new())
            .help(format!("Write its arguments directly in {}.", body.name()))
            .fix(hoisting(body, field)),
        Guess::OtherType(kinds) => at(format!(" It belongs to {}.", either(kinds)))
            .help("Remove it, or use a resource type that has it.")
            .fix(removal),
        Guess::Nothing if allows_newer(body) => at(String::new())
            .help(format!("Remove it, unless a release after {} has added it.", body.release))
            .fix(removal),
        Guess::Nothing => at(String::new()).help("Remove it.").fix(removal),
    }
}

fn renaming<'a>(body: Body<'a>, field: Field<'a>, meant: &Definition) -> Option<Fix<'a>> {
    let is_free = body.field.member(meant.name).value().is_none() || is_written_as_block(field);
    (is_free && fits(body, field, meant))
        .then(|| Fix::review(format!("Rename it to `{}`", meant.name)).rename(field, meant.name))
}

/// Whether it is a block around arguments that belong beside it, as the legacy `os_profile` is.
fn holds_siblings(body: Body<'_>, field: Field<'_>) -> bool {
    field.item(0).members().next().is_some() && fits_inside(body, field, body.definition)
}

fn hoisting<'a>(body: Body<'a>, field: Field<'a>) -> Option<Fix<'a>> {
    let block = field.items().next().filter(|_| field.count().value() == Some(1))?;
    (body.resource.stack.form(block.origin()?) == vmsslint_source::Form::Block).then_some(())?;
    let fix = Fix::review("Move its arguments out").remove(field);
    block.members().try_fold(fix, |fix, (name, member)| {
        let to = Some(body.field.member(name)).filter(|to| to.value().is_none())?;
        Some(fix.set_here(to, New::Copy(member.origin()?.clone())))
    })
}

fn moving<'a>(field: Field<'a>, to: Field<'a>) -> Option<Fix<'a>> {
    let sources = |field: Field<'a>| match field.value().and_then(Value::as_list) {
        Some([block]) if is_written_as_block(field) => block.origin.as_ref(),
        _ => field.origin().filter(|origin| origin.syntax.is_expression()),
    };
    // A `dynamic` block's iterator would not be in scope at the new place.
    let is_rooted = field.ancestry().last() == to.ancestry().last();
    let from_iterator = field.origin().and_then(|origin| origin.via.as_ref());
    let stays_valid =
        is_rooted && from_iterator.is_none_or(|via| via.hop != vmsslint_source::Hop::LoopItem);
    let copy = New::Copy(sources(field).filter(|_| stays_valid)?.clone());
    Some(Fix::review(format!("Move it to {to}")).remove(field).set_here(to, copy))
}
