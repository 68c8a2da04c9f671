use super::*;

/// Reads on a stack as small as WebAssembly's, and gives the problems and whether `v` is known.
fn outcome(files: Vec<(String, String)>) -> (Vec<ProblemKind>, bool) {
    let run = move || {
        let reading =
            project(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        (reading.problems(), reading.only().resources[0].body.get("v").unwrap().is_known())
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap()
}

fn assert_cut_short(text: String) {
    let tail = text[text.len().saturating_sub(200)..].to_owned();
    assert_eq!(
        outcome(vec![("main.tf".into(), text)]),
        (vec![ProblemKind::Budget], false),
        "{tail}"
    );
}

/// Locals of which each is `link` with `@` for the one before.
fn chain(first: &str, link: &str, length: usize) -> String {
    let line = |at: usize| {
        format!("locals {{ l{at} = {} }}\n", link.replace('@', &format!("local.l{}", at - 1)))
    };
    let locals =
        format!("locals {{ l0 = {first} }}\n") + &(1..=length).map(line).collect::<String>();
    module_with(&locals, &format!("local.l{length}"))
}

#[test]
fn a_cycle_is_reported_once() {
    let text = module_with("locals {\n a = [local.b, local.b]\n b = local.a\n}", "local.a");
    assert_eq!(outcome(vec![("main.tf".into(), text)]), (vec![ProblemKind::Evaluation], false));
}

#[test]
fn a_long_chain_ends_with_a_message() {
    assert_cut_short(chain("1", "@", 100_000));
    for link in [
        "@ + 1",
        "try(@, 1)",
        "max(@, 1)",
        "[for x in [1] : @][0]",
        "\"%{for x in [1]}${@}%{endfor}\"",
    ] {
        assert_cut_short(chain("1", link, 300));
    }
    assert_eq!(value_of(&chain("1", "@", 100), "local.l100").as_number(), Some(1.0));
}

#[test]
fn a_long_chain_of_resources_or_modules_ends_with_a_message() {
    for link in [
        "resource \"a_b\" \"n#\" { v = a_b.n@.v }\n",
        "resource \"a_b\" \"n#\" { count = length(a_b.n@) }\n",
        r##"resource "a_b" "n#" {
             dynamic "d" {
               for_each = [1]
               content { v = a_b.n@.d[0].v }
             }
           }
        "##,
        "module \"n#\" {\n source = \"./m\"\n v = module.n@.v\n}\n",
        "module \"n#\" {\n source = \"./m\"\n v = [module.n@][0].v\n}\n",
    ] {
        let block =
            |at: usize| link.replace('#', &at.to_string()).replace('@', &(at + 1).to_string());
        let start = module_with("module \"m\" { source = \"./m\" }", "[a_b.n0.v, module.n0.v]");
        let child = "variable \"v\" { type = string }\noutput \"v\" { value = var.v }\n";
        let root = start + &(0..300).map(block).collect::<String>();
        let (problems, _) =
            outcome(vec![("main.tf".into(), root), ("m/main.tf".into(), child.into())]);
        assert_eq!(problems, [ProblemKind::Budget], "{link}");
    }
}

#[test]
fn a_value_that_doubles_ends_with_a_message() {
    assert_cut_short(chain("\"x\"", "\"${@}${@}\"", 60));
    assert_cut_short(chain("1", "[@, @]", 60));
    assert_cut_short(chain("[1]", "concat(@, @)", 60));
    assert_cut_short(chain("\"xx\"", "replace(@, \"x\", @)", 20));
}

#[test]
fn a_huge_result_is_refused_before_it_is_built() {
    for expression in [
        "range(1e12)",
        "format(\"%999999999999s\", 1)",
        "indent(1e12, \"\\n\")",
        "setproduct(range(1000), range(1000), range(1000))",
        "[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]",
    ] {
        assert_cut_short(module_with("", expression));
    }
}

#[test]
fn a_huge_count_is_evaluated_once() {
    let reading =
        main_tf("resource \"a_b\" \"c\" {\n count = 1e9\n v = count.index\n w = 1 + 1\n}\n");
    assert_eq!(
        (reading.only().resources.len(), reading.problems()),
        (1, vec![ProblemKind::Budget])
    );
    assert!(!reading.v().is_known() && reading.body().get("w").unwrap().is_known());
}

#[test]
fn modules_that_multiply_end_with_a_message() {
    let level = |at: usize| {
        let call = format!("module \"m\" {{\n count = 10\n source = \"../m{}\"\n}}\n", at + 1);
        (format!("m{at}/main.tf"), module_with(if at < 12 { &call } else { "" }, "1"))
    };
    assert_eq!(outcome((0..=12).map(level).collect()), (vec![ProblemKind::Budget], true));
}

#[test]
fn environments_share_their_room() {
    let text = "variable \"n\" {}\nresource \"a_b\" \"c\" {\n count = var.n\n}\n";
    let names: Vec<_> = (10..30).map(|at| format!("e{at}.tfvars")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (&**name, "n = 1000")).collect();
    files.push(("main.tf", text));
    let all = project(&files).configurations;
    let [first, .., last] = &all[..] else { panic!("{}", all.len()) };
    assert!(first.resources.len() == 1000 && first.problems.is_empty());
    assert!(last.resources.is_empty() && last.incomplete);
    assert_eq!(last.problems[0].kind, ProblemKind::Budget);
}

#[test]
fn a_disabled_module_is_listed_only_in_the_first_environments() {
    let text = "variable \"n\" {}\nmodule \"m\" {\n source = \"./m\"\n count = var.n\n}\n";
    let (names, inner): (Vec<_>, _) =
        ((10..20).map(|at| format!("e{at}.tfvars")).collect(), module_with("", "1"));
    let mut files: Vec<_> = names.iter().map(|name| (&**name, "n = 0")).collect();
    files.extend([("e20.tfvars", "n = 1"), ("main.tf", text), ("m/main.tf", &inner)]);
    let listed: Vec<_> =
        project(&files).configurations.iter().map(|it| it.resources.len()).collect();
    assert_eq!(listed, [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1]);
}

#[test]
fn a_template_that_renders_itself_ends_with_a_message() {
    let call = "templatefile(\"t.txt\", {})";
    let files =
        vec![("main.tf".into(), module_with("", call)), ("t.txt".into(), format!("a${{{call}}}"))];
    assert_eq!(outcome(files), (vec![ProblemKind::Budget], false));
}

#[test]
fn a_long_chain_of_operators_outside_hcl_is_unknown() {
    for chain in [" + 1", " ? 1 : true", ".a[*]"].map(|link| link.repeat(20_000)) {
        let chain = format!("var.x{chain}");
        let json = format!(r#"{{"resource": {{"t_t": {{"t": {{"v": "${{{chain}}}"}}}}}}}}"#);
        let rendered = module_with("", "templatefile(\"t.txt\", { var = { x = 1 } })");
        for files in [
            vec![("main.tf.json".into(), json)],
            vec![("main.tf".into(), rendered), ("t.txt".into(), format!("${{{chain}}}"))],
        ] {
            assert!(!outcome(files).1);
        }
    }
}

#[test]
fn json_as_deep_as_it_may_be_ends_with_a_message() {
    for (kind, open, close) in [("t_t", "[", "]"), ("azurerm_t", "{\"a\":", "}")] {
        let value = format!("{}1{}", open.repeat(500), close.repeat(500));
        let text = format!("{{\"resource\": {{\"{kind}\": {{\"t\": {{\"v\": {value}}}}}}}}}");
        assert_eq!(outcome(vec![("main.tf.json".into(), text)]).0, [ProblemKind::Budget]);
    }
}

#[test]
fn a_number_too_large_to_hold_is_unknown_and_no_error() {
    for number in ["9E9999999", "1.5e+400", &"9".repeat(400)] {
        let reading = super::main_tf(&module_with("", &format!("[-{number}, 1.5e+3, [2].0]")));
        let known: Vec<_> = reading.v().children().map(|it| it.as_number()).collect();
        assert_eq!((known, reading.problems()), (vec![None, Some(1500.0), Some(2.0)], vec![]));
    }
}
