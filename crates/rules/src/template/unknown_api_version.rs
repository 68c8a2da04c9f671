use super::setting::{is_linked, schema_of};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::api_versions;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "unknown-api-version",
    summary: "The API version does not exist for scale sets.",
    explanation: "Each resource type has its own API versions. A version copied from a network, \
        disk or gallery resource may not exist for scale sets. Previews, and versions that are \
        newer than the published schemas, are not reported.",
    errors: &[
        "No registered resource provider found for location '…' and API version '…' for type '…'",
    ],
    sources: &["https://github.com/Azure/azure-cli/issues/27451", SCHEMAS],
    examples: &[
        Example::fails(Base::Arm, r#""apiVersion": "2023-04-01""#),
        Example::passes(Base::Arm, r#""apiVersion": "2023-03-01""#),
        Example::passes(Base::Arm, r#""apiVersion": "2099-01-01""#),
    ],
    ..Rule::warning(Check::Resource(check))
};

/// The schemas of the first years leave out versions that Azure has.
const LISTED_FROM: &str = "2017-03-30";

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    let own = schema_of(resource).filter(|_| !is_linked(resource));
    let Some(version) = own.and_then(|_| api_version::of(resource)) else { return };
    let Some(next) = api_versions().find(|known| *known >= version) else { return };
    let place = api_version::place(resource);
    out.when(next != version && version > LISTED_FROM && !version.contains("preview"), || {
        Finding::at(place, format!("Scale sets have no published API version {}.", quoted(version)))
            .help(format!("The next one is {next}."))
            .fix(api_version::changing(resource, next))
    });
}
