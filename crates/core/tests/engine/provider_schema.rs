//! What the rules' examples cannot show: how grave a finding is, and the text that a fix writes.

use vmsslint_api::{File, Finding, Mode, Request, Safety, Severity};

use vmsslint_core::{analyze, fix_all};

const LINUX: &str = "linux_virtual_machine_scale_set";
const LEGACY: &str = "virtual_machine_scale_set";

/// A paste of one resource whose body is elided, so that it lacks nothing.
fn request(release: &str, kind: &str, body: &str) -> Request {
    let text = format!("resource \"azurerm_{kind}\" \"this\" {{\n...\n{body}\n}}\n");
    let mut request = Request::new(vec![File::new("main.tf", text)]);
    request.options.mode = Mode::Paste;
    request.options.provider_version = Some(release.into());
    request
}

fn findings(request: &Request) -> Vec<Finding> {
    let family = vmsslint_rules::FAMILIES.iter().find(|it| it.name == "schema").unwrap();
    let is_ours = |found: &Finding| family.rules().any(|rule| rule.name == found.rule);
    analyze(request).findings.into_iter().filter(is_ours).collect()
}

/// The rule and the severity of each finding.
fn verdicts(release: &str, kind: &str, body: &str) -> String {
    let found = findings(&request(release, kind, body));
    let verdict = |found: &Finding| format!("{:?} {}", found.severity, found.rule);
    found.iter().map(verdict).collect::<Vec<_>>().join(", ")
}

/// The body after each finding's first fix, on one line.
fn fixed(release: &str, kind: &str, body: &str) -> String {
    let mut request = request(release, kind, body);
    while let Some(fix) = findings(&request).iter().find_map(|found| found.fixes.first()) {
        request.files = vmsslint_core::apply_fix(&request.files, fix).unwrap();
    }
    let words: Vec<_> = request.files[0].text.split_whitespace().filter(|w| *w != "...").collect();
    words[4..words.len() - 1].join(" ")
}

#[test]
fn a_release_after_the_data_may_have_any_name() {
    assert_eq!(verdicts("4.74.0", LINUX, "novelty = 1"), "Error unknown-argument");
    assert_eq!(verdicts(">= 4", LINUX, "novelty = 1"), "Warning unknown-argument");
    assert_eq!(verdicts(">= 4", LINUX, "instanses = 1"), "Error unknown-argument");
    assert_eq!(verdicts(">= 4", LINUX, "admin_password_wo = 1"), "Warning unknown-argument");
    assert_eq!(verdicts("99", LINUX, "instanses = 1"), "Warning unknown-argument");
    assert_eq!(
        verdicts("4.999.0", LINUX, "priority = \"Free\""),
        "Warning argument-value-not-allowed"
    );
}

#[test]
fn releases_before_the_second_get_no_schema_errors() {
    assert_eq!(verdicts("1.44.0", LEGACY, "novelty = 1\ntags {\n}"), "");
    assert_eq!(verdicts(">= 1", LEGACY, "tags {\n}"), "Warning argument-written-as-block");
    assert_eq!(verdicts(">= 2", LEGACY, "tags {\n}"), "Error argument-written-as-block");
}

#[test]
fn a_fault_of_only_the_older_releases_is_none() {
    let body = "boot_diagnostics {\n}";
    assert_eq!(verdicts("2.35.0", LINUX, body), "Error missing-argument");
    assert_eq!(verdicts("2", LINUX, body), "");
}

#[test]
fn a_required_name_that_is_written_wrongly_is_not_also_missing() {
    for body in
        ["identity {\ntipe = \"SystemAssigned\"\n}", "type = \"SystemAssigned\"\nidentity {\n}"]
    {
        assert_eq!(verdicts("4", LINUX, body), "Error unknown-argument");
        assert_eq!(fixed("4", LINUX, body), "identity { type = \"SystemAssigned\" }");
    }
}

#[test]
fn a_loop_over_an_unknown_is_checked_once() {
    let body =
        "dynamic \"scale_in\" {\nfor_each = var.x\ncontent {\nrule = \"Any\"\nforce = 1\n}\n}";
    assert_eq!(
        verdicts("4", LINUX, body),
        "Warning argument-value-not-allowed, Error unknown-argument"
    );
}

