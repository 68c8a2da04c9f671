//! When a fix is safe, and what one that is not says of the others that it changes.

use vmsslint_core::{Fix, Mode, Request, Safety, analyze, fix_all};

use crate::support::{HCL, RESOURCE, faults, hcl, parameter_file, project, template};

const PROVIDER: &str = "provider \"azurerm\" {\n  features {}\n}\n";
const SET: &str = "azurerm_linux_virtual_machine_scale_set.web";

/// A module whose disk has this expression for its caching.
fn caching(expression: &str, more: &str) -> String {
    format!("{}\n{more}\n", HCL.replace("\"ReadWrite\"", expression))
}

/// A module whose ephemeral disk needs a caching that it does not have if `var.ephemeral` is set.
fn ephemeral() -> String {
    let disk = "var.caching\n    dynamic \"diff_disk_settings\" {\n      for_each = var.ephemeral ? [1] : []\n      content {\n        option = \"Local\"\n      }\n    }";
    let variables =
        "variable \"ephemeral\" {}\nvariable \"caching\" {\n  default = \"ReadWrite\"\n}";
    caching(disk, variables).replace("D2s_v5", "D8ds_v5").replace("StandardSSD", "Standard")
}

#[track_caller]
fn fix_of(request: &Request, rule: &str) -> Option<Fix> {
    let report = analyze(request);
    let finding =
        report.findings.iter().find(|it| it.rule == rule).unwrap_or_else(|| panic!("{report:#?}"));
    finding.fixes.first().cloned()
}

/// The notes of the fix for a misspelled value, which must need review.
#[track_caller]
fn doubts(request: &Request) -> String {
    let fix = fix_of(request, "argument-value-not-allowed").unwrap();
    assert_eq!(fix.safety, Safety::Review, "{fix:?}");
    assert_eq!(fix_all(request, Safety::Safe).files, request.files);
    fix.notes.join(" ")
}

/// The files that fixing safely changes.
fn changed(request: &Request) -> Vec<(String, String)> {
    let pairs = fix_all(request, Safety::Safe).files.into_iter().zip(&request.files);
    pairs.filter(|(new, old)| new != *old).map(|(new, _)| (new.name, new.text)).collect()
}

#[test]
fn a_computed_value_is_fixed_in_the_input_that_it_is_made_of() {
    let module = caching("\"Read${var.how}\"", "variable \"how\" {}");
    let request = project(&[
        ("main.tf", &module),
        ("dev.tfvars", "how = \"write\""),
        ("prod.tfvars", "how = \"Only\""),
    ]);
    assert_eq!(changed(&request), [("dev.tfvars".into(), "how = \"Write\"".into())]);
}

#[test]
fn a_computed_value_is_not_overwritten_and_the_other_environment_is_named() {
    let module = caching("\"Read${trimspace(var.how)}\"", "variable \"how\" {}");
    let files = [
        ("main.tf", &*module),
        ("dev.tfvars", "how = \" write\""),
        ("prod.tfvars", "how = \"Only\""),
    ];
    let notes = doubts(&project(&files));
    assert!(notes.contains(&format!("This also changes `{SET}` in `prod.tfvars`.")), "{notes}");
    assert!(doubts(&project(&files[..2])).contains("expression"));
}

#[test]
fn whatever_else_reads_the_value_is_named() {
    let value =
        format!("{PROVIDER}locals {{\n  disk = {{ caching = \"readwrite\", size = 1 }}\n}}\n");
    for (reader, named) in [
        ("output \"all\" {\n  value = values(local.disk)\n}", "`output.all`"),
        (&format!("output \"own\" {{\n  value = {SET}.os_disk[0].caching\n}}"), "`output.own`"),
        ("resource \"random_pet\" \"a\" {\n  prefix = local.disk.caching\n}", "`random_pet.a`"),
        ("module \"far\" {\n  source = \"a/b/c\"\n  disk = local.disk\n}", "`module.far`"),
    ] {
        let notes = doubts(&project(&[(
            "main.tf",
            &caching("local.disk.caching", &(value.clone() + reader)),
        )]));
        assert!(notes.contains(named), "{notes}");
    }
    let renamed = caching("local.disk.caching", &value)
        .replace("= \"web\"", "= \"web-${local.disk.caching}\"");
    assert!(doubts(&project(&[("main.tf", &renamed)])).contains(&format!("`{SET}.name`")));

    let unharmed = format!(
        "{value}output \"size\" {{\n  value = [local.disk.size, {SET}.id, lower(local.disk.caching)]\n}}"
    );
    assert_eq!(
        changed(&project(&[("main.tf", &caching("local.disk.caching", &unharmed))])).len(),
        1
    );
}

