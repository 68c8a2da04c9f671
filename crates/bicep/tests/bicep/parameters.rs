use crate::{file, holding, paste, project, show};

fn main() -> String {
    format!("param a string\nparam b int = 1\n{}", holding("[a, b]"))
}

#[test]
fn each_parameter_file_is_an_environment() {
    let read = project(&[
        ("main.bicep", &main()),
        ("env/base.bicepparam", "using none\nparam b = 2"),
        (
            "env/dev.bicepparam",
            "using '../main.bicep'\nextends 'base.bicepparam'\nvar v = 'd'\nparam a = '${v}${base.b}'",
        ),
        ("env/ci.bicepparam", "using '../main.bicep'\nparam a = readEnvironmentVariable('A')"),
        ("main.parameters.json", r#"{"parameters": {"a": {"value": "j"}}}"#),
    ]);
    assert_eq!(read.shown(), ["['d2' 2]", "[<readEnvironmentVariable()> 1]", "['j' 1]"]);
    let names: Vec<_> = read.readings.iter().filter_map(|it| it.environment()).collect();
    assert_eq!(names, ["env/dev.bicepparam", "env/ci.bicepparam", "main.parameters.json"]);
    assert!(read.readings.iter().all(|it| !it.lacks_inputs && it.arguments.is_some()));
}

#[test]
fn a_paste_may_hold_both_files_or_only_the_values() {
    let values = "using 'main.bicep'\nparam a = 'x'\n";
    let both = paste(&format!("{values}\nand the template:\n{}", main()));
    assert_eq!((both.shown(), both.problems()), (vec!["['x' 1]".into()], vec![]));
    assert_eq!(paste(values).problems(), ["'main.bicep'"]);
}

#[test]
fn only_a_required_parameter_without_a_value_means_that_inputs_are_lacking() {
    for (declaration, lacks) in
        [("param p int", true), ("param p int?", false), ("type t = 1 | null\nparam p t", false)]
    {
        assert_eq!(file(declaration).readings[0].lacks_inputs, lacks, "{declaration}");
    }
}

#[test]
fn secure_parameters_types_and_members_are_secrets() {
    let declarations = "@secure()\nparam a string = 'x'\n@sys.secure()\ntype key = string\nparam b key = 'x'\n\
        param c { user: string, @secure()\n word: string }[] = [{ user: 'x', word: 'x' }]\n";
    let read = file(&(declarations.to_owned() + &holding("['${a}!', b, c[0].word, c[0].user]")));
    let marks: Vec<_> =
        read.value().as_list().unwrap().iter().map(|it| it.marks.sensitive).collect();
    assert_eq!(marks, [true, true, true, false]);
}

#[test]
fn types_and_decorators_are_declared_as_the_compiler_would() {
    let main = "import { tier } from 't.bicep'\n@maxValue(3)\nparam n int\nparam t tier?\n@allowed(['a'])\nparam s string = 'a'";
    let read = project(&[
        ("main.bicep", main),
        ("t.bicep", "type tier =\n  | 'x'\n  | 'y'"),
        ("p.bicepparam", "using 'main.bicep'"),
    ]);
    assert_eq!(
        show(&read.readings[0].arguments.as_ref().unwrap().declared),
        "{n:{type:'int' maxValue:3} t:{type:'string' allowedValues:['x' 'y'] nullable:true} \
        s:{type:'string' allowedValues:['a'] defaultValue:null}}"
    );
}
