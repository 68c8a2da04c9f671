use super::declared;
use crate::image::other_region;
use crate::model::ResourceId;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-application-unusable",
    severity: Severity::Error,
    stage: Stage::Create,
    summary: "A VM application cannot be installed on the scale set.",
    explanation: "A scale set takes at most 25 applications, and one version of each. Each must be \
        for its operating system, and be replicated to its region. The VM agent installs them.",
    errors: &[
        "More than one VM Application was specified with the same packageReferenceId",
        "Current VM Application Version … supports OS … while current OSDisk's OS is",
        "The maximum number of VM applications … has been exceeded",
    ],
    sources: &["https://learn.microsoft.com/azure/virtual-machines/vm-applications"],
    check: Check::ScaleSet(check),
    examples: &[
        Example::fails(
            Base::Linux,
            r#"
            gallery_application {
              version_id = "/subscriptions/${var.subscription}/resourceGroups/apps/providers/Microsoft.Compute/galleries/apps/applications/web/versions/1.0.0"
            }
            gallery_application {
              version_id = "/subscriptions/${var.subscription}/resourceGroups/apps/providers/Microsoft.Compute/galleries/apps/applications/web/versions/2.0.0"
            }"#,
        ),
        Example::fails(Base::Arm, applications!("web", "2.0.0")),
        Example::fails(Base::Arm, applications!("web", "1.0.0")),
        Example::fails(Base::Arm, applications!("agent", "1.0.0")).beside(
            r#"
            {
              "type": "Microsoft.Compute/galleries/applications",
              "apiVersion": "2024-03-03",
              "name": "apps/web",
              "location": "westeurope",
              "properties": { "supportedOSType": "Windows" }
            }"#,
        ),
        Example::passes(Base::Arm, applications!("agent", "1.0.0")),
    ],
};

macro_rules! applications {
    ($name:literal, $version:literal) => {
        concat!(
            r#""vm.applicationProfile.galleryApplications": [
              { "packageReferenceId": "[resourceId('Microsoft.Compute/galleries/applications/versions', 'apps', 'web', '1.0.0')]" },
              { "packageReferenceId": "[resourceId('Microsoft.Compute/galleries/applications/versions', 'apps', '"#,
            $name, "', '", $version, r#"')]" }]"#
        )
    };
}

use applications;

const VERSION: &str = "microsoft.compute/galleries/applications/versions";

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let list = set.vm.get("applicationProfile.galleryApplications");
    if list.is_set().is_no() {
        return;
    }
    out.when(list.count().is(|count| count > 25) & Truth::PROBABLY, || {
        Finding::at(list, "A scale set takes at most 25 applications.")
            .help("Combine or remove some.")
    });
    for agent in set.os_configurations().map(|os| os.get("provisionVMAgent")) {
        out.when(list.is_set() & agent.is_false() & Truth::PROBABLY, || {
            Finding::at(
                agent,
                format!("{}, but the VM agent installs the applications.", agent.stated()),
            )
            .help("Turn the agent on.")
            .fix(Fix::review("Provision the VM agent").set(agent, true))
        });
    }

    let mut seen: Vec<(Field<'a>, ResourceId<'a>)> = Vec::new();
    for item in list.items() {
        let field = item.get("packageReferenceId");
        let Some(id) = set.stack.id(field).value().filter(|id| id.kind() == VERSION) else {
            continue;
        };
        let is_sibling =
            |other: ResourceId<'a>| id.parent().zip(other.parent()).is_some_and(|(a, b)| a.is(b));
        if let Some(&(first, other)) = seen.iter().find(|(_, other)| is_sibling(*other)) {
            out.when(field.is_set() & first.is_set() & (Truth::PROBABLY | id.is(other)), || {
                Finding::at(
                    field,
                    "This application is listed twice, and an instance takes one version of it.",
                )
                .related(first, "It is also listed here.")
                .help("Keep one version.")
                .fix(Fix::review("Remove this version").remove(item))
            });
        }
        seen.push((field, id));
        check_application(set, field, id, out);
    }
}

fn check_application<'a>(
    set: &ScaleSet<'a>,
    field: Field<'a>,
    id: ResourceId<'a>,
    out: &mut Findings<'a>,
) {
    if let Some(application) =
        id.parent().and_then(|it| set.stack.find(it)).filter(|it| !it.is_data)
    {
        let supported = application.get("properties.supportedOSType");
        out.when_known(
            Os::of(supported).zip(set.os()),
            |(a, b)| field.is_set() & (a != b),
            |(its, own)| {
                Finding::at(
                    field,
                    format!(
                        "This application is for {}, but the scale set runs {}.",
                        its.name(),
                        own.name()
                    ),
                )
                .related(supported, "Its operating system is set here.")
                .help("Use an application for the scale set's operating system.")
            },
        );
    }
    if let Some(version) = declared(set.resource, field, VERSION) {
        let (regions, location) =
            (version.get("properties.publishingProfile.targetRegions"), set.get("location"));
        let is_elsewhere =
            regions.is_set() & regions.all(|region| other_region(region.get("name"), location));
        out.when(is_elsewhere, || {
            Finding::at(
                field,
                format!("This application version is not replicated to {}.", location.shown()),
            )
            .related(regions, "These are its regions.")
            .help("Add the scale set's region to them.")
        });
    }
}
