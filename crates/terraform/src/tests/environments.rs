use vmsslint_source::{Layout, Listed};

use super::*;

const ROOT: &str = r#"
variable "a" { default = 0 }
variable "b" { type = list(number) }
resource "t_t" "t" { v = [var.a, var.b] }
"#;

/// Each configuration as its root, its environment and its value.
fn summary(reading: &Reading) -> Vec<String> {
    let line = |one: &Configuration| {
        let value = show(one.resources.last().unwrap().body.get("v").unwrap());
        format!("{}|{}|{value}", one.root, one.environment.as_deref().unwrap_or_default())
    };
    reading.configurations.iter().map(line).collect()
}

#[test]
fn automatic_files_apply_to_every_environment() {
    let reading = project(&[
        ("main.tf", ROOT),
        ("z.auto.tfvars.json", "{\"a\": 2}"),
        ("terraform.tfvars", "a = 1\nb = [1]\n"),
        ("envs/prod.tfvars", "b = [\"3\"]\n"),
        ("envs/test/terraform.tfvars", "a = 4\n"),
    ]);
    assert_eq!(
        summary(&reading),
        ["|envs/prod.tfvars|[2, [3]]", "|envs/test/terraform.tfvars|[4, [1]]"]
    );
    assert!(!reading.configurations[0].lacks_inputs);
}

#[test]
fn a_file_belongs_to_the_module_that_knows_its_names() {
    let other = module_with("variable \"c\" {}", "var.c");
    let reading = project(&[
        ("one/main.tf", ROOT),
        ("one/backend.tfvars", "a = 9\ncontainer_name = \"c\"\nkey = \"k\"\n"),
        ("two/main.tf", &other),
        ("envs/x.tfvars", "c = 1\n"),
        ("envs/y.tfvars", "a = 1\nd = 1\ne = 1\n"),
    ]);
    assert_eq!(summary(&reading), ["one/||[0, ?var.b]", "two/|envs/x.tfvars|1"]);
    assert!(reading.configurations[0].lacks_inputs);
}

#[test]
fn values_that_are_asked_for_come_last_and_end_the_search() {
    let files = [("main.tf", ROOT), ("chosen", "a = 1\nb = []\n"), ("other.tfvars", "a = 2\n")];
    let chosen = sources_of(&files).ids().nth(1).unwrap();
    let variables = [("b".to_owned(), "[5]".to_owned())];
    let options = Options { values: &variables, value_files: &[chosen], ..Options::PLAIN };
    assert_eq!(summary(&read_with(&files, options)), ["||[1, [5]]"]);
}

#[test]
fn pasted_values_are_told_by_their_content() {
    for values in ["a = 1\nx = 1\ny = 1\n", "{ \"a\": 1 }"] {
        let reading = read_with(&[("<stdin>", ROOT), ("vars", values)], PASTE);
        assert_eq!(summary(&reading), ["|vars|[1, ?var.b]"]);
        assert_eq!(reading.only().resources.len(), 1);
    }
    let together = format!("{ROOT}\n# terraform.tfvars\na = 1\nb = [2]\n");
    assert_eq!(summary(&read_with(&[("<stdin>", &together)], PASTE)), ["||[1, [2]]"]);
}

#[test]
fn a_syntax_error_is_reported_in_a_file_that_belongs_to_nothing() {
    let reading = project(&[("main.tf", ROOT), ("prod.tfvars", "z = = 1\n")]);
    assert_eq!(reading.problems(), [ProblemKind::Syntax]);
}

#[test]
fn a_file_lies_under_the_others_only_if_its_name_says_so() {
    let reading = project(&[
        ("main.tf", ROOT),
        ("00-global.tfvars", "a = 1\nb = [1]\n"),
        ("envs/common.tfvars", "b = [2]\n"),
        ("envs/eu/prod.tfvars", "a = 3\n"),
        ("envs/shared-services.tfvars", "b = [4]\n"),
        ("other/base.tfvars", "a = 5\n"),
    ]);
    assert_eq!(
        summary(&reading),
        [
            "|envs/shared-services.tfvars|[1, [4]]",
            "|envs/eu/prod.tfvars|[3, [2]]",
            "|other/base.tfvars|[5, [1]]"
        ]
    );
    assert_eq!(reading.configurations[1].shared_files.len(), 2);
}

