//! How sure a finding is.

use vmsslint_core::{Level, Severity, analyze};

use crate::support::*;

const ERROR: [&str; 1] = ["error zone-balance-without-zones"];
const WARNING: [&str; 1] = ["warning zone-balance-without-zones"];
pub(crate) const NOTHING: [&str; 0] = [];

#[test]
fn the_inputs_of_these_tests_are_valid() {
    for text in [HCL, RESOURCE, &template("", RESOURCE)] {
        assert_eq!(verdicts(&file(text)), NOTHING);
        assert_eq!(analyze(&file(text)).scale_sets.len(), 1);
    }
}

#[test]
fn a_default_is_the_value_unless_values_evidently_come_from_elsewhere() {
    let module = hcl("zone_balance = var.even") + "variable \"even\" { default = true }\n";
    assert_eq!(verdicts(&file(&module)), WARNING, "a library has callers");
    assert_eq!(verdicts(&paste(&module)), ERROR);
    let module = module + "provider \"azurerm\" {\n  features {}\n}\n";
    assert_eq!(verdicts(&file(&module)), ERROR);
    for secret in ["variable \"admin_password\" {}\n", "variable \"a\" { sensitive = true }\n"] {
        assert_eq!(verdicts(&file(&(module.clone() + secret))), ERROR);
    }
    let finding = only(&file(&(module + "variable \"region\" {}\n")));
    assert_eq!(finding.severity, Severity::Warning);
    assert!(finding.message.contains("depends on a default"), "{}", finding.message);

    let even = r#""even": {"type": "bool", "defaultValue": true},"#;
    let set = balanced(RESOURCE, "\"[parameters('even')]\"");
    assert_eq!(verdicts(&file(&template(even, &set))), ERROR);
    let required = format!(r#"{even} "other": {{"type": "string"}},"#);
    assert_eq!(verdicts(&file(&template(&required, &set))), WARNING);
    let secret = required.replace("\"string\"", "\"secureString\"");
    assert_eq!(verdicts(&file(&template(&secret, &set))), ERROR);
}

#[test]
fn a_literal_in_a_whole_file_is_sent_unless_a_pipeline_replaces_it() {
    let with = |value: &str| {
        hcl(&format!("admin_password = {value}\ndisable_password_authentication = false"))
    };
    let is_weak = |request| verdicts(&request).contains(&"error weak-admin-password".to_owned());
    assert!(is_weak(file(&with("\"changeme\""))));
    assert!(!is_weak(paste(&with("\"changeme\""))));
    assert!(!is_weak(file(&with("\"#{password}#\""))));
    assert!(!is_weak(file(&(with("var.a") + "variable \"a\" { default = \"changeme\" }\n"))));
}

#[test]
fn the_sizes_of_a_mix_as_strings_are_only_a_warning() {
    let mix = r#""skuProfile": {"vmSizes": ["Standard_D2s_v5"]}, "upgradePolicy""#;
    let found = verdicts(&file(&template("", &RESOURCE.replacen("\"upgradePolicy\"", mix, 1))));
    assert!(found.contains(&"warning wrong-property-type".to_owned()), "{found:?}");
}

#[test]
fn a_literal_is_certain_whatever_inputs_are_missing() {
    assert_eq!(
        verdicts(&file(&(hcl("zone_balance = true") + "variable \"password\" {}\n"))),
        ERROR
    );
}

#[test]
fn a_check_that_lacks_a_value_names_it() {
    let report = analyze(&file(&(hcl("zone_balance = var.even") + "variable \"even\" {}\n")));
    assert_eq!(faults(&report).count(), 0);
    assert!(report.undecided.iter().any(|it| it.rule == ZONE && it.needs == "var.even"));
}

#[test]
fn a_fault_is_an_error_only_in_all_the_provider_releases_allowed() {
    let under = |constraint: &str| {
        let provider =
            format!("provider \"azurerm\" {{\nversion = \"{constraint}\"\nfeatures {{}}\n}}\n");
        file(&(hcl("scale_in_policy = \"Default\"\nzones = [\"1\"]") + &provider))
    };
    assert_eq!(verdicts(&under("~> 3.100")), NOTHING);
    assert_eq!(only(&under("~> 4.0")).severity, Severity::Error);
    // The name shows that an old release is meant.
    assert!(faults(&analyze(&under(">= 3.100"))).all(|it| it.severity != Severity::Error));

    let mut chosen = under("~> 3.100");
    chosen.options.provider_version = Some("4.74.0".into());
    assert_eq!(only(&chosen).severity, Severity::Error);
}

#[test]
fn the_lock_file_comes_before_the_constraint() {
    let module = hcl("scale_in_policy = \"Default\"")
        + "provider \"azurerm\" {\nversion = \">= 3\"\nfeatures {}\n}";
    let lock =
        "provider \"registry.terraform.io/hashicorp/azurerm\" {\n  version = \"4.20.0\"\n}\n";
    let request = project(&[("main.tf", &module), (".terraform.lock.hcl", lock)]);
    assert_eq!(only(&request).severity, Severity::Error);
    assert_eq!(analyze(&request).scale_sets[0].provider.as_deref(), Some("4.20.0"));
}

#[test]
fn a_resource_that_is_switched_off_is_listed_and_gets_no_error() {
    for text in [
        hcl("count = 0\nzone_balance = true"),
        hcl("for_each = {}\nzone_balance = true"),
        template("", &faulty(r#""condition": false,"#)),
    ] {
        assert_eq!(verdicts(&file(&text)), WARNING, "{text}");
        assert!(!analyze(&file(&text)).scale_sets[0].enabled);
    }
}

#[test]
fn a_resource_that_is_switched_off_is_not_blamed_for_its_inputs() {
    let module =
        hcl("count = 0\nzone_balance = var.even") + "variable \"even\" { default = true }\n";
    assert_eq!(verdicts(&file(&module)), NOTHING);
    let even = r#""even": {"type": "bool", "defaultValue": true},"#;
    let set = balanced(&resource(r#""condition": false,"#), "\"[parameters('even')]\"");
    assert_eq!(verdicts(&file(&template(even, &set))), NOTHING);
}

#[test]
fn a_template_that_some_tools_deploy_has_no_syntax_error() {
    let with = |member| verdicts(&file(&template("", &resource(member))));
    assert_eq!(with("\"tags\":\u{202f}{},"), ["warning typographic-characters"]);
    assert_eq!(with("“tags”: {},"), ["error typographic-characters"]);
    for member in [r#""tags": ${tags},"#, r#""tags": #{tags}#,"#, r#""tags": $(tags),"#] {
        assert_eq!(with(member), ["warning syntax-error"], "{member}");
    }
    assert_eq!(with(r#""tags": $tags,"#), ["error syntax-error"]);
}

#[test]
fn what_a_body_lacks_is_as_certain_as_its_end() {
    let closed = HCL.replace("  location                        = \"westeurope\"\n", "");
    assert_eq!(verdicts(&paste(&closed)), ["error missing-argument"]);
    let cut = closed.strip_suffix("}\n").unwrap();
    let report = analyze(&paste(cut));
    let missing = report.findings.iter().find(|it| it.rule == "missing-argument").unwrap();
    assert_eq!(missing.severity, Severity::Warning);
    assert_eq!(verdicts(&paste(&format!("{cut}  ...\n}}\n"))), NOTHING);
    assert!(verdicts(&file(cut)).contains(&"error syntax-error".into()));
}

#[test]
fn a_loop_gives_one_finding_and_one_scale_set() {
    let copied = faulty(r#""copy": {"name": "sets", "count": 5},"#).replacen(
        "\"web\"",
        "\"[concat('web', copyIndex())]\"",
        1,
    );
    for text in [
        hcl("count = 5\nzone_balance = true"),
        hcl("for_each = { a = false, b = true }\nzone_balance = each.value"),
        template("", &copied),
    ] {
        assert_eq!(verdicts(&file(&text)), ERROR, "{text}");
        assert_eq!(analyze(&file(&text)).scale_sets.len(), 1);
    }
}

#[test]
fn the_user_sets_a_rules_level() {
    for (level, expected) in [
        (Level::Off, None),
        (Level::On, Some(Severity::Error)),
        (Level::Warning, Some(Severity::Warning)),
        (Level::Advice, Some(Severity::Advice)),
    ] {
        let mut request = file(&hcl("zone_balance = true"));
        request.options.rules.insert(ZONE.into(), level);
        let found = analyze(&request).findings.into_iter().find(|it| it.rule == ZONE);
        assert_eq!(found.map(|it| it.severity), expected);
    }
}

#[test]
fn a_level_for_no_rule_is_said_aloud() {
    let mut request = file(HCL);
    request.options.rules.insert("zone-balance-without-zone".into(), Level::Off);
    assert!(analyze(&request).notices[0].contains("`zone-balance-without-zones`"));
}

#[test]
fn what_azure_retired_is_no_fault_on_azure_stack_hub() {
    let small = RESOURCE.replace("Standard_D2s_v5", "Standard_A1");
    let containers = r#""vhdContainers": ["https://a.blob.core.windows.net/disks"], "former":"#;
    let unmanaged = RESOURCE.replace(r#""managedDisk":"#, containers);
    for (set, rule) in [(small, "size-retired"), (unmanaged, "unmanaged-disks-retired")] {
        let azure = template("", &set);
        let hub = azure.replacen('{', r#"{"apiProfile": "2020-09-01-hybrid","#, 1);
        let warns = |text| verdicts(&file(text)).contains(&format!("warning {rule}"));
        assert_eq!((warns(&azure), warns(&hub)), (true, false), "{rule}");
    }
}
