use vmsslint_api::{File, Format, Mode, Report, Request, Severity};

use super::explain;
use crate::rule::{Base, Example};
use crate::{analyze, rules};

const SPECIALIZED: &str = "specialized-image-with-os-profile";
const GENERALIZED: &str = "generalized-image-without-os-profile";

const BOXED: &str = r#"╷
│ Error: creating Linux Virtual Machine Scale Set: unexpected status 400: Parameter
│ 'osProfile' is not allowed.
│
│   with azurerm_linux_virtual_machine_scale_set.this,
│   on main.tf line 1, in resource "azurerm_linux_virtual_machine_scale_set" "this":
│    1: resource "azurerm_linux_virtual_machine_scale_set" "this" {
│
╵
"#;

const WRAPPINGS: [&str; 11] = [
    BOXED,
    "Parameter 'osProfile' is not allowed.\n",
    "PARAMETER “OSPROFILE” IS NOT AL\r\nLOWED\r\n",
    "\u{1b}[31m│\u{1b}[0m \u{1b}[1mError: \u{1b}[0mParameter 'osProfile'\n\u{1b}[31m│\u{1b}[0m \
     is not allowed\n",
    "[31m│[0m Error: Parameter 'osProfile'\n[31m│[0m is not allowed\n",
    "2025-01-02T03:04:05.678Z │ Error: Parameter 'osProfile' is\n2025-01-02T03:04:05.679Z │ not \
     allowed\n",
    "Error: creating: StatusCode=400 -- Original Error:\nCode=\"InvalidParameter\" \
     Message=\"Parameter 'osProfile' is not allowed.\"\n\n  on main.tf line 1, in resource \"a\" \
     \"b\":\n   1: resource \"a\" \"b\" {\n",
    "(InvalidParameter) Parameter 'osProfile' is not allowed.\nCode: InvalidParameter\nTarget: \
     osProfile\n",
    "{\"status\":\"Failed\",\"error\":{\"message\":\"{\\r\\n \\\"message\\\": \\\"Parameter \
     \\u0027osProfile\\u0027 is not allowed.\\\"}\"}}\n",
    "{\n  \"code\": \"InvalidParameter\",\n  \"target\": \"osProfile\",\n  \"message\": \
     \"Parameter 'osProfile' is not allowed.\"\n}\n",
    "Message: Parameter &#39;osProfile&#39; is not allowed.\n",
];

fn causes(message: &str) -> Vec<String> {
    explain(message).matches.into_iter().map(|cause| cause.rule).collect()
}

fn text(base: Base, lines: &'static str) -> String {
    Example::fails(base, lines).info().files.remove(0).text
}

fn on_unknown_image() -> String {
    text(Base::Linux, "source_image_reference = null\nsource_image_id = var.image_id")
}

fn checked(mode: Mode, files: &[(&str, &str)]) -> Report {
    let mut request =
        Request::new(files.iter().map(|&(name, text)| File::new(name, text)).collect());
    request.options.mode = mode;
    analyze(&request)
}

fn pasted(text: &str) -> Report {
    checked(Mode::Paste, &[("main.tf", text)])
}

fn best(report: &Report) -> Option<&str> {
    Some(&report.explanation.as_ref()?.matches.first()?.rule)
}

/// The rule and the line of each finding that is more than advice.
fn faults(report: &Report) -> Vec<(&str, usize)> {
    let grave = report.findings.iter().filter(|finding| finding.severity != Severity::Advice);
    grave.map(|finding| (&*finding.rule, finding.range.start.line as usize)).collect()
}

#[test]
fn a_message_alone_is_explained_in_any_wrapping() {
    for message in WRAPPINGS {
        assert_eq!(causes(message), [SPECIALIZED], "{message}");
        let report = pasted(message);
        assert_eq!(best(&report), Some(SPECIALIZED), "{message}");
        assert_eq!(report.inputs[0].format, Format::ErrorMessage, "{message}");
        assert!(report.findings.is_empty() && report.notices.is_empty(), "{message}");
    }
}

#[test]
fn every_text_of_a_rule_leads_to_it() {
    for rule in rules() {
        for text in &rule.errors {
            let message = format!("Error: creating \"web\": {}.", text.replace('…', "x1"));
            assert!(causes(&message).contains(&rule.name), "{}: {text}", rule.name);
        }
    }
}

#[test]
fn the_closest_text_comes_first() {
    let found = causes("Required parameter 'osProfile' is missing (null).");
    assert_eq!(found, [GENERALIZED, "missing-property"]);
}

#[test]
fn an_excerpt_is_recognised() {
    assert_eq!(causes("cannot boot Hypervisor Generation '2'"), ["size-cannot-boot-generation"]);
    assert_eq!(causes("VMExtensions per handler not"), ["duplicate-extension-handler"]);
}

#[test]
fn an_unknown_message_is_not_guessed_at() {
    for message in [
        "",
        "is not allowed",
        "Parameter 'licenseType' is not allowed.",
        "error: your branch conflicts with main",
        "Error: the scale set is not supported by this virtual machine",
    ] {
        let explanation = explain(message);
        assert!(explanation.matches.is_empty() && explanation.outside.is_none(), "{message}");
    }
    let report = pasted("Error: the moon is in the wrong phase\n");
    assert!(report.explanation.is_some_and(|it| it.matches.is_empty()));
    assert!(pasted("Why does my scale set fail?").refusal.is_some());
}

#[test]
fn a_cause_outside_the_text_is_named() {
    for (message, word) in [
        ("results in exceeding approved standardDSv5Family Cores quota", "quota"),
        ("Code=\"ZonalAllocationFailed\"", "capacity"),
        ("(LinkedAuthorizationFailed) The client has permission, however", "permission"),
        ("Resource 'web' was disallowed by policy.", "Policy"),
        ("You have not accepted the legal terms on this subscription", "terms"),
        ("VMExtensionProvisioningError: command terminated with exit status=1", "script"),
    ] {
        assert!(explain(message).outside.is_some_and(|it| it.contains(word)), "{message}");
    }
    let wrapped = explain("VMExtensionProvisioningError: 'commandToExecute' is not specified");
    assert_eq!((&*wrapped.matches[0].rule, wrapped.outside), ("invalid-script-settings", None));
}

#[test]
fn with_a_configuration_it_settles_the_question_and_leads_to_the_line() {
    let configuration = on_unknown_image();
    let line = faults(&pasted(&configuration))[0].1;
    for message in WRAPPINGS {
        let below = pasted(&format!("{configuration}\n{message}"));
        assert_eq!(faults(&below), [(SPECIALIZED, line)], "{message}");
        let above = pasted(&format!("{message}{configuration}"));
        assert_eq!(faults(&above), [(SPECIALIZED, line + message.lines().count())], "{message}");
        let apart = checked(Mode::Project, &[("error.txt", message), ("main.tf", &configuration)]);
        assert_eq!(faults(&apart), [(SPECIALIZED, line)], "{message}");
    }
}

#[test]
fn a_message_is_found_in_a_paste_under_the_name_of_any_format() {
    let error = "Error: Parameter 'osProfile' is not allowed.\n\n";
    for (name, code) in [("main.bicep", "param a string\n"), ("main.tofu", "locals {}\n")] {
        let report = checked(Mode::Paste, &[(name, &[error, code].concat())]);
        assert_eq!(best(&report), Some("specialized-image-with-os-profile"), "{name}");
        assert_eq!(faults(&report), [], "{name}");
    }
}

#[test]
fn a_template_is_told_from_a_message() {
    let template = text(Base::Arm, "");
    for message in WRAPPINGS {
        for paste in [format!("{message}{template}"), format!("{template}{message}")] {
            let report = pasted(&paste);
            assert_eq!((report.scale_sets.len(), faults(&report)), (1, vec![]), "{message}");
            assert_eq!(best(&report), Some(SPECIALIZED), "{message}");
        }
    }
}

#[test]
fn a_missing_profile_means_generalized() {
    let lines = "os_profile = null\nsource_image_reference = null\nsource_image_id = var.image_id";
    let message = "Required parameter 'osProfile' is missing (null).\n";
    let report = pasted(&(text(Base::Orchestrated, lines) + message));
    assert_eq!(faults(&report).iter().map(|it| it.0).collect::<Vec<_>>(), [GENERALIZED]);
}

#[test]
fn a_message_settles_only_the_image_that_it_is_about() {
    let other = on_unknown_image().replace("\"this\"", "\"other\"").replace("var.image", "var.b");
    let both = on_unknown_image() + &other;
    let count = |message| {
        faults(&pasted(&format!("{both}{message}"))).iter().filter(|it| it.0 == SPECIALIZED).count()
    };
    assert_eq!(count(BOXED), 1);
    assert_eq!(count(WRAPPINGS[1]), 0);
}

#[test]
fn a_cause_with_a_finding_comes_first() {
    let message = "Error: An argument named \"enable_ip_forwarding\" is not expected here.\n";
    let configuration = text(Base::Linux, "colour = 1");
    assert_ne!(causes(message).len(), 1);
    assert_eq!(best(&pasted(&(configuration + message))), Some("unknown-argument"));
    let renamed = text(Base::Linux, "scale_in_policy = \"Default\"");
    assert_eq!(best(&pasted(&(renamed + message))), Some("renamed-argument"));
}

#[test]
fn words_inside_a_configuration_are_no_message() {
    let words = "Error: Parameter 'osProfile' is not allowed";
    for beside in [
        format!("locals {{\n  a = <<-EOT\n{words}\n│\nEOT\n}}\n"),
        format!("locals {{\n  a = [\n    {{ \"code\" : \"{words}\" }},\n  ]\n}}\n"),
        format!("/*\n{words} */\n"),
        format!("# {words}\n"),
    ] {
        let report = pasted(&(text(Base::Linux, "") + &beside));
        assert!(report.explanation.is_none() && faults(&report).is_empty(), "{beside}");
    }
}
