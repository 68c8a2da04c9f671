//! Comments, names and strings that have nothing to do with a finding do not change it.

use vmsslint_core::{Request, analyze};

use crate::bicep::example;
use crate::support::{ZONE, faulty, file, hcl, paste, project, resource, template, verdicts};

fn reports(request: &Request, rule: &str) -> bool {
    analyze(request).findings.iter().any(|it| it.rule == rule)
}

#[test]
fn a_comment_does_not_change_the_format() {
    let (terraform, arm) = (hcl("zone_balance = true"), template("", &faulty("")));
    let bicep = example(ZONE);
    for (name, text) in [("main.tf", &*terraform), ("a.json", &arm), ("main.bicep", &bicep)] {
        for said in [
            "Terraform will perform the following actions:",
            r#""format_version": "1.2", "planned_values": {}"#,
            r#""resource": { "azurerm_subnet": {} }"#,
            r#"resource "azurerm_subnet" "a" {"#,
            "resource a 'Microsoft.Network/virtualNetworks@2024-01-01' = {",
        ] {
            for text in [format!("// {said}\n{text}"), format!("/*\n{said}\n*/\n{text}")] {
                assert!(reports(&paste(&text), ZONE), "{text}");
                assert!(reports(&project(&[(name, &text)]), ZONE), "{text}");
            }
        }
    }
}

#[test]
fn a_tag_does_not_make_a_template_terraform() {
    let text = faulty(r#""tags": { "resource": "azurerm_linux_virtual_machine_scale_set" },"#);
    assert!(reports(&paste(&text), ZONE));
}

#[test]
fn only_a_key_makes_an_agent_pool() {
    let is_pool = |tag: &str| {
        let text = hcl(&format!("overprovision = true\ntags = merge(var.tags, {{ {tag} }})"));
        reports(&paste(&text), "unfit-for-agent-pool")
    };
    assert!(is_pool(r#"__AzureDevOpsElasticPool = "a""#));
    assert!(is_pool(r#""__AzureDevOpsElasticPoolTimeStamp" : "a""#));
    assert!(!is_pool(r#"note = "has no __AzureDevOpsElasticPool tag""#));

    for tags in ["merge([var.tags, TAG]...)", "var.is_pool ? TAG : var.tags"] {
        let tags = tags.replace("TAG", r#"{ __AzureDevOpsElasticPool = "a" }"#);
        let text = hcl(&format!("overprovision = true\ntags = {tags}"));
        assert!(reports(&paste(&text), "unfit-for-agent-pool"), "{tags}");
    }

    let merged = r#""tags":
        "[union(parameters('tags'), createObject('__AzureDevOpsElasticPool', 'a'))]","#;
    let text = template(r#""tags": { "type": "object" },"#, &resource(merged));
    assert!(reports(&paste(&text), "unfit-for-agent-pool"));
}

#[test]
fn an_architecture_in_a_name_does_not_suggest_base64() {
    let reading = |name: &str| verdicts(&file(&hcl(&format!("user_data = file(\"{name}\")"))));
    assert_eq!(reading("init-arm64.yaml"), ["warning custom-data-not-base64"]);
    assert_eq!(reading("init.b64"), [""; 0]);
}

#[test]
fn a_reservation_is_held_against_the_sizes_of_a_mix() {
    let mismatches = |size: &str| {
        let text = format!(
            r#"resource "azurerm_orchestrated_virtual_machine_scale_set" "web" {{
              sku_name                      = "Mix"
              capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id
              sku_profile {{
                allocation_strategy = "LowestPrice"
                vm_sizes            = ["Standard_D2s_v5", "Standard_D4s_v5"]
              }}
            }}
            resource "azurerm_capacity_reservation_group" "this" {{
              name = "example"
            }}
            resource "azurerm_capacity_reservation" "this" {{
              name                          = "example"
              capacity_reservation_group_id = azurerm_capacity_reservation_group.this.id
              sku {{
                name = "{size}"
              }}
            }}"#
        );
        reports(&file(&text), "placement-group-mismatch")
    };
    assert!(mismatches("Standard_E2s_v5") && !mismatches("Standard_D4s_v5"));
}
