use vmsslint_source::ProblemKind;

use crate::{Read, file, holding, paste, project};

fn kinds(read: &Read) -> Vec<ProblemKind> {
    read.readings.iter().flat_map(|it| &it.problems).map(|it| it.kind).collect()
}

#[test]
fn deep_nesting_and_long_chains_are_refused() {
    for piece in ["[", "{a:", "(", "'${", "!", "1+", "a?b:", "x=>", "[for x in ", "f("] {
        assert_eq!(kinds(&file(&holding(&piece.repeat(5000)))), [ProblemKind::TooDeep], "{piece}");
    }
    for text in [format!("type t = {}", "{a:".repeat(5000)), "resource r 'a' = {\n ".repeat(5000)] {
        assert_eq!(kinds(&paste(&text)), [ProblemKind::TooDeep]);
    }
}

#[test]
fn endless_and_huge_evaluations_end_with_a_message() {
    let doubling: String = (1..60).map(|n| format!("var v{n} = [v{0}, v{0}]\n", n - 1)).collect();
    for (declarations, expression) in [
        ("func f(x int) int => f(x) + f(x)\n", "f(1)"),
        (&*format!("var v0 = 'x'\n{doubling}"), "v59"),
        ("", "[for x in range(0, 801): x]"),
        ("resource a 'A.B/c@1' = if (a.name == '') { name: 'a' }\n", "a.id"),
    ] {
        let read = file(&(declarations.to_owned() + &holding(expression)));
        assert_eq!(kinds(&read), [ProblemKind::Budget], "{expression}");
    }
}

#[test]
fn a_cycle_of_modules_is_reported_and_not_followed() {
    let call =
        |name| format!("module a '{name}' = {{}}\nmodule b '{name}' = {{}}\n{}", holding("1"));
    let (a, b) = (call("a.bicep"), call("b.bicep"));
    let read = project(&[("main.bicep", &a), ("a.bicep", &b), ("b.bicep", &a)]);
    assert_eq!(kinds(&read), [ProblemKind::Evaluation; 4]);
    assert_eq!(read.problems()[..2], ["module a 'b.bicep'", "module b 'b.bicep'"]);
    assert_eq!(read.resources().count(), 4);
    assert!(read.readings[0].wiring.as_ref().unwrap().graph.nodes.len() < 20);
    assert_eq!(kinds(&project(&[("a.bicep", &a)])), [ProblemKind::Evaluation; 2]);
    assert_eq!(kinds(&paste(&call("paste.bicep"))), [ProblemKind::NotChecked; 2]);
}

#[test]
fn damaged_text_has_its_problems_inside_it() {
    let whole =
        "@secure()\nparam p { a: 'é' | 1 }[] = []\nimport * as x from 'x'\nfunc f(a int) int => a\n"
            .to_owned()
            + &holding(
                "[for (a, i) in p: { ...a, '${i}': $'''${x.y}''', b: r::c.?d[^1] ?? map(p, z => !z) }] // …",
            );
    let (mut random, characters) = (fastrand::Rng::with_seed(7), whole.chars().collect::<Vec<_>>());
    for _ in 0..1500 {
        let mut text = characters.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text.splice(
                at..text.len().min(at + random.usize(..6)),
                random.choice(characters.iter().copied()),
            );
        }
        let text = String::from_iter(text);
        for read in [file(&text), paste(&text)] {
            let mut problems = read.readings.iter().flat_map(|it| &it.problems);
            assert!(problems.all(|it| text.get(it.span.range()).is_some()), "{text}");
        }
    }
}
