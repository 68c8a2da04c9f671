//! `vmsslint migrate`.

use crate::project::{Project, VALID, with};

const LINUX: &str = "azurerm_linux_virtual_machine_scale_set";

/// The valid configuration's scale set under another label.
fn another(label: &str) -> String {
    let block = &VALID[VALID.find(&format!("resource \"{LINUX}\"")).unwrap()..];
    format!("resource \"{LINUX}\" \"{label}\" {}", &block[block.find('{').unwrap()..])
}

#[test]
fn every_scale_set_and_reference_is_rewritten_once() {
    let output = format!("output \"id\" {{\n  value = {LINUX}.second.id\n}}\n");
    let project =
        Project::new(&[("main.tf", VALID), ("more.tf", &another("second")), ("out.tf", &output)]);
    project.run("migrate . --to azapi --diff").assert_prints("+  value = azapi_resource.second.id");
    assert_eq!(project.read("out.tf"), output);

    let run = project.run("migrate . --to azapi");
    assert_eq!((run.status, run.err.matches("The live scale set survives").count()), (0, 2));
    assert!(project.read("out.tf").contains("value = azapi_resource.second.id"));
    let text = project.read("main.tf") + &project.read("more.tf");
    assert_eq!(text.matches("Azure/azapi").count(), 1);
    let checked = project.check(".");
    assert_eq!((checked.status, checked.each("scale_sets", "file").len()), (0, 2));

    assert_eq!(project.run("migrate . --to azapi").status, 0);
    assert_eq!(project.read("main.tf") + &project.read("more.tf"), text);
}

#[test]
fn a_refusal_gives_the_reason_and_leaves_the_file() {
    let text = with("vtpm_enabled = true");
    let project = Project::new(&[("main.tf", &text)]);
    project.run("migrate . --to flexible").assert_refused("Trusted Launch");
    assert_eq!(project.read("main.tf"), text);
}

/// A module whose image is an input, and two root modules that call it.
fn shared(dev: &str, prod: &str) -> Project {
    let start = VALID.find("source_image_reference").unwrap();
    let image = &VALID[start..=start + VALID[start..].find('}').unwrap()];
    let module = VALID.replace(image, "source_image_id = var.image") + "variable \"image\" {}\n";
    let call =
        |name, image| format!("module \"{name}\" {{\nsource = \"../m\"\nimage = \"{image}\"\n}}\n");
    let (dev, prod) = (call("a", dev), call("b", prod));
    Project::new(&[("m/main.tf", &module), ("dev/main.tf", &dev), ("prod/main.tf", &prod)])
}

#[test]
fn a_module_is_rewritten_once_and_for_all_the_root_modules_that_call_it() {
    let (plain, kept) = ("/sharedGalleries/a/images/plain", "/sharedGalleries/a/images/kept");
    let project = shared(plain, kept);
    let text = project.read("m/main.tf");
    project
        .run("migrate . --to azapi --assume os-state:kept=specialized")
        .assert_refused("in `prod`");
    shared(plain, "/communityGalleries/a/images/b")
        .run("migrate . --to azapi")
        .assert_refused("in `prod`: Its `source_image_id` is sent as `communityGalleryImageId`");
    assert_eq!(project.read("m/main.tf"), text);

    // The orchestrated resource alone refuses this name.
    project.run("migrate . --to flexible").assert_refused("The result would be wrong");
    project.write("m/main.tf", text.replace("operator", "deploy"));
    let run = project.run(&format!("migrate . --to flexible --only module.b.{LINUX}.web"));
    assert_eq!((run.status, run.err.matches("Rewrote").count()), (0, 1), "{}", run.err);
    assert!(run.err.contains("in `dev`") && run.err.contains("in `prod`"), "{}", run.err);
}

#[test]
fn callers_outside_the_named_path_are_judged_and_nothing_there_is_edited() {
    let project = shared("/sharedGalleries/a/images/plain", "/communityGalleries/a/images/b");
    project.commit();
    project.run("migrate m --to azapi").assert_refused("in `prod`");
    let project = shared("/sharedGalleries/a/images/plain", "/sharedGalleries/a/images/plain");
    project.commit();
    project.run("migrate dev --to azapi").assert_refused("outside the named path");
    project.write("m/main.tf", project.read("m/main.tf").replace("operator", "deploy"));
    let notes = project.run("migrate m --to flexible --diff").err;
    assert!(notes.contains("in `prod`") && !notes.contains("in `m`"), "{notes}");
    let run = project.run("migrate m --to azapi");
    assert!(run.status == 0 && run.err.contains("survives. Nothing changes."), "{}", run.err);
}
