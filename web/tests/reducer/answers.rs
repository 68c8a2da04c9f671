use vmsslint_api::File;
use vmsslint_web::state::Action;

use crate::driver::Driver;
use crate::{ERROR, HEALTHY};

const SPECIALIZED: &str = "specialized-image-with-os-profile";

/// A scale set that boots from the image `base` of a gallery.
fn using(gallery: &str) -> String {
    let (start, rest) = HEALTHY.split_once("  source_image_reference {").unwrap();
    let id = format!(
        "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/\
         Microsoft.Compute/galleries/{gallery}/images/base"
    );
    format!("{start}  source_image_id = \"{id}\"{}", rest.split_once('}').unwrap().1)
}

fn two_galleries() -> Driver {
    let mut page = Driver::with("");
    let prod = using("second").replace("-shop", "-render");
    page.open_folder(&[("dev/main.tf", &using("first")), ("prod/main.tf", &prod)]);
    page
}

#[test]
fn another_text_is_asked_about_again() {
    let other = using("first").replace("shop", "other");
    let replacements: [&dyn Fn(&mut Driver); 3] = [
        &|page| page.paste(&other),
        &|page| page.act(Action::SetFiles(vec![File::new("main.tf", &other)])),
        &|page| page.open_folder(&[("main.tf", &other)]),
    ];
    for replace in replacements {
        let mut page = Driver::with(&using("first"));
        page.answer_with("os-state:first/base", "specialized");
        assert!(page.has_finding(SPECIALIZED));
        replace(&mut page);
        assert!(page.questions() == ["os-state:first/base"] && !page.has_finding(SPECIALIZED));
    }
}

#[test]
fn each_gallery_is_asked_about_and_an_answer_by_name_alone_is_for_both() {
    let mut page = two_galleries();
    page.answer_with("os-state:first/base", "generalized");
    assert_eq!(page.questions(), ["os-state:second/base"]);
    let mut page = two_galleries();
    page.answer_with("os-state:base", "generalized");
    assert!(page.questions().is_empty());
}

#[test]
fn azures_refusal_contradicts_an_answer_for_the_scale_set_that_it_names() {
    let mut page = two_galleries();
    page.answer_with("os-state", "generalized");
    page.open_files(&[("error.txt", ERROR)]);
    let report = page.report();
    assert!(report.notices.iter().any(|it| it.starts_with("Azure contradicts your answer")));
    let errors = report.findings.iter().filter(|it| it.rule == SPECIALIZED);
    assert!(errors.map(|it| &it.file).eq(["prod/main.tf"]));
}

#[test]
fn an_error_leads_to_the_scale_set_that_it_names() {
    let mut page = two_galleries();
    page.answer_with("os-state", "specialized");
    page.open_files(&[("error.txt", ERROR)]);
    let report = page.report();
    let place = report.explanation.as_ref().unwrap().matches[0].place.as_ref().unwrap();
    assert_eq!(place.file, "prod/main.tf");
    assert_eq!(report.findings[page.state.open_finding().unwrap()].file, "prod/main.tf");
}

#[test]
fn an_answer_that_is_recorded_in_strict_json_keeps_it_strict() {
    let mut template: serde_json::Value =
        serde_json::from_str(include_str!("../../examples/specialized.json")).unwrap();
    let resources = template["resources"].as_array_mut().unwrap();
    resources.retain(|it| it["type"] == "Microsoft.Compute/virtualMachineScaleSets");
    resources[0].as_object_mut().unwrap().remove("dependsOn");
    let mut page = Driver::with(&serde_json::to_string_pretty(&template).unwrap());
    let key = page.questions().remove(0);
    page.act(Action::RecordAnswer { key: key.clone(), answer: "specialized".to_owned() });
    let recorded: serde_json::Value = serde_json::from_str(page.text()).unwrap();
    assert_eq!(recorded["resources"][0]["metadata"]["vmsslint-assume"][key], "specialized");
    assert!(page.has_finding(SPECIALIZED) && page.questions().is_empty());
}
