use super::walk::{Argument, arguments};
use crate::provider::Fact;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "argument-out-of-range",
    stage: Stage::Plan,
    summary: "A number is outside the range that the azurerm provider allows for it.",
    explanation: "The provider checks disk sizes, LUNs, ports, timeouts and counts before it sends \
        them to Azure. Some ranges were narrower in older releases.",
    errors: &["expected … to be in the range", "expected … to be at least"],
    sources: &[super::DEFINITIONS],
    examples: &[
        Example::fails(Base::Linux, "instances = -1"),
        Example::fails(
            Base::Linux,
            r#"
            data_disk {
              lun                  = 0
              disk_size_gb         = 2048
              caching              = "None"
              storage_account_type = "Standard_LRS"
            }"#,
        )
        .provider("2.20.0"),
        Example::passes(Base::Linux, "instances = 0"),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    for argument in arguments(resource) {
        let Argument { body, definition, .. } = argument;
        let is_bound = |fact| matches!(fact, Fact::Min(_) | Fact::Max(_));
        if !definition.facts_in(body.release).any(is_bound) {
            continue;
        }
        for field in argument.scalars().into_iter().filter(|field| field.needs().is_none()) {
            let refusing = |number| definition.when_any(&|fact| broken(fact, number).is_some());
            let fails = field.number().is(|number| body.refused_on(refusing(number)));
            out.when(fails, || finding(argument, field));
        }
    }
}

/// The bound that a fact sets, if a number is beyond it.
fn broken(fact: Fact, number: f64) -> Option<(&'static str, f64)> {
    match fact {
        Fact::Min(least) if number < least => Some(("at least", least)),
        Fact::Max(most) if number > most => Some(("at most", most)),
        _ => None,
    }
}

fn finding<'a>(argument: Argument<'a>, field: Field<'a>) -> Finding<'a> {
    let number = field.number().value().unwrap_or_default();
    let mut facts = argument.definition.facts_in(argument.body.release);
    let (side, bound) = facts.find_map(|fact| broken(fact, number)).unwrap_or_default();
    Finding::stating(field, format!("but the provider needs it to be {side} {bound}"))
        .help(format!("Make it {side} {bound}."))
        .fix(Fix::review(format!("Set it to {bound}")).set(field, bound))
        .yields_on(field, "rolling-percentage-out-of-range")
}