#[test]
fn listed_environments_are_the_only_ones() {
    let files = [
        ("main.tf", ROOT),
        ("x.vars", "a = 1\nb = []\n"),
        ("y.tfvars", "a = 2\n"),
        ("z.tfvars", "a = 3\n"),
    ];
    let listed = Listed {
        name: "prod".into(),
        root: ".".into(),
        files: vec!["x.vars".into(), "y.tfvars".into()],
    };
    let layout = Layout { environments: vec![listed], ..Layout::default() };
    assert_eq!(
        summary(&read_with(&files, Options { layout: &layout, ..Options::PLAIN })),
        ["|prod|[2, []]"]
    );
}

#[test]
fn a_module_that_is_deployed_is_a_root_even_if_it_is_called() {
    let call = ("examples/x/main.tf", "module \"m\" {\n  source = \"..\\\\..\"\n  b = []\n}\n");
    let with =
        |name, text| summary(&project(&[("main.tf", ROOT), call, (name, text)])).split_off(1);
    assert_eq!(with("terraform.tfvars", "b = [1]"), ["||[0, [1]]"]);
    assert_eq!(with("envs/prod.tfvars", "b = [1]"), ["|envs/prod.tfvars|[0, [1]]"]);
    assert_eq!(with("p.tf", "provider \"azurerm\" {\n  features {}\n}\n"), ["||[0, ?var.b]"]);
    assert!(with("p.tf", "provider \"azurerm\" {\n  alias = \"hub\"\n}\n").is_empty());
}

#[test]
fn a_folder_that_deploys_nothing_takes_no_variable_file() {
    let files =
        [("main.tf", ROOT), ("envs/main.tf", "# Empty.\n"), ("envs/terraform.tfvars", "b = [1]\n")];
    let reading = project(&files);
    assert_eq!(reading.configurations[0].environment(), Some("envs/terraform.tfvars"));
}

#[test]
fn a_tofu_file_takes_the_place_of_its_namesake() {
    let [old, new, other] = ["1", "2", "local.a"].map(|value| module_with("", value));
    assert_eq!(summary(&project(&[("main.tf", &old), ("main.tofu", &new)])), ["||2"]);
    let json = |a| format!("{{\"locals\": {{\"a\": {a}}}}}");
    let files = [("main.tf", &*other), ("a.tofu.json", &json(3)), ("a.tf.json", &json(4))];
    assert_eq!(summary(&project(&files)), ["||3"]);
    assert_eq!(summary(&project(&[("a_override.tofu", &new), ("main.tf", &old)])), ["||2"]);
}

#[test]
fn a_file_of_secrets_joins_the_environments_that_it_is_named_for() {
    let module = module_with("variable \"a\" {}\nvariable \"b\" { default = 0 }", "[var.a, var.b]");
    let values = |secrets: &str| {
        let (dev, prod) = (("envs/dev.tfvars", "a = 1"), ("envs/prod.tfvars", "a = 2"));
        let reading = project(&[("main.tf", &module), dev, prod, (secrets, "a = 3\nb = 4")]);
        let value = |it: &Configuration| show(it.resources[0].body.get("v").unwrap());
        reading.configurations.iter().map(value).collect::<Vec<_>>().join(" ")
    };
    for name in ["envs/prod.secrets.tfvars", "envs/secret-prod.tfvars"] {
        assert_eq!(values(name), "[1, 0] [3, 4]", "{name}");
    }
    assert_eq!(values("secrets.tfvars"), "[3, 4] [3, 4]");
    for name in ["envs/prod2.secrets.tfvars", "envs/prod.eu.tfvars", "other/secrets.tfvars"] {
        assert_eq!(values(name), "[1, 0] [2, 0] [3, 4]", "{name}");
    }
}

#[test]
fn environments_that_are_not_needed_keep_their_places_and_are_not_evaluated() {
    let module = module_with("variable \"a\" {}", "var.a");
    let files = [
        ("main.tf", &*module),
        ("a.tfvars", "a = 1"),
        ("b.tfvars", "a = 2"),
        ("c.tfvars", "a = 3"),
    ];
    let needed = Some(["c.tfvars".to_owned()].into());
    let layout = vmsslint_source::Layout { needed, ..Default::default() };
    let reading = read_with(&files, Options { layout: &layout, ..Options::PLAIN });
    let found = reading.configurations.iter().map(|it| (it.environment(), it.resources.len()));
    let expected = [(Some("a.tfvars"), 1), (Some("b.tfvars"), 0), (Some("c.tfvars"), 1)];
    assert_eq!(found.collect::<Vec<_>>(), expected);
}
