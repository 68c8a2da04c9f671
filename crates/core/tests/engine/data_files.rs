//! Settings and scripts that reach a scale set through YAML or a rendered document.

use vmsslint_core::{Effect, Request, Safety, analyze, apply_fix, secrets};

use crate::support::{HCL, hcl, only, project, text_at};

const CONFIG: &str = "locals {\n  all = yamldecode(file(\"all.yaml\"))\n}\n";

fn cached(expression: &str, more: &str, yaml: &str) -> Request {
    let text = HCL.replace("\"ReadWrite\"", expression) + CONFIG + more;
    project(&[("all.yaml", yaml), ("main.tf", &text)])
}

#[test]
fn a_finding_and_its_fix_reach_into_yaml() {
    let request = cached("local.all.disk.cache", "", "disk:\r\n  cache: readwrite # é\r\n");
    let finding = only(&request);
    assert_eq!(text_at(&request, "all.yaml", finding.related[0].range), "cache: readwrite");
    assert_eq!(finding.fixes[0].safety, Safety::Safe);
    let fixed = apply_fix(&request.files, &finding.fixes[0]).unwrap();
    assert_eq!(fixed[0].text, "disk:\r\n  cache: ReadWrite # é\r\n");
}

#[test]
fn a_fix_in_yaml_has_regard_for_all_who_read_the_text() {
    let yaml = "a: &shared readwrite\nb: *shared\n";
    for reader in ["local.all.a", "file(\"all.yaml\")"] {
        let output = format!("output \"o\" {{\n  value = {reader}\n}}\n");
        let fix = only(&cached("local.all.b", &output, yaml)).fixes.remove(0);
        assert!(fix.safety == Safety::Review && fix.notes.concat().contains("output.o"), "{fix:?}");
    }
    assert_eq!(only(&cached("local.all.a", "", "a: |-\n  readwrite\n")).fixes, []);
}

#[test]
fn a_secret_in_yaml_is_known_by_its_use_as_well_as_by_its_name() {
    let yaml = "size: large\nlogin: 'open sesame'\nx: &x abc\ndb:\n  password: *x\n";
    let text = hcl("  admin_password = local.all.login") + CONFIG;
    let request = project(&[("all.yaml", yaml), ("main.tf", &text)]);
    let found = secrets(&request);
    let texts: Vec<_> = found.iter().map(|it| text_at(&request, &it.file, it.range)).collect();
    assert!(texts.contains(&"open sesame") && texts.contains(&"abc"), "{texts:?}");
    assert!(!texts.concat().contains("large"), "{texts:?}");
}

#[test]
fn other_arguments_of_a_rendered_document_are_a_change() {
    let state = |word: &str| {
        let blocks = format!(
            r##"data "template_file" "a" {{
              template = "#!/bin/sh\necho $${{word}}"
              vars     = {{ word = "{word}" }}
            }}
            data "cloudinit_config" "a" {{
              part {{ content = data.template_file.a.rendered }}
            }}"##
        );
        project(&[(
            "main.tf",
            &(hcl("  custom_data = data.cloudinit_config.a.rendered") + &blocks),
        )])
    };
    let changes = |word| {
        let mut request = state(word);
        request.before = state("old").files;
        let changes = analyze(&request).updates.unwrap().remove(0).changes;
        Vec::from_iter(changes.into_iter().map(|it| (it.setting, it.effect, it.certain)))
    };
    assert_eq!(changes("old"), []);
    assert_eq!(changes("new"), [("custom_data".into(), Effect::Reimages, true)]);
}
