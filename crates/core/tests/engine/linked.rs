//! What the resources around a scale set say about its traffic, its access and its provider.

use vmsslint_core::{Severity, analyze};

use crate::support::{HCL, hcl, project};

const NETWORK: &str = r#"
resource "azurerm_virtual_network" "net" {
  name                = "net"
  resource_group_name = "example"
  location            = "westeurope"
  address_space       = ["10.0.0.0/16"]
}
resource "azurerm_subnet" "app" {
  name                 = "app"
  resource_group_name  = "example"
  virtual_network_name = azurerm_virtual_network.net.name
  address_prefixes     = ["10.0.1.0/24"]
}
resource "azurerm_lb" "lb" {
  name                = "lb"
  resource_group_name = "example"
  location            = "westeurope"
  sku                 = "Standard"
  frontend_ip_configuration {
    name                 = "front"
    public_ip_address_id = data.azurerm_public_ip.front.id
  }
}
resource "azurerm_lb_backend_address_pool" "web" {
  name            = "web"
  loadbalancer_id = azurerm_lb.lb.id
}
resource "azurerm_lb_probe" "web" {
  name            = "web"
  loadbalancer_id = azurerm_lb.lb.id
  port            = 8080
}
resource "azurerm_lb_rule" "web" {
  name                           = "web"
  loadbalancer_id                = azurerm_lb.lb.id
  protocol                       = "Tcp"
  frontend_port                  = 80
  backend_port                   = 80
  frontend_ip_configuration_name = "front"
  backend_address_pool_ids       = [azurerm_lb_backend_address_pool.web.id]
  probe_id                       = azurerm_lb_probe.web.id
  disable_outbound_snat          = true
}
resource "azurerm_network_security_group" "web" {
  name                = "web"
  resource_group_name = "example"
  location            = "westeurope"
}
"#;

const ATTACHED: &str = r#"
resource "azurerm_subnet_network_security_group_association" "web" {
  subnet_id                 = azurerm_subnet.app.id
  network_security_group_id = azurerm_network_security_group.web.id
}
"#;

/// The scale set in that network and pool, with more lines in it and more blocks beside it.
fn balanced(inside: &str, beside: &str) -> String {
    let line = HCL.lines().find(|line| line.contains("subnet_id")).unwrap();
    let joined = "subnet_id = azurerm_subnet.app.id\n\
        load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.web.id]";
    let set = hcl(inside).replace(line, joined);
    set + NETWORK + beside
}

/// A separate security rule, from its priority, direction, access, peer and port.
fn rule(words: &str) -> String {
    let [priority, direction, access, peer, port] = words.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{words}")
    };
    let [source, destination] = if direction == "Inbound" { [peer, "*"] } else { ["*", peer] };
    format!(
        "resource \"azurerm_network_security_rule\" \"r{priority}\" {{\nname = \"r{priority}\"\n\
         resource_group_name = \"example\"\nnetwork_security_group_name = \"web\"\n\
         priority = {priority}\ndirection = \"{direction}\"\naccess = \"{access}\"\n\
         protocol = \"*\"\nsource_port_range = \"*\"\ndestination_port_range = \"{port}\"\n\
         source_address_prefix = \"{source}\"\ndestination_address_prefix = \"{destination}\"\n}}\n"
    )
}

fn messages(rule: &str, text: &str) -> String {
    let findings = analyze(&project(&[("main.tf", text)])).findings.into_iter();
    findings.filter(|it| it.rule == rule).map(|it| it.message).collect()
}

#[track_caller]
fn assert_says(found: &str, expected: &str) {
    assert!(
        found.contains(expected) && found.is_empty() == expected.is_empty(),
        "{expected}: {found}"
    );
}

