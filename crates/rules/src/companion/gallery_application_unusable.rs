use super::declared;
use crate::image::samples::application_version;
use crate::image::{APPLICATION_VERSION as VERSION, other_region};
use crate::model::ResourceId;
use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "gallery-application-unusable",
    summary: "A VM application cannot be installed on the scale set.",
    explanation: "A scale set takes at most 25 applications, and one version of each. Each must be \
        for its operating system, and be replicated to its region. The VM agent installs them. A \
        version has at most 10 replicas in a region, and is not encrypted. Its install command and \
        file names have at most 4,096 characters.",
    errors: &[
        "More than one VM Application was specified with the same packageReferenceId",
        "Current VM Application Version … supports OS … while current OSDisk's OS is",
        "Gallery application version resources currently don't support encryption",
        "The maximum number of VM applications … has been exceeded",
    ],
    sources: &[learn!("virtual-machines/vm-applications")],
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
        Example::fails(Base::Arm, applications!("agent", "1.0.0"))
            .beside(application_version!("1.0.0", r#""replicaCount": 11"#)),
        Example::fails(Base::Arm, applications!("agent", "1.0.0")).beside(application_version!(
            "1.0.0",
            r#""targetRegions": [{ "name": "westeurope", "encryption": { "osDiskImage": { "diskEncryptionSetId": "[resourceId('Microsoft.Compute/diskEncryptionSets', 'keys')]" } } }]"#
        )),
        Example::fails(Base::Arm, applications!("agent", "1.0.0")).beside(application_version!(
            "1.0.0",
            r#""manageActions": { "install": "[padLeft('true', 4097)]" }"#
        )),
        Example::passes(Base::Arm, applications!("agent", "1.0.0")),
    ],
    ..Rule::error(Check::ScaleSet(check))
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
            Finding::stating(agent, "but the VM agent installs the applications")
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
                let message =
                    "This application is listed twice, and an instance takes one version of it.";
                Finding::at(field, message)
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
                let message = format!(
                    "This application is for {}, but the scale set runs {}.",
                    its.name(),
                    own.name()
                );
                Finding::at(field, message)
                    .related(supported, "Its operating system is set here.")
                    .help("Use an application for the scale set's operating system.")
            },
        );
    }
    if let Some(version) = declared(set.resource, field, VERSION) {
        check_limits(version.get("properties.publishingProfile"), out);
        let (regions, location) =
            (version.get("properties.publishingProfile.targetRegions"), set.get("location"));
        let is_elsewhere =
            regions.is_set() & regions.all(|region| other_region(region.get("name"), location));
        out.when(is_elsewhere, || {
            let message =
                format!("This application version is not replicated to {}.", location.shown());
            Finding::at(field, message)
                .related(regions, "These are its regions.")
                .help("Add the scale set's region to them.")
        });
    }
}

fn check_limits<'a>(profile: Field<'a>, out: &mut Findings<'a>) {
    // What is unknown is hardly ever over a limit, so it is not listed as undecided.
    let shown = |fails: Truth<'a>| fails.or_no() & Truth::PROBABLY;
    for path in ["manageActions.install", "settings.packageFileName", "settings.configFileName"] {
        let text = profile.get(path);
        out.when(shown(text.text().is(|it| it.chars().count() > 4096)), || {
            Finding::at(text, format!("{text} has more than 4,096 characters."))
                .help("Shorten it. A long script can go into the package.")
        });
    }
    let regions = || profile.get("targetRegions").items();
    let counts = regions().map(|it| it.get("regionalReplicaCount"));
    for count in counts.chain([profile.get("replicaCount")]) {
        out.when(shown(count.number().is(|it| it > 10.0)), || {
            Finding::stating(count, "but a region holds at most 10")
                .help("Use fewer replicas.")
                .fix(Fix::review("Use 3").set(count, 3.0))
        });
    }
    for encryption in regions().map(|it| it.get("encryption")) {
        out.when(shown(encryption.is_set()), || {
            Finding::at(encryption, "An application version does not support encryption.")
                .help(format!("Remove {encryption}."))
                .fix(Fix::review("Remove the encryption").remove(encryption))
        });
    }
}
