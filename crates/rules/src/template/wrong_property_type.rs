use vmsslint_source::{Data, Value};

use super::setting::{Setting, walk};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::Kind;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "wrong-property-type",
    summary: "A property has a value of the wrong type.",
    explanation: "Azure converts between strings, numbers and booleans where it can, so `\"true\"` \
        and `\"10\"` are fine. It does not accept a single value instead of a list, an ID instead \
        of an object, or other text instead of a number.",
    errors: &["Error converting value … to type '…'"],
    sources: &["https://github.com/jclouds/jclouds-labs/pull/394", SCHEMAS],
    examples: &[
        Example::fails(Base::Arm, r#""zones": "1""#),
        Example::fails(Base::Arm, r#""properties.overprovision": "no""#),
        Example::fails(
            Base::Arm,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.properties.networkSecurityGroup":
              "[resourceId('Microsoft.Network/networkSecurityGroups', 'web')]""#,
        ),
        Example::passes(
            Base::Arm,
            r#""zones": [1], "properties.overprovision": "False", "sku.capacity": "3""#,
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    walk(resource, &mut |setting| {
        let Some(schema) = setting.schema else { return };
        // The `azapi` provider makes this object from a list of its own.
        let is_converted = resource.terraform.is_some() && schema.name == "userAssignedIdentities";
        let Some(wanted) = unmet(setting, schema.kind).filter(|_| !is_converted) else { return };
        let field = setting.field();
        let fails = api_version::is_described_or_unknown(resource) & field.certainty();
        // Azure's documentation lists the sizes of a mix as strings, and its schema as objects.
        let is_disputed =
            schema.name == "vmSizes" && !setting.wants_list() && is_text(setting.value);
        out.when(fails & (Truth::PROBABLY | !is_disputed), || {
            Finding::at(field, format!("{field} must be {wanted}, but is {}.", field.shown()))
                .help(format!("Write it as {wanted}."))
                .fix(
                    rewritten(setting)
                        .map(|(title, value)| Fix::review(title).set_here(field, value)),
                )
        });
    });
}

/// What the schema wants, if the value cannot be that.
fn unmet(setting: &Setting<'_, '_>, kind: Kind) -> Option<&'static str> {
    let value = setting.value;
    // Azure reads an empty string as null.
    let is_open =
        value.as_str().is_some_and(|text| text.is_empty() || setting.field().stands_in(text));
    if is_open || (value.as_unknown().is_some() && !is_text(value)) {
        return None;
    }
    if setting.wants_list() {
        return value.as_list().is_none().then_some("a list");
    }
    let number = || value.as_number().or_else(|| value.as_str()?.trim().parse().ok());
    let is_flag =
        || value.as_str().is_some_and(|it| it.trim().to_ascii_lowercase().parse::<bool>().is_ok());
    let (fits, wanted) = match (kind, &value.data) {
        (Kind::Object | Kind::Map, data) => (matches!(data, Data::Object(_)), "an object"),
        (Kind::Any, _) | (_, Data::Unknown(_)) => return None,
        (Kind::String, data) => (!matches!(data, Data::List(_) | Data::Object(_)), "a string"),
        (Kind::Boolean, data) => {
            (matches!(data, Data::Bool(_) | Data::Number(_)) || is_flag(), "`true` or `false`")
        }
        (Kind::Integer, _) => (number().is_some_and(|it| it.fract() == 0.0), "a whole number"),
        (Kind::Number, _) => (number().is_some(), "a number"),
    };
    (!fits).then_some(wanted)
}

fn is_text(value: &Value) -> bool {
    value.as_str().is_some() || value.parts().is_some_and(|parts| parts.len() > 1)
}

/// The same content in the shape that the schema wants, with the title of that fix.
fn rewritten(setting: &Setting<'_, '_>) -> Option<(&'static str, New)> {
    let (schema, value) = (setting.schema?, setting.value);
    let written = New::Copy(value.origin.clone()?);
    let is_id = is_text(value) && schema.member("id").is_some();
    let item = if is_id { New::object([("id", written)]) } else { written };
    if setting.wants_list() {
        let fits = is_id || value.as_object().is_some() == (schema.kind == Kind::Object);
        return fits.then(|| ("Put it in a list", New::List(vec![item])));
    }
    if is_id {
        return Some(("Wrap it in an object with `id`", item));
    }
    match (schema.kind, value.as_str()?.to_ascii_lowercase().as_str()) {
        (Kind::Boolean, "yes" | "on" | "enabled") => Some(("Write `true`", true.into())),
        (Kind::Boolean, "no" | "off" | "disabled") => Some(("Write `false`", false.into())),
        _ => None,
    }
}