#[test]
fn a_null_is_missing_only_from_a_block_that_is_generated() {
    let plan = |for_each, name| {
        let content = format!("content {{\n{name}\nproduct = \"a\"\npublisher = \"b\"\n}}");
        verdicts("4", LINUX, &format!("dynamic \"plan\" {{\nfor_each = {for_each}\n{content}\n}}"))
    };
    assert_eq!(plan("var.is_paid ? [1] : []", "name = null"), "");
    assert_eq!(plan("var.is_paid ? [1] : []", ""), "Error missing-argument");
    assert_eq!(plan("[1]", "name = null"), "Error missing-argument");
}

#[test]
fn a_splat_is_a_list_and_one_id_is_not() {
    let body = |ids| format!("identity {{\ntype = \"UserAssigned\"\nidentity_ids = {ids}\n}}");
    for ids in [
        "azurerm_x.y[*].id",
        "azurerm_x.y.*.id",
        "var.ids",
        "values(azurerm_x.y)[*].id",
        "module.m.id",
    ] {
        assert_eq!(verdicts("4", LINUX, &body(ids)), "", "{ids}");
    }
    assert!(fixed("4", LINUX, &body("azurerm_x.y.id")).contains("= [azurerm_x.y.id]"));
}

#[test]
fn json_may_write_a_block_as_an_object_or_a_list() {
    let json = |identity| {
        let resource =
            format!(r#"{{"azurerm_{LINUX}": {{"this": {{"//": 1, "identity": {identity}}}}}}}"#);
        let files = vec![File::new("main.tf.json", format!(r#"{{"resource": {resource}}}"#))];
        let found = findings(&Request::new(files));
        found.into_iter().filter(|found| !found.rule.starts_with("missing")).map(|found| found.rule)
    };
    assert_eq!(json(r#"{"type": "SystemAssigned"}"#).count(), 0);
    assert_eq!(json(r#"[{"type": "SystemAssigned"}]"#).count(), 0);
    assert!(json(r#"[{"type": "System"}]"#).eq(["argument-value-not-allowed"]));
}

#[test]
fn renames_keep_the_meaning_in_both_directions() {
    for (kind, old_release, old, new) in [
        (
            LINUX,
            "4.74",
            "automatic_os_upgrade_policy {\nenable_automatic_os_upgrade = true\n\
             disable_automatic_rollback = true\n}",
            "automatic_os_upgrade_policy {\nautomatic_os_upgrade_enabled = true\n\
             automatic_rollback_enabled = false\n}",
        ),
        (LINUX, "3.20", "scale_in_policy = var.rule", "scale_in {\nrule = var.rule\n}"),
        (
            LINUX,
            "3.28",
            "gallery_applications {\npackage_reference_id = var.id\n}",
            "gallery_application {\nversion_id = var.id\n}",
        ),
        (
            "subnet",
            "4.74",
            "service_endpoints = [\"Microsoft.Sql\", var.other]",
            "service_endpoint {\nservice = \"Microsoft.Sql\"\n}\n\
             service_endpoint {\nservice = var.other\n}",
        ),
        (
            "subnet",
            "2.7",
            "address_prefix = \"10.0.0.0/24\"",
            "address_prefixes = [\"10.0.0.0/24\"]",
        ),
        (
            "subnet",
            "3.0",
            "enforce_private_link_endpoint_network_policies = true",
            "private_endpoint_network_policies = \"Disabled\"",
        ),
    ] {
        assert_eq!(fixed("5.2", kind, old), new.replace('\n', " "));
        assert_eq!(fixed(old_release, kind, new), old.replace('\n', " "));
    }
}

#[test]
fn an_expression_is_carried_over_as_an_expression() {
    let policy =
        "automatic_os_upgrade_policy {\n...\ndisable_automatic_rollback = var.a || var.b\n}";
    assert!(fixed("5.2", LINUX, policy).contains("automatic_rollback_enabled = !(var.a || var.b)"));
    assert_eq!(
        fixed("5.2", "subnet", "service_endpoints = var.all"),
        "dynamic \"service_endpoint\" { for_each = var.all \
         content { service = service_endpoint.value } }"
    );
}

#[test]
fn an_upgrade_needs_only_safe_fixes() {
    let mut request =
        request("5.2", "windows_virtual_machine_scale_set", "enable_automatic_updates = false");
    assert_eq!(findings(&request)[0].severity, Severity::Error);
    request.files = fix_all(&request, Safety::Safe).files;
    assert!(request.files[0].text.contains("automatic_updates_enabled = false"));
}