#[test]
fn security_rules_apply_in_the_order_of_their_priorities() {
    let (web, probe) =
        ("100 Inbound Allow Internet 79-81", "110 Inbound Allow AzureLoadBalancer *");
    for (rules, expected) in [
        (&[][..], "No rule"),
        (&[web], ""),
        (&["100 Inbound Allow VirtualNetwork 80"], "No rule"),
        (&["100 Inbound Allow ${data.http.office.body} 80"], ""),
        (&[web, "200 Inbound Deny * *"], "health probe on port `8080`"),
        (&[web, "200 Inbound Deny Internet *"], ""),
        (&[web, probe, "200 Inbound Deny * *"], ""),
        (&[web, probe, "105 Inbound Deny 10.0.0.0/16 *"], ""),
        (&["300 Inbound Allow * 80", probe, "200 Inbound Deny * *"], "denies the load-balanced"),
    ] {
        let rules: String = rules.iter().map(|it| rule(it)).collect();
        assert_says(&messages("traffic-blocked", &balanced("", &(rules + ATTACHED))), expected);
    }
}

#[test]
fn a_group_that_may_be_attached_is_not_reported_missing() {
    assert_says(&messages("traffic-blocked", &balanced("", "")), "Neither");
    let unplaced = ATTACHED.replace("azurerm_subnet.app.id", "data.external.it.result.id");
    let unread = "module \"rules\" {\n  source = \"acme/rules/azurerm\"\n}\n";
    for beside in [&unplaced, unread] {
        assert_says(&messages("traffic-blocked", &balanced("", beside)), "");
    }
}

#[test]
fn a_download_needs_a_way_out() {
    let installs = r##"custom_data = base64encode("#cloud-config\npackages: [git]")"##;
    let gateway = ATTACHED.replace("network_security_group", "nat_gateway");
    let found = |text: &str| messages("no-outbound-path", text);
    assert_says(&found(&balanced(installs, "")), "Standard load balancer");
    assert_says(&found(&balanced("", "")), "");
    assert_says(&found(&balanced(installs, &gateway)), "");
    assert_says(
        &found(&balanced(installs, "").replace("snat          = true", "snat = false")),
        "",
    );
    let denied = gateway + ATTACHED + &rule("100 Outbound Deny Internet *");
    assert_says(&found(&balanced(installs, &denied)), "denies outbound");
}

#[test]
fn a_written_id_must_name_a_declared_part() {
    let naming = |name: &str| {
        let id = format!("= [\"${{azurerm_lb.lb.id}}/backendAddressPools/{name}\"]");
        balanced("", "").replacen("= [azurerm_lb_backend_address_pool.web.id]", &id, 1)
    };
    assert_says(&messages("referenced-part-missing", &naming("api")), "named `api`");
    assert_says(&messages("referenced-part-missing", &naming("Web")), "");
    assert_says(&messages("reference-not-awaited", &naming("web")), "address_pool.web`");
}

#[test]
fn the_provider_block_is_held_to_its_schema() {
    let errors = |body: &str| {
        let text = format!("{HCL}provider \"azurerm\" {{\n{body}\n}}\n");
        let findings = analyze(&project(&[("main.tf", &text)])).findings.into_iter();
        findings.filter(|it| it.severity != Severity::Advice).map(|it| it.rule).collect::<Vec<_>>()
    };
    assert_eq!(errors("features {}\nuse_oidc = true"), [""; 0]);
    assert_eq!(errors("alias = \"callers\""), [""; 0]);
    assert_eq!(errors("use_oidc = true"), ["missing-argument"]);
    assert_eq!(errors("features = {}"), ["block-written-as-argument"]);
    let misspelled = "features {\nvirtual_machine_scale_set {\nforce_delet = true\n}\n}";
    assert_eq!(errors(misspelled), ["unknown-argument"]);
}

#[test]
fn each_part_of_a_rendered_document_is_checked() {
    let rendered = |kind: &str, content: &str| {
        let data = format!(
            "data \"cloudinit_config\" \"it\" {{\npart {{\ncontent_type = \"{kind}\"\n\
             content = \"{content}\"\n}}\n}}\n"
        );
        balanced("custom_data = data.cloudinit_config.it.rendered", &data)
    };
    let config = rendered("text/cloud-config", "timezone: UTC\\nrun_cmd: [ls]");
    assert_says(&messages("invalid-cloud-config", &config), "Line 2 of part 1");
    assert_says(&messages("custom-data-ignored", &config), "");
    assert_says(&messages("custom-data-ignored", &rendered("text/x-shellscript", "ls")), "part 1");
}

