use vmsslint_source::Extent;

use super::setting::{Setting, is_linked, is_sent, moving, schema_of, walk};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::{Kind, Member};
use crate::field::Step;
use crate::rule::prelude::*;
use crate::suggest::closest;
use crate::words::is_among;

pub(super) const RULE: Rule = Rule {
    name: "unknown-property",
    summary: "A property is misspelled, is in the wrong place, or does not exist.",
    explanation: "Azure refuses a request with a property that it does not expect at that \
        place.\n\nAzure also accepts some properties that are missing from its published schemas. \
        So this is an error only if the name is a typo or is in the wrong place, and the API \
        version is in the schemas. Any other unknown name is a warning.\n\nAutoscale settings, \
        load balancers and other linked resources may ignore such a property instead. In them, \
        only typos and misplaced properties are reported, as warnings.",
    errors: &["Could not find member '…' on object of type '…'"],
    sources: &[
        "https://github.com/MicrosoftDocs/azure-docs/issues/79156",
        "https://github.com/Azure/azure-powershell/issues/9735",
        SCHEMAS,
    ],
    examples: &[
        Example::fails(Base::Arm, r#""properties.overprovison": false"#),
        Example::fails(Base::Arm, r#""vm.storageProfile.osDisk.diskSize": 64"#),
        Example::fails(Base::Arm, r#""vm.singlePlacementGroup": false"#),
        Example::fails(Base::Arm, r#""vm.bootDiagnostics": { "enabled": true }"#),
        Example::fails(Base::Arm, r#""vm.colour": "blue""#),
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Insights/autoscaleSettings", "apiVersion": "2022-10-01",
              "name": "example", "location": "westeurope", "properties": { "enable": true } }"#,
        ),
        Example::passes(Base::Arm, r#""properties.OverProvision": false, "dependsOn": []"#),
    ],
    ..Rule::error(Check::Resource(check))
};

/// What a template allows on any resource.
const OF_ANY_RESOURCE: [&str; 17] = [
    "apiVersion",
    "type",
    "dependsOn",
    "condition",
    "copy",
    "scope",
    "existing",
    "location",
    "tags",
    "kind",
    "managedBy",
    "scale",
    "resourceGroup",
    "subscriptionId",
    "resources",
    "comments",
    "metadata",
];

/// Names that so many objects have that one out of place is not evidently meant for another.
const EVERYWHERE: [&str; 6] = ["id", "name", "type", "location", "tags", "properties"];

/// Names that a virtual machine or an old habit suggests, with those that a scale set has.
const LOOK_ALIKES: [(&str, &str); 3] =
    [("computerName", "computerNamePrefix"), ("diskSize", "diskSizeGB"), ("sizeGB", "diskSizeGB")];

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    walk(resource, &mut |setting| {
        let Some((owner, Step::Key(key))) = setting.owner.filter(|_| setting.schema.is_none())
        else {
            return;
        };
        let is_of_template = key.starts_with('@') || is_among(key, &OF_ANY_RESOURCE);
        // The top of a linked resource has its own rule, and a reference may hold a whole resource.
        let is_reference =
            owner.schema.is_some_and(|it| it.members.len() == 1 && it.member("id").is_some());
        if is_linked(resource) && (owner.owner.is_none() || is_reference) {
            return;
        }
        if !(owner.owner.is_none() && is_of_template) && setting.value.origin.is_some() {
            report(resource, owner, setting.field(), key, out);
        }
    });
}

fn report<'a>(
    resource: Resource<'a>,
    owner: &Setting<'_, 'a>,
    field: Field<'a>,
    key: &str,
    out: &mut Findings<'a>,
) {
    // Brackets that are missing can put a member into the wrong object.
    let is_closed = field
        .ancestry()
        .skip(1)
        .filter_map(|it| it.value()?.as_object())
        .all(|object| object.extent == Extent::Closed);
    let fails =
        api_version::is_described(resource) & (Truth::PROBABLY | is_closed) & is_sent(field);
    let unknown =
        |sequel: &str| Finding::at(field, format!("Azure has no property {field}.{sequel}"));
    if let Some(path) = home_of(resource, field, key) {
        let names: Vec<_> = path.iter().map(|member| member.name).collect();
        return out.when(fails, || {
            unknown(&format!(" It belongs at `{}`.", names.join(".")))
                .help("Move it there.")
                .fix(place_of(resource, field, &path).and_then(|to| moving(field, to)))
        });
    }
    if let Some(meant) = owner.schema.and_then(|schema| meant_by(key, schema)) {
        let is_free = owner.value.get_ignoring_case(meant).is_none();
        return out.when(fails, || {
            unknown(&format!(" Did you mean `{meant}`?")).help("Correct the name.").fix(
                is_free
                    .then(|| Fix::review(format!("Rename it to `{meant}`")).rename(field, meant)),
            )
        });
    }
    // What Azure itself reports may be newer than the schemas.
    let is_reported = resource.is_live() || is_linked(resource);
    out.when(fails & Truth::PROBABLY & !is_reported, || {
        Finding::at(field, format!("No published API version has a property {field}."))
            .help("Remove it, unless it belongs to a preview or to a newer API version.")
            .fix(Fix::review("Remove it").remove(field))
    });
}

fn meant_by(key: &str, owner: &'static Member) -> Option<&'static str> {
    let look_alike = LOOK_ALIKES.iter().find(|(wrong, _)| wrong.eq_ignore_ascii_case(key));
    let known = look_alike.and_then(|(_, right)| owner.member(right)).map(|member| member.name);
    // Terraform's habit of underscores is a typo too.
    known.or_else(|| closest(&key.replace('_', ""), owner.members.iter().map(|member| member.name)))
}

/// The path of the nearest member with this name, if it takes a value like the field's.
fn home_of(resource: Resource<'_>, field: Field<'_>, key: &str) -> Option<Vec<&'static Member>> {
    let (keys, value) = (field.keys(), field.value()?);
    let is_alike = |member: &Member| match member.kind {
        _ if member.kind == Kind::Any || value.as_unknown().is_some() => true,
        _ if member.is_list => value.as_list().is_some(),
        Kind::Object | Kind::Map => value.as_object().is_some(),
        _ => value.as_object().is_none() && value.as_list().is_none(),
    };
    let is_home = |last: &&Member| {
        last.name.eq_ignore_ascii_case(key) && last.last_version().is_none() && is_alike(last)
    };
    let distance = |path: &Vec<&Member>| {
        let shared = path
            .iter()
            .zip(&keys)
            .take_while(|(it, key)| it.name.eq_ignore_ascii_case(key))
            .count();
        path.len() + keys.len() - 2 * shared
    };
    let homes =
        schema_of(resource)?.paths().into_iter().filter(|path| path.last().is_some_and(is_home));
    // One level too deep or too shallow is the usual mistake, and two is still a likely one.
    homes.min_by_key(distance).filter(|path| distance(path) <= 4 && !is_among(key, &EVERYWHERE))
}

/// The field at a path, within the items that `near` is in. `None` if it is in another list.
fn place_of<'a>(
    resource: Resource<'a>,
    near: Field<'a>,
    path: &[&'static Member],
) -> Option<Field<'a>> {
    let (last, above) = path.split_last()?;
    let holder = above.iter().try_fold(resource.model, |holder, member| {
        let field = holder.member(member.name);
        let is_around = |item: &Field<'a>| {
            near.ancestry().any(|it| {
                it.value().map(std::ptr::from_ref) == item.value().map(std::ptr::from_ref)
            })
        };
        if member.is_list { field.items().find(is_around) } else { Some(field) }
    });
    Some(holder?.member(last.name))
}
