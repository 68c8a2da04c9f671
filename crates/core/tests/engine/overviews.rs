//! The summary and the linked resources that the report has for each scale set.

use vmsslint_core::{File, Mode, Overview, PartRole, Request, Standing, analyze};

use crate::support::hcl;

fn overviews(files: &[(&str, &str)]) -> Vec<Overview> {
    let mut request =
        Request::new(files.iter().map(|&(name, text)| File::new(name, text)).collect());
    request.options.mode = Mode::Project;
    analyze(&request).scale_sets.remove(0).overviews
}

fn example(name: &str) -> Overview {
    let path = format!("{}/../../web/examples/{name}", env!("CARGO_MANIFEST_DIR"));
    overviews(&[(name, &std::fs::read_to_string(path).unwrap())]).remove(0)
}

fn value<'o>(overview: &'o Overview, name: &str) -> Option<&'o str> {
    overview.summary.iter().find(|it| it.name == name).unwrap().value.as_deref()
}

#[test]
fn a_summary_has_the_values_that_azure_gets() {
    let overview = example("flexible.tf");
    let values: Vec<_> = overview.summary.iter().map(|it| it.value.as_deref().unwrap()).collect();
    let expected = "Standard_D2s_v5|ubuntu-24_04-lts server|3 to 30, by autoscale|1, 2, 3|\
        Flexible|Manual|None|None";
    assert_eq!(values.join("|"), expected);
    let parts: Vec<_> = overview.parts.iter().map(|it| (it.role, &*it.name, it.parent)).collect();
    assert_eq!(
        parts,
        [
            (PartRole::ScaleSet, "vmss-api", None),
            (PartRole::Image, "ubuntu-24_04-lts server", Some(0)),
            (PartRole::Subnet, "snet-api", Some(0)),
            (PartRole::LoadBalancer, "lb-api", Some(0)),
            (PartRole::Probe, "https", Some(3)),
            (PartRole::HealthSignal, "", Some(0)),
            (PartRole::Autoscale, "scale-api", Some(0)),
        ]
    );
}

#[test]
fn a_finding_sits_on_what_is_missing_or_on_the_link_at_fault() {
    for (name, rule, role, standing, is_on_link) in [
        (
            "rolling.tf",
            "rolling-without-health-signal",
            PartRole::HealthSignal,
            Standing::Missing,
            false,
        ),
        (
            "rolling.json",
            "rolling-without-health-signal",
            PartRole::HealthSignal,
            Standing::Missing,
            false,
        ),
        (
            "specialized.tf",
            "specialized-image-with-os-profile",
            PartRole::Image,
            Standing::Declared,
            true,
        ),
        (
            "custom-data.json",
            "custom-data-not-base64",
            PartRole::ScaleSet,
            Standing::Declared,
            false,
        ),
    ] {
        let spots = example(name).parts.into_iter().filter_map(|part| {
            let concern = part.findings.iter().find(|it| it.rule == rule)?;
            Some((part.role, part.standing, concern.is_on_link))
        });
        assert_eq!(spots.collect::<Vec<_>>(), [(role, standing, is_on_link)], "{name}");
    }
}

#[test]
fn each_environment_that_differs_has_its_values_and_their_origin() {
    let main = hcl("zones = var.zones") + "variable \"zones\" {}\n";
    let unknown = overviews(&[("main.tf", &main)]).remove(0);
    assert_eq!(
        (value(&unknown, "Zones"), unknown.summary[3].needs.as_deref()),
        (None, Some("var.zones"))
    );

    let (dev, prod) = ("zones = [\"1\"]", "zones = [\"1\", \"2\"]");
    let all = overviews(&[("main.tf", &main), ("dev.tfvars", dev), ("prod.tfvars", prod)]);
    let zones =
        all.iter().map(|it| (value(it, "Zones"), &*it.summary[3].place.as_ref().unwrap().file));
    assert!(zones.eq([(Some("1"), "dev.tfvars"), (Some("1, 2"), "prod.tfvars")]));
    assert_eq!(overviews(&[("main.tf", &hcl("count = 5"))]).len(), 1);
}

#[test]
fn no_secret_is_shown() {
    const SECRET: &str = "Zq9-x7Lm2Pw4Kd";
    let declared =
        format!("variable \"zone\" {{\n  sensitive = true\n  default = \"{SECRET}\"\n}}\n");
    for text in [
        hcl("zones = [var.zone]") + &declared,
        hcl(&format!("admin_password = \"{SECRET}\"\nzones = [\"{SECRET}\"]")),
    ] {
        assert!(!format!("{:?}", overviews(&[("main.tf", &text)])).contains(SECRET));
    }
}
