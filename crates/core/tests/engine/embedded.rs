//! ARM inside Terraform: `azapi_resource` bodies, and templates in a deployment resource.

use vmsslint_core::{Safety, analyze, fix_all};

use crate::severity::NOTHING;
use crate::support::*;

/// The scale set with a misspelt value, in each way that Terraform can hold it.
fn modules() -> [String; 4] {
    let set = RESOURCE.replace("ReadWrite", "ReadWrit");
    let body = &set[set.find("  \"sku\"").unwrap()..];
    let body = body.replace("\"[parameters('key')]\"", "var.key");
    let body = body.replace("\"[parameters('subnet')]\"", "var.subnet");
    let azapi = |body: String| {
        format!(
            "resource \"azapi_resource\" \"web\" {{\n  \
             type = \"Microsoft.Compute/virtualMachineScaleSets@2024-07-01\"\n  name = \"web\"\n  \
             parent_id = var.group\n  location = \"westeurope\"\n  body = {body}\n}}\n"
        )
    };
    let deployment = |content: String| {
        format!(
            "resource \"azurerm_resource_group_template_deployment\" \"web\" {{\n  \
             template_content = {content}\n}}\n"
        )
    };
    let template = template("", &set);
    [
        azapi(format!("{{\n{body}")),
        azapi(format!("jsonencode({{\n{body})")),
        deployment(format!("<<JSON\n{template}JSON")),
        deployment(format!("jsonencode({template})")),
    ]
}

#[test]
fn a_fault_is_shown_and_fixed_where_it_is_written() {
    for text in modules() {
        let request = file(&text);
        let finding = only(&request);
        assert_eq!(finding.rule, "invalid-property-value");
        assert!(text_at(&request, "main.tf", finding.range).ends_with("\"ReadWrit\""), "{text}");
        assert_eq!(analyze(&request).scale_sets[0].provider, None);
        let fixed = fix_all(&request, Safety::Review).files;
        assert_eq!(fixed[0].text, text.replace("ReadWrit", "ReadWrite"));
        assert_eq!(verdicts(&with_files(&request, fixed)), NOTHING);
    }
}

#[test]
fn a_template_takes_its_parameters_from_the_deployment() {
    let set = balanced(RESOURCE, "\"[parameters('even')]\"");
    let request = file(&format!(
        "resource \"azurerm_resource_group_template_deployment\" \"web\" {{\n  \
         parameters_content = jsonencode({{ even = {{ value = true }} }})\n  \
         template_content = <<JSON\n{}JSON\n}}\n",
        template(r#""even": {"type": "bool"},"#, &set)
    ));
    let finding = only(&request);
    assert_eq!(finding.rule, ZONE);
    assert!(finding.related.iter().any(|related| related.range.start.line == 2));
}

#[test]
fn a_template_in_a_file_is_checked_once_with_the_parameters_of_its_deployment() {
    let set = balanced(RESOURCE, "\"[parameters('even')]\"");
    let text = template(r#""even": {"type": "bool", "defaultValue": true},"#, &set);
    let request = |content: &str, even: bool| {
        let mut request = file(&format!(
            "resource \"azurerm_resource_group_template_deployment\" \"web\" {{\n  \
             parameters_content = jsonencode({{ even = {{ value = {even} }} }})\n  \
             template_content = {content}\n}}\n"
        ));
        request.files.push(vmsslint_core::File::new("set.json", &text));
        request
            .files
            .push(vmsslint_core::File::new("set.tftpl", text.replacen("true", "${on}", 1)));
        request
    };
    let from_file = "file(\"set.json\")";
    assert_eq!(only(&request(from_file, true)).file, "set.json");
    assert_eq!(verdicts(&request(from_file, false)), NOTHING);

    let mut rendered = request("templatefile(\"set.tftpl\", { on = false })", true);
    rendered.files.remove(1);
    let finding = only(&rendered);
    assert_eq!((&*finding.rule, &*finding.file, finding.range.start.line), (ZONE, "main.tf", 3));
}

#[test]
fn no_fix_mixes_the_expressions_of_a_template_with_those_of_terraform() {
    let fixed = |rule: &str, template: &str| {
        let text = format!(
            "resource \"azurerm_resource_group_template_deployment\" \"web\" {{\n  \
             template_content = jsonencode({template})\n}}\n"
        );
        let report = analyze(&file(&text));
        let finding = report.findings.iter().find(|it| it.rule == rule).unwrap();
        finding.fixes.first().map(|fix| fix.edits.iter().map(|it| &*it.text).collect::<String>())
    };
    let with = |key: &str, members: &str| {
        let set = RESOURCE.replacen(key, &format!("{members}, {key}"), 1);
        template(r##""script": {"type": "string", "defaultValue": "#!/bin/sh"},"##, &set)
    };
    let encoded = |data: &str| {
        let members = format!("\"customData\": \"{data}\"");
        fixed("custom-data-not-base64", &with("\"adminUsername\"", &members))
    };
    assert!(encoded("#!/bin/sh").unwrap().starts_with("base64encode("));
    assert_eq!(encoded("[parameters('script')]"), None);
    let (before, after) = RESOURCE.split_once("\"imageReference\"").unwrap();
    let after = after.split_once('}').unwrap().1;
    let set = format!("{before}\"imageReference\": {{ \"id\": \"app\" }}{after}");
    assert_eq!(fixed("image-id-malformed", &template("", &set)), None);
}
