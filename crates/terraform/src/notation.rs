//! Terraform, as the search for secrets reads it.

use vmsslint_source::notation::{Block, Lines, Notation, Quoting, Term, Use};

use crate::names;

/// Modules in JSON have templates too.
const HCL: Notation = Notation {
    strings: &[Quoting {
        escapes: &["\\\"", "\\\\", "$${", "%%{"],
        holes: &["${", "%{"],
        ..Quoting::plain("\"", Lines::ManyInHoles)
    }],
    heading,
    reference,
    is_label: |above| {
        matches!(above, ["resource" | "resources", ..] | [_, "resource"] | ["module"])
    },
    terms: &[
        (Term::Selects, "can contains fileexists length regex startswith"),
        (Term::Joins, "concat"),
        (Term::Conceals, "sensitive"),
        (Term::ReadsFile, "file filebase64 templatefile"),
        (Term::ReadsMember, "lookup"),
        (Term::Description, "depends_on description for_each type validation"),
        (Term::Value, "default input value"),
        (Term::Default, "default"),
        (Term::SecretFlag, "ephemeral sensitive"),
        (Term::Scope, "inputs locals module output parameters_content variable"),
        (Term::Calls, "module"),
        (Term::Collection, "for_each"),
        (Term::Source, "source"),
        (Term::InputPrefix, "TF_VAR_"),
        (Term::Root, "var. local. module."),
        (Term::LikelyRoot, "each. data. azurerm_ azapi_"),
    ],
    ..Notation::JSON
};

pub(crate) const PLAN: Notation = Notation {
    is_label: |above| matches!(above, ["resources" | "module_calls", ..] | ["module"]),
    terms: &[
        (Term::Description, "references"),
        (Term::Scope, "variables"),
        (Term::Mirror, "after_sensitive before_sensitive sensitive_values"),
    ],
    ..Notation::JSON
};

pub(crate) fn of(name: &str) -> &'static Notation {
    match () {
        () if name.ends_with(".tfvars.json") => &Notation::JSON,
        () if names::may_be_terragrunt(name) => &Notation { is_settings: true, ..HCL },
        () => &HCL,
    }
}

fn heading<'a>(words: &[&'a str]) -> Option<(&'a str, Block)> {
    Some(match *words {
        ["resource" | "data", kind, _] if is_relay(kind) => ("", Block::Relay),
        ["resource" | "data", kind, ..] | [kind, _, ..] if holds_secret(kind) => {
            ("", Block::Secret)
        }
        ["resource" | "data", _, ..] => ("", Block::Resource),
        ["module", _, ..] => ("", Block::Call),
        ["variable", name, ..] => (name, Block::Input),
        ["output", name, ..] => (name, Block::Output),
        ["feature", name, ..] => (name, Block::Value),
        ["dynamic", name, ..] => (name, Block::Other),
        [name @ "locals"] => (name, Block::Locals),
        _ => return None,
    })
}

/// Of a longer path, the last name says most.
fn reference<'a>(path: &[&'a str]) -> Option<Use<'a>> {
    Some(match *path {
        ["data", kind, label, ..] | [kind, label, ..] if is_relay(kind) => Use::Relay(kind, label),
        ["var" | "local", name] => Use::Declared(name),
        [.., "locals" | "inputs", name] | ["feature", name, "value"] => Use::Exposed(name),
        ["module", _, name] => Use::Output(name),
        [_, "value"] => Use::Item,
        ["var" | "local" | "include", .., holder, name]
        | ["", "locals" | "inputs", .., holder, name] => Use::MemberOf(holder, name),
        ["module", .., name] | [_, "value", .., name] => Use::Member(name),
        _ => return None,
    })
}

fn holds_secret(kind: &str) -> bool {
    ["_secret", "_sensitive_file", "_key_vault_certificate"].iter().any(|it| kind.ends_with(it))
}

fn is_relay(kind: &str) -> bool {
    names::is_rendered(kind) || kind == "terraform_data"
}
