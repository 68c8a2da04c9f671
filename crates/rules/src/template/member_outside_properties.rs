use super::setting::{is_linked, moving, schema_of};
use crate::rule::prelude::*;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "member-outside-properties",
    summary: "A setting of a linked resource is outside its `properties`.",
    explanation: "A resource in a template allows only a fixed set of top-level keys, and Azure \
        refuses the whole template if there is another. A misplaced brace is the usual cause.",
    errors: &["Could not find member '…' on object of type 'TemplateResource'"],
    sources: &["https://github.com/Azure/azure-powershell/issues/9735"],
    examples: &[
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Insights/autoscaleSettings", "apiVersion": "2022-10-01",
              "name": "example", "location": "westeurope",
              "properties": { "profiles": [{ "name": "always" }] },
              "rules": [], "enabled": true }"#,
        ),
        Example::passes(Base::Arm, ""),
    ],
    ..Rule::error(Check::Resource(check))
};

/// Names that a template allows at the top of any resource.
const ALSO_AT_THE_TOP: [&str; 7] =
    ["name", "location", "sku", "scope", "description", "identity", "zones"];

/// Members of an autoscale profile.
const OF_PROFILE: [&str; 2] = ["rules", "capacity"];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    // A scale set and an extension have all their names checked.
    let schema =
        schema_of(resource).filter(|_| is_linked(resource) && resource.terraform.is_none());
    let Some(inner) = schema.and_then(|schema| schema.member("properties")) else { return };
    for (key, field) in resource.model.members() {
        let profiles = resource.get("properties.profiles");
        let (holder, words) = match key {
            _ if inner.member(key).is_some() && !is_among(key, &ALSO_AT_THE_TOP) => {
                (Some(resource.get("properties")), "`properties`")
            }
            _ if is_among(key, &OF_PROFILE) => (profiles.items().last(), "an autoscale profile"),
            _ => continue,
        };
        // Where brackets are missing, the text may have meant something else.
        out.when(resource.stack.is_whole(), || {
            Finding::at(field, format!("{field} belongs in {words}, not in the resource itself."))
                .help("Move it there, and check the braces around it.")
                .fix(holder.and_then(|holder| moving(field, holder.member(key))))
        });
    }
}
