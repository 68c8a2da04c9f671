use crate::rule::prelude::*;

macro_rules! named {
    ($name:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/networkSecurityGroups", "apiVersion": "2024-05-01",
  "name": ""#,
            $name,
            r#"", "location": "westeurope" }"#
        )
    };
}

pub(super) const RULE: Rule = Rule {
    name: "name-segments-mismatch",
    stage: Stage::Plan,
    summary: "A resource's name does not have one segment for each level of its type.",
    explanation: "A child resource, such as an extension or a subnet, is named `parent/child` \
        unless it is nested in its parent. In Bicep, set `parent` instead.",
    errors: &["has incorrect segment lengths"],
    sources: &[learn!("azure-resource-manager/troubleshooting/error-invalid-name-segments")],
    examples: &[
        Example::fails(Base::Arm, "").beside(
            r#"{ "type": "Microsoft.Compute/virtualMachineScaleSets/extensions",
  "apiVersion": "2024-07-01", "name": "setup", "dependsOn": ["example"], "properties": {
    "publisher": "Microsoft.Azure.Extensions", "type": "CustomScript",
    "typeHandlerVersion": "2.1", "settings": { "commandToExecute": "true" } } }"#,
        ),
        Example::fails(Base::Arm, "").beside(named!("web/app")),
        Example::passes(
            Base::File("main.bicep"),
            "
            param names array
            param at int

            resource networks 'Microsoft.Network/virtualNetworks@2024-05-01' existing = [
              for name in names: { name: name }
            ]

            resource app 'Microsoft.Network/virtualNetworks/subnets@2024-05-01' = {
              parent: networks[at]
              name: 'app'
            }",
        ),
        Example::passes(Base::Arm, "").beside(named!("web")),
    ],
    ..Rule::error(Check::Resource(check))
};

fn check<'a>(resource: Resource<'a>, out: &mut Findings<'a>) {
    if resource.terraform.is_some() || resource.is_data || resource.is_live() {
        return;
    }
    let (name, kind) = (resource.get("name"), resource.get("type"));
    let is_full = kind.text().is(|it| it.eq_ignore_ascii_case(resource.kind)).holds();
    let Known::Is(text, doubt) = name.text() else { return };
    let (wanted, given) = (resource.kind.matches('/').count(), text.split('/').count());
    let is_declared = is_full && resource.get("apiVersion").is_set().holds();
    let fails = is_declared && !text.is_empty() && given != wanted && !is_placed(resource, text);
    out.when(Truth::doubting(fails, doubt) & resource.stack.is_whole(), || {
        let form = if wanted == 1 { "have no `/`" } else { "start with the names of its parents" };
        Finding::stating(name, format!("but for this type it must {form}"))
            .help("Write one segment for each level of the type, as in `scale-set/extension`.")
    });
}

/// Whether it has an ID that ends with its name. One that is nested, or has a `parent`, does even
/// if the rest of that ID is unknown.
fn is_placed(resource: Resource<'_>, name: &str) -> bool {
    let declared =
        resource.stack.reading.resources.iter().filter(|it| it.header == resource.header);
    let mut ids = declared.filter_map(|it| it.id.as_ref()?.symbolic());
    resource.id.is_some() || ids.any(|id| id.ends_with(name))
}
