//! Package commands that fail in an unattended shell.

use crate::rule::prelude::*;

/// The words of each command, without what only sets up how it is run.
fn commands(script: &str) -> impl Iterator<Item = Vec<&str>> {
    script.split([';', '&', '\n']).map(|command| {
        let is_lead = |word: &&str| matches!(*word, "sudo" | "-") || word.contains('=');
        command.split_whitespace().skip_while(is_lead).collect()
    })
}

/// The package manager that a command installs with. `yum` and `dnf` stand in for each other.
fn installer(words: &[&str]) -> Option<&'static str> {
    words.contains(&"install").then_some(())?;
    match *words.first()? {
        "apt" | "apt-get" => Some("apt"),
        "yum" | "dnf" => Some("dnf"),
        _ => None,
    }
}

pub(crate) fn asks_to_confirm(script: &str) -> bool {
    let lower = script.to_ascii_lowercase();
    let is_answered = ["assume-yes", "assumeyes"].iter().any(|it| lower.contains(it));
    // What is unknown, a variable or on the next line may be the answer.
    let answers = |word: &&str| {
        (word.starts_with('-') && (word.contains('y') || word.contains("qq")))
            || word.contains(['$', '\\', vmsslint_source::HOLE_START])
    };
    !is_answered && commands(script).any(|it| installer(&it).is_some() && !it.iter().any(answers))
}

/// Whether a script without branches installs only with a package manager that the image lacks.
pub(crate) fn has_other_package_manager(set: &ScaleSet<'_>, script: &str) -> bool {
    let own = set.image.marketplace().value().and_then(|it| it.package_manager());
    let used: Vec<_> = commands(script).filter_map(|words| installer(&words)).collect();
    let branches = script.contains("||")
        || commands(script).any(|it| matches!(it.first(), Some(&("if" | "case"))));
    own.is_some_and(|own| !used.is_empty() && !used.contains(&own) && !branches)
}

#[test]
fn an_answer_may_be_given_in_several_ways() {
    assert!(asks_to_confirm("apt update\nsudo DEBIAN_FRONTEND=noninteractive apt install nginx"));
    for script in
        ["apt-get -qy install a", "yes | yum install a", "apt install a \\\n -y", "# apt install a"]
    {
        assert!(!asks_to_confirm(script), "{script}");
    }
}
