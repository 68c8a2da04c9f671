use super::setting::{Setting, is_linked, walk};
use super::{SCHEMAS, api_version};
use crate::data::arm_schema::Member;
use crate::lower::SCALE_SET;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "missing-property",
    summary: "A required property is missing.",
    explanation: "Every API version requires a few properties, such as the `lun` and \
        `createOption` of a data disk and the `name` of a network interface. A scale set in a \
        template also needs its `location`.",
    errors: &[
        "Required parameter '…' is missing (null).",
        "The location property is required for this definition.",
    ],
    sources: &["https://github.com/Azure/azure-quickstart-templates/issues/419", SCHEMAS],
    examples: &[
        Example::fails(
            Base::Arm,
            r#""vm.storageProfile.dataDisks.0": { "createOption": "Empty", "diskSizeGB": 32 }"#,
        ),
        Example::fails(
            Base::Arm,
            r#""vm.networkProfile.networkInterfaceConfigurations.0.name": null"#,
        ),
        Example::fails(Base::Arm, r#""location": null"#),
        Example::passes(
            Base::Arm,
            r#""vm.storageProfile.dataDisks.0":
              { "lun": 0, "createOption": "Empty", "diskSizeGB": 32 }"#,
        ),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    walk(resource, &mut |setting| {
        let Some(schema) = setting.schema.filter(|_| setting.owner.is_some()) else { return };
        let Some(object) = setting.value.as_object().filter(|_| !setting.wants_list()) else {
            return;
        };
        for member in schema.members.iter().filter(|member| member.is_required()) {
            let is_there =
                setting.value.get_ignoring_case(member.name).is_some_and(|it| !it.is_null());
            // A name that is unknown may be this one, misspelled or on the wrong level.
            if !is_there && object.members.iter().all(|(key, _)| schema.member(key).is_some()) {
                let field = setting.field().member(member.name);
                require(
                    field,
                    usual_value(setting, member),
                    Truth::PROBABLY | !is_linked(resource),
                    out,
                );
            }
        }
    });
    let is_declared = resource.terraform.is_none() && api_version::of(resource).is_some();
    if resource.kind == SCALE_SET && is_declared && resource.get("location").value().is_none() {
        require(
            resource.get("location"),
            Some(New::Expression("resourceGroup().location".into())),
            Truth::YES,
            out,
        );
    }
}

fn require<'a>(field: Field<'a>, usual: Option<New>, is_firm: Truth<'a>, out: &mut Findings<'a>) {
    if field.needs().is_some() {
        return;
    }
    out.when(!field.is_set() & is_firm, || {
        Finding::at(field, format!("{field} is required, but is not set."))
            .help("Add it.")
            .fix(usual.map(|value| Fix::review(format!("Add {field}")).set_here(field, value)))
    });
}

/// The value that most scale sets give a required member, where there is one.
fn usual_value(owner: &Setting<'_, '_>, member: &Member) -> Option<New> {
    let siblings = owner.owner?.0.value.as_list().unwrap_or_default();
    let is_taken = |wanted: &str| {
        let list = owner.field().parent();
        list.is_some_and(|list| {
            list.items().any(|item| !item.member(member.name).is(wanted).is_no())
        })
    };
    let first_free = |spell: &dyn Fn(usize) -> String| {
        (0..=siblings.len().min(64)).find(|&n| !is_taken(&spell(n)))
    };
    match (owner.schema?.name, member.name) {
        ("osDisk", "createOption") => Some("FromImage".into()),
        ("dataDisks", "createOption") => Some("Empty".into()),
        (_, "lun") => first_free(&|lun| lun.to_string()).map(|lun| New::Number(lun as f64)),
        (_, "name") => {
            let name = |number| format!("config{number}");
            first_free(&name).map(|number| name(number).into())
        }
        _ => None,
    }
}