#[test]
fn a_review_fix_names_the_instance_that_it_changes_too() {
    let module = hcl("for_each = { a = 1, b = 0 }\nzone_balance = each.value > 0");
    let report = analyze(&project(&[("main.tf", &module)]));
    let fixes = &faults(&report).next().unwrap().fixes;
    assert!(!fixes.is_empty());
    for fix in fixes {
        assert!(fix.notes.contains(&format!("This also changes `{SET}[\"b\"]`.")), "{fix:?}");
    }
}

#[test]
fn a_default_that_others_rely_on_is_overridden_where_the_fault_is() {
    let module = ephemeral();
    let files = [
        ("main.tf", &*module),
        ("dev.tfvars", "ephemeral = true\n"),
        ("prod.tfvars", "ephemeral = false\n"),
    ];
    let given = "ephemeral = true\ncaching   = \"ReadOnly\"\n";
    assert_eq!(changed(&project(&files)), [("dev.tfvars".into(), given.into())]);

    let files = [files[0], ("dev.tfvars.json", "{ \"ephemeral\": true }\n"), files[2]];
    let given = "{ \"ephemeral\": true, \"caching\": \"ReadOnly\" }\n";
    assert_eq!(changed(&project(&files)), [("dev.tfvars.json".into(), given.into())]);

    let call = |name, more| {
        format!("module \"{name}\" {{\n  source    = \"./set\"\n  ephemeral = {more}\n}}\n")
    };
    let root = |more| call("a", more) + &call("b", "false");
    let fixed = changed(&project(&[("main.tf", &root("true")), ("set/main.tf", &module)]));
    assert_eq!(fixed, [("main.tf".into(), root("true\n  caching   = \"ReadOnly\""))]);
}

#[test]
fn one_fix_covers_all_the_variable_files_that_have_the_fault() {
    let (module, values) = (ephemeral(), "ephemeral = true\ncaching = \"None\"\n");
    let request = project(&[("main.tf", &module), ("a.tfvars", values), ("b.tfvars", values)]);
    let names: Vec<_> = changed(&request).into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["a.tfvars", "b.tfvars"]);
}

#[test]
fn environments_that_were_not_chosen_count_too() {
    let module = ephemeral().replace("var.caching", "\"ReadWrite\"");
    let mut request = project(&[
        ("main.tf", &module),
        ("dev.tfvars", "ephemeral = true"),
        ("prod.tfvars", "ephemeral = false"),
    ]);
    request.options.value_files = vec!["dev.tfvars".into()];
    let fix = fix_of(&request, "ephemeral-disk-caching").unwrap();
    assert!(
        fix.safety == Safety::Review && fix.notes.concat().contains("`prod.tfvars`"),
        "{fix:?}"
    );

    request.files.truncate(1);
    request.options.value_files.clear();
    request.options.variables.insert("ephemeral".into(), "true".into());
    assert_eq!(fix_of(&request, "ephemeral-disk-caching").unwrap().safety, Safety::Review);
}

#[test]
fn a_fix_in_a_library_is_safe_only_if_the_fault_holds_for_every_caller() {
    let module = caching("var.caching", "variable \"caching\" {\n  default = \"readwrite\"\n}");
    let mut request = project(&[("main.tf", &module)]);
    assert!(doubts(&request).contains("callers"));
    request.options.mode = Mode::Paste;
    assert_eq!(changed(&request).len(), 1);
    assert_eq!(changed(&project(&[("main.tf", &(module + PROVIDER))])).len(), 1);
    let literal = caching("\"readwrite\"", "variable \"n\" {\n  default = 2\n}")
        .replace("= 2\n  admin", "= var.n\n  admin");
    assert_eq!(changed(&project(&[("main.tf", &literal)])).len(), 1);
}

