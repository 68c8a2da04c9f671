//! The API version of a resource that is written in ARM's shape.

use super::setting::is_linked;
use crate::data::arm_schema::api_versions;
use crate::rule::prelude::*;

/// Where the version is written: `apiVersion`, or the `type` of an `azapi_resource`.
pub(crate) fn place(resource: Resource<'_>) -> Field<'_> {
    resource.terraform_body.map_or_else(|| resource.get("apiVersion"), |body| body.get("type"))
}

/// The version, if it is known and starts with a date.
pub(crate) fn of(resource: Resource<'_>) -> Option<&str> {
    let is_date = |version: &&str| {
        let shape = version.bytes().take(10).map(|it| if it.is_ascii_digit() { b'0' } else { it });
        shape.eq(*b"0000-00-00")
    };
    resource.get("apiVersion").text().value().filter(is_date)
}

/// Whether the schemas describe the resource's version. Only then is what they lack a fault.
pub(super) fn is_described(resource: Resource<'_>) -> Truth<'_> {
    match of(resource) {
        _ if is_linked(resource) => Truth::PROBABLY,
        Some(own) if api_versions().any(|known| known == own) => {
            resource.get("apiVersion").certainty()
        }
        _ => Truth::PROBABLY,
    }
}

/// The same for what holds in every version that they describe, and so also where none is given.
pub(super) fn is_described_or_unknown(resource: Resource<'_>) -> Truth<'_> {
    if of(resource).is_some() || is_linked(resource) { is_described(resource) } else { Truth::YES }
}

/// Sets the version for this resource alone, as a variable may serve other types too.
pub(super) fn changing<'a>(resource: Resource<'a>, version: &str) -> Option<Fix<'a>> {
    let text = match resource.terraform_body {
        Some(_) => format!("{}@{version}", place(resource).text().value()?.split_once('@')?.0),
        None => version.to_owned(),
    };
    let fix = Fix::review(format!("Use API version {version}"));
    Some(
        fix.note("A different API version can have different defaults.")
            .set_here(place(resource), text),
    )
}
