//! Input that cannot be checked says why, and silence never passes for approval.

use vmsslint_core::{Request, analyze};

use crate::support::*;

#[track_caller]
pub(crate) fn assert_refused(request: &Request, cause: &str) {
    let report = analyze(request);
    assert!(report.refusal.as_ref().is_some_and(|it| it.contains(cause)), "{:?}", report.refusal);
    assert!(report.findings.is_empty() && report.scale_sets.is_empty());
}

#[test]
fn text_in_no_language_of_ours_is_named() {
    assert_refused(&Request::default(), "empty");
    for (text, cause) in [
        (" \r\n", "empty"),
        ("\u{feff}", "empty"),
        ("Good morning.", "plain text"),
        ("kind: Pod\nspec:\n  - name: a\n", "YAML"),
        ("PK\u{3}\u{4}\0\0", "binary"),
        ("Terraform will perform the following actions:\n", "terraform show -json"),
    ] {
        assert_refused(&paste(text), cause);
    }
}

#[test]
fn terraforms_state_is_refused_under_any_name() {
    for state in [
        r#"{"version": 4, "terraform_version": "1.9.0", "resources": []}"#,
        r#"{"format_version":"1.0","terraform_version":"1.9.0","values":{}}"#,
    ] {
        assert_refused(&paste(state), "Terraform's state");
        for name in ["state.json", "terraform.tfstate"] {
            assert_refused(&project(&[(name, state)]), "Terraform's state");
        }
    }
    let tagged = resource(r#""tags": { "terraform_version": "1.9.0" },"#);
    assert_eq!(analyze(&file(&tagged)).scale_sets.len(), 1);
}

#[test]
fn a_provider_release_that_is_none_is_refused() {
    let mut request = file(HCL);
    request.options.provider_version = Some("newest".into());
    assert_refused(&request, "`newest`");
}

#[test]
fn a_refusal_says_when_it_is_about_the_text_before_a_change() {
    let mut request = paste(HCL);
    request.before = paste("Good morning.").files;
    assert_refused(&request, "before the change");
}

#[test]
fn input_without_a_scale_set_says_so() {
    for text in ["resource \"azurerm_resource_group\" \"a\" {}\n", &template("", "")] {
        assert!(analyze(&file(text)).notices[0].starts_with("No scale set"));
    }
}

#[test]
fn a_template_may_quote_a_plan_and_name_a_release_of_terraform() {
    let tags = r#""tags": { "terraform_version": "1.9.0",
      "note": "Wait for Terraform will perform the following actions" },"#;
    let text = template("", &resource(tags)).replacen('{', r#"{ "version": "1","#, 1);
    assert_eq!(analyze(&project(&[("main.json", &text)])).scale_sets.len(), 1);
    assert_eq!(analyze(&paste(&text)).scale_sets.len(), 1);
}