#[test]
fn a_root_module_counts_even_if_another_one_calls_it() {
    let module = ephemeral().replace("var.caching", "\"ReadWrite\"");
    let call = "module \"a\" {\n  source = \"..\"\n  ephemeral = true\n}\n";
    let request = project(&[
        ("main.tf", &module),
        ("terraform.tfvars", "ephemeral = false"),
        ("try/main.tf", call),
    ]);
    let fix = fix_of(&request, "ephemeral-disk-caching").unwrap();
    assert!(
        fix.safety == Safety::Review && fix.notes.concat().contains(&format!("`{SET}`")),
        "{fix:?}"
    );
}

#[test]
fn a_value_that_its_variable_would_refuse_is_not_offered() {
    let variable = "variable \"caching\" {\n  validation {\n    condition = var.caching == lower(var.caching)\n    error_message = \"No.\"\n  }\n}";
    let request = project(&[
        ("main.tf", &caching("var.caching", variable)),
        ("terraform.tfvars", "caching = \"readwrite\""),
    ]);
    assert_eq!(fix_of(&request, "argument-value-not-allowed"), None);
}

#[test]
fn a_dependency_is_seen_through_other_blocks_and_never_closes_a_cycle() {
    let rule =
        vmsslint_core::rules().into_iter().find(|it| it.name == "probe-rule-not-awaited").unwrap();
    let text = rule.examples.iter().find(|it| it.fails).unwrap().files[0].text.clone();
    let (set, balancing) =
        ("azurerm_linux_virtual_machine_scale_set", "resource \"azurerm_lb_rule\" \"this\" {\n");
    assert_eq!(fix_of(&project(&[("main.tf", &text)]), &rule.name).unwrap().safety, Safety::Safe);

    let between = |needs: &str| {
        format!("resource \"time_sleep\" \"a\" {{\n  depends_on = [{needs}.this]\n}}\n")
    };
    let waiting =
        |header: &str| text.replace(header, &format!("{header}  depends_on = [time_sleep.a]\n"));
    assert_eq!(
        fix_of(&project(&[("main.tf", &(waiting(balancing) + &between(set)))]), &rule.name),
        None
    );

    let awaited =
        waiting(&format!("resource \"{set}\" \"this\" {{\n")) + &between("azurerm_lb_rule");
    assert!(
        analyze(&project(&[("main.tf", &awaited)])).findings.iter().all(|it| it.rule != rule.name)
    );
}

#[test]
fn a_rename_takes_the_references_along() {
    let text = |argument: &str, path: &str| {
        hcl(&format!("  {argument}\n\n  lifecycle {{\n    ignore_changes = [{path}]\n  }}\n"))
            + &format!("output \"rule\" {{\n  value = {SET}.{path}\n}}\n")
    };
    let mut request =
        project(&[("main.tf", &text("scale_in_policy = \"OldestVM\"", "scale_in_policy"))]);
    request.options.provider_version = Some("4.74.0".into());
    assert_eq!(changed(&request), []);
    let fixed = &fix_all(&request, Safety::Review).files[0].text;
    assert!(
        !fixed.contains("scale_in_policy") && fixed.matches("scale_in[0].rule").count() == 2,
        "{fixed}"
    );
}

#[test]
fn a_fix_that_loses_a_comment_needs_review() {
    let plan = |comment| {
        hcl(&format!("  plan {{\n    name = \"a\" {comment}\n    product = \"b\"\n    publisher = \"c\"\n  }}")).replace("Canonical", "MicrosoftWindowsServer").replace("0001-com-ubuntu-server-jammy", "WindowsServer").replace("22_04-lts-gen2", "2022-datacenter-g2")
    };
    let safety = |comment| {
        fix_of(&project(&[("main.tf", &plan(comment))]), "purchase-plan-refused").unwrap().safety
    };
    assert_eq!([safety(""), safety("# for billing")], [Safety::Safe, Safety::Review]);
}

#[test]
fn a_template_has_its_outputs_and_other_resources_compared() {
    let set = RESOURCE.replace(
        "\"ReadWrite\"",
        "\"[parameters('caching')]\", \"diffDiskSettings\": { \"option\": \"Local\" }",
    );
    let declared = "\"caching\": { \"type\": \"string\" },";
    let values = parameter_file("caching", "\"None\"");
    let fix = |text: &str| {
        fix_of(
            &project(&[("a.json", text), ("a.parameters.json", &values)]),
            "ephemeral-disk-caching",
        )
        .unwrap()
    };
    let plain = template(declared, &set);
    assert_eq!(fix(&plain).safety, Safety::Safe);
    let output = "\"outputs\": { \"mode\": { \"type\": \"string\", \"value\": \"[parameters('caching')]\" } }, \"resources\"";
    assert!(
        fix(&plain.replacen("\"resources\"", output, 1)).notes.concat().contains("`outputs.mode`")
    );
    let other = "{ \"type\": \"Microsoft.Storage/storageAccounts\", \"name\": \"logs\", \"tags\": { \"a\": \"[parameters('caching')]\" } }";
    let notes = fix(&template(declared, &format!("{set}, {other}"))).notes;
    assert!(
        notes.contains(&"This also changes `logs` in `a.parameters.json`.".into()),
        "{notes:?}"
    );
}

