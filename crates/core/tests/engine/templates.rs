//! What the examples of the rules on templates cannot show.

use vmsslint_api::{File, Mode, Request, Severity};

/// The severities of the findings of one rule on a scale set with these members.
fn severities(rule: &str, version: &str, properties: &str) -> Vec<Severity> {
    let text = format!(
        r#"{{"type": "Microsoft.Compute/virtualMachineScaleSets", {version}
                "properties": {{{properties}}}}}"#
    );
    let mut request = Request::new(vec![File::new("a.json", text)]);
    request.options.mode = Mode::Project;
    let findings = vmsslint_core::analyze(&request).findings.into_iter();
    findings.filter(|finding| finding.rule == rule).map(|finding| finding.severity).collect()
}

#[test]
fn only_what_the_schemas_settle_is_an_error() {
    use Severity::{Error, Warning};
    let (known, newer) = (r#""apiVersion": "2024-07-01","#, r#""apiVersion": "2099-01-01","#);
    let (slip, word) = (r#""overprovison": true"#, r#""upgradePolicy": {"mode": "Roling"}"#);
    let growing = r#""scaleInPolicy": {"rules": ["CheapestVM"]}"#;
    for (rule, version, properties, expected) in [
        ("unknown-property", known, slip, Error),
        ("unknown-property", newer, slip, Warning),
        ("unknown-property", "", slip, Warning),
        ("unknown-property", known, r#""colour": 1"#, Warning),
        ("invalid-property-value", "", word, Error),
        ("invalid-property-value", newer, word, Warning),
        ("invalid-property-value", known, growing, Warning),
    ] {
        assert_eq!(severities(rule, version, properties), [expected], "{version} {properties}");
    }
}

#[test]
fn a_region_is_added_to_the_list_that_a_loop_reads() {
    let template = r#"{
      "variables": { "regions": ["uksouth", "ukwest"] },
      "resources": [{
        "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
        "name": "images/app/1.0.0", "location": "westeurope",
        "properties": { "publishingProfile": { "copy": [{
          "name": "targetRegions", "count": "[length(variables('regions'))]",
          "input": { "name": "[variables('regions')[copyIndex('targetRegions')]]" }
        }] } }
      }]
    }"#;
    let request = Request::new(vec![File::new("azuredeploy.json", template)]);
    let report = vmsslint_core::analyze(&request);
    let found = report.findings.iter().find(|it| it.rule == "gallery-version-regions-invalid");
    let fixed = vmsslint_core::apply_fix(&request.files, &found.unwrap().fixes[0]).unwrap();
    assert_eq!(fixed[0].text, template.replace(r#""ukwest""#, r#""ukwest", "westeurope""#));
}
