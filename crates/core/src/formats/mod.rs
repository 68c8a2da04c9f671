//! The front ends, which no other module names. A new format needs a line in each list here.

mod embedded;

use vmsslint_api::{File, Format};
use vmsslint_source::{Change, Edit, Frontend, Frontends, Sources};
/// Only HCL has places inside a string. In any other format, it gives the data alone.
pub(crate) use vmsslint_terraform::decode_json;

pub(crate) use self::embedded::{embedded_in, is_inline};

/// Of two that would take a file, the first does.
pub const FRONTENDS: Frontends = Frontends(&[
    &vmsslint_bicep::Bicep,
    &vmsslint_terraform::Configurations,
    &vmsslint_terraform::Plans,
    &vmsslint_arm::Templates,
]);

/// What a report calls each of them.
const NAMES: [Format; FRONTENDS.0.len()] =
    [Format::Bicep, Format::Terraform, Format::Plan, Format::Arm];

/// The formats that people write, as a refusal lists them.
pub(crate) const LISTED: &str = "Terraform, Bicep or ARM JSON";

pub(crate) fn of(format: Format) -> Option<&'static dyn Frontend> {
    all().find_map(|(own, frontend)| (own == format).then_some(frontend))
}

/// A file of a rule's example of a template, for the same example in Bicep.
pub(crate) fn in_bicep(file: &File) -> Option<File> {
    match &*file.name {
        "azuredeploy.json" => {
            Some(File::new("main.bicep", vmsslint_bicep::from_template(&file.text)?))
        }
        "azuredeploy.parameters.json" => Some(File::new("main.parameters.json", &*file.text)),
        _ => None,
    }
}

pub(crate) fn all() -> impl DoubleEndedIterator<Item = (Format, &'static dyn Frontend)> {
    NAMES.into_iter().zip(FRONTENDS.0.iter().copied())
}

/// The edits that changes come to, each in the format of its place. `None` if one cannot be made.
pub(crate) fn edits(sources: &Sources, mut changes: Vec<Change>) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for speller in FRONTENDS.0.iter().filter_map(|it| it.speller()) {
        let is_own = |it: &mut Change| speller.syntaxes().contains(&it.place().syntax);
        let mut own: Vec<_> = changes.extract_if(.., is_own).collect();
        for value in own.iter_mut().filter_map(Change::value_mut) {
            value.spell_references(&|to| speller.reference(sources, to))?;
        }
        edits.extend(speller.edits(sources, &own)?);
    }
    changes.is_empty().then_some(edits)
}

#[test]
fn each_syntax_has_one_speller() {
    let spellers = FRONTENDS.0.iter().filter_map(|it| it.speller());
    let all: Vec<_> = spellers.flat_map(|it| it.syntaxes()).collect();
    assert!(all.iter().all(|one| all.iter().filter(|other| *other == one).count() == 1));
}

#[test]
fn a_file_gets_its_role_from_its_name_or_else_its_content() {
    use vmsslint_source::Role;
    for (name, text, role) in [
        ("a.json", r#"{"type": "Microsoft.Compute/virtualMachineScaleSets"}"#, Role::Template),
        ("a.json", r#"{"parameters": {"size": {"value": 1}}}"#, Role::Parameters),
        ("a.json", r#"{"format_version": "1.2", "planned_values": {}}"#, Role::Plan),
        ("a.json", r#"{"name": "left-pad"}"#, Role::Other),
        ("a.tfvars.json", r#"{"value": 1}"#, Role::Variables),
    ] {
        assert_eq!(FRONTENDS.role(name, text), role, "{name}: {text}");
    }
}

#[test]
fn every_map_of_the_provider_is_an_argument_in_json() {
    use vmsslint_azurerm::provider::{Fact, schema};
    let mut pending = Vec::from_iter(schema::all());
    let mut members = Vec::new();
    while let Some(field) = pending.pop() {
        pending.extend(&field.fields);
        members.extend(field.ever(Fact::Map).then(|| format!(r#""{}": {{"a": 1}}"#, field.name)));
    }
    let text = format!(r#"{{"resource": {{"azurerm_a": {{"b": {{{}}}}}}}}}"#, members.join(","));
    let mut sources = Sources::default();
    let files = [sources.add("main.tf.json", &text)];
    let read = vmsslint_terraform::read(&sources, &files, &[], vmsslint_source::Options::PLAIN);
    let maps = read[0].resources[0].body.members();
    assert!(maps.len() > 1 && maps.iter().all(|(_, it)| it.get("a").is_some()), "{maps:?}");
}