/// The scale set with a line in its IP configuration, after its subnet.
fn joining(line: &str) -> String {
    let subnet = HCL.lines().find(|line| line.contains("subnet_id")).unwrap();
    HCL.replace(subnet, &format!("{subnet}\n{line}"))
}

#[test]
fn a_set_has_an_index_only_after_a_conversion() {
    let is_refused = |kind: &str| {
        let module = joining("application_gateway_backend_address_pool_ids = [var.pools[0].id]")
            + &format!("variable \"pools\" {{\n  type = {kind}\n}}");
        let root = "module \"web\" {\n  source = \"./web\"\n  \
            pools = azurerm_application_gateway.this.backend_address_pool\n}";
        let report = analyze(&project(&[("main.tf", root), ("web/main.tf", &module)]));
        report.findings.iter().any(|it| it.rule == "set-indexed")
    };
    assert!(is_refused("any"));
    assert!(!is_refused("list(any)"));
}

#[test]
fn an_index_past_the_subnets_is_found_in_bicep() {
    let reading = |index: usize, beside: &str| {
        let text = format!(
            "resource net 'Microsoft.Network/virtualNetworks@2024-05-01' = {{
  name: 'net'
  properties: {{ subnets: [{{ name: 'app' }}] }}
}}
resource web 'Microsoft.Compute/virtualMachineScaleSets@2024-07-01' = {{
  name: 'web'
  properties: {{ virtualMachineProfile: {{ networkProfile: {{ networkInterfaceConfigurations: [{{
    properties: {{ ipConfigurations: [{{
      properties: {{ subnet: {{ id: net.properties.subnets[{index}].id }} }}
    }}] }}
  }}] }} }} }}
}}
{beside}"
        );
        let report = analyze(&project(&[("main.bicep", &text)]));
        report.findings.iter().any(|it| it.rule == "referenced-part-missing")
    };
    let separate = "resource data 'Microsoft.Network/virtualNetworks/subnets@2024-05-01' = {\n  \
        parent: net\n  name: 'data'\n}";
    assert_eq!([reading(0, ""), reading(1, ""), reading(1, separate)], [false, true, false]);
}

#[test]
fn an_index_is_judged_only_where_it_counts_in_the_resources_own_list() {
    let line = HCL.lines().find(|line| line.contains("subnet_id")).unwrap();
    let found = |id: &str, more: &str| {
        let id = id.replace("SET", "azurerm_virtual_network.net.subnet");
        let root = format!(
            "resource \"azurerm_virtual_network\" \"net\" {{\nname = \"net\"\n\
             resource_group_name = \"example\"\nsubnet {{\nname = \"app\"\n}}\n{more}\n}}\n\
             module \"set\" {{\nsource = \"./set\"\nid = {id}\n}}\n"
        );
        let set = HCL.replace(line, "subnet_id = var.id") + "variable \"id\" {\ntype = string\n}\n";
        let report = analyze(&project(&[("main.tf", &root), ("set/main.tf", &set)]));
        let mut rules = report.findings.into_iter().map(|it| it.rule);
        rules.find(|it| it == "set-indexed" || it == "referenced-part-missing").unwrap_or_default()
    };
    for (id, expected) in [
        ("SET[0].id", "set-indexed"),
        ("true ? SET[0].id : null", "set-indexed"),
        ("(true ? SET : tolist([]))[0].id", ""),
        ("tolist(SET)[0].id", ""),
        ("tolist(SET)[1].id", "referenced-part-missing"),
        ("element(tolist(SET), 1).id", ""),
        ("tolist(setunion(SET, data.a_b.c.d))[1].id", ""),
    ] {
        assert_eq!(found(id, ""), expected, "{id}");
    }
    assert_eq!(found("tolist(SET)[1].id", "lifecycle {\nignore_changes = [subnet]\n}"), "");
}