#[test]
fn fixing_goes_on_until_every_fault_of_a_resource_is_gone() {
    let disk = |lun| {
        format!(
            "  data_disk {{\n    lun = {lun}\n    caching = \"none\"\n    disk_size_gb = 8\n    storage_account_type = \"Standard_LRS\"\n  }}\n"
        )
    };
    let request = project(&[("main.tf", &hcl(&(0..60).map(disk).collect::<String>()))]);
    let fixed = fix_all(&request, Safety::Safe);
    assert!(
        fixed.applied.len() == 60 && !fixed.files[0].text.contains("\"none\""),
        "{:?}",
        fixed.applied
    );
}

#[test]
fn a_deployment_without_a_named_variable_file_counts_where_it_would_work() {
    let (shared, dev) = ("ephemeral = false\ncaching = \"None\"\n", "ephemeral = true\n");
    let files = [("main.tf", &*ephemeral()), ("terraform.tfvars", shared), ("dev.tfvars", dev)];
    assert_eq!(
        changed(&project(&files)),
        [("dev.tfvars".into(), format!("{dev}caching   = \"ReadOnly\"\n"))]
    );
    let literal = ephemeral().replace("var.caching", "\"None\"");
    assert_eq!(changed(&project(&[("main.tf", &literal), files[1], files[2]])), []);
    assert_eq!(changed(&project(&[("main.tf", &literal), files[2]])).len(), 1);
}

#[test]
fn no_fix_breaks_an_expression_that_nothing_reads() {
    let locals = "locals {\n  mode = \"readwrite\"\n  price = { readwrite = 1 }[local.mode]\n}";
    assert_eq!(
        fix_of(
            &project(&[("main.tf", &caching("local.mode", locals))]),
            "argument-value-not-allowed"
        ),
        None
    );

    let indirect = format!("locals {{\n  set = {SET}\n  rule = local.set.scale_in_policy\n}}");
    let mut request = project(&[("main.tf", &(hcl("scale_in_policy = \"OldestVM\"") + &indirect))]);
    request.options.provider_version = Some("4.74.0".into());
    assert_eq!(fix_of(&request, "renamed-argument"), None);
}

#[test]
fn a_template_gets_no_dependency_on_what_reads_the_scale_set() {
    let rule = vmsslint_core::rules()
        .into_iter()
        .find(|it| it.name == "gallery-version-not-awaited")
        .unwrap();
    let example = rule.examples.iter().find(|it| it.fails && it.files[0].name.ends_with(".json"));
    let text = &example.unwrap().files[0].text;
    assert_eq!(fix_of(&project(&[("a.json", text)]), &rule.name).unwrap().safety, Safety::Safe);
    let version = "\"type\": \"Microsoft.Compute/galleries/images/versions\",";
    for waiting in
        [r#""dependsOn": ["example"],"#, r#""tags": { "a": "[reference('example').uniqueId]" },"#]
    {
        let text = text.replace(version, &format!("{version} {waiting}"));
        assert_eq!(fix_of(&project(&[("a.json", &text)]), &rule.name), None, "{waiting}");
    }
}

#[test]
fn a_new_variable_has_a_name_that_is_declared_in_no_way() {
    let main = HCL.replace("var.password", "\"P@ssw0rd\"");
    for other in [
        ("a.tf", "variable \"admin_password\" {}"),
        ("a.tf", "variable admin_password {}"),
        ("a.tf.json", r#"{"variable": {"a": {}}, "variable": [{"admin_password": {}}]}"#),
    ] {
        let fix = fix_of(&project(&[("main.tf", &main), other]), "weak-admin-password").unwrap();
        assert!(fix.edits.iter().any(|it| it.text == "var.admin_password2"), "{other:?}");
    }
}
