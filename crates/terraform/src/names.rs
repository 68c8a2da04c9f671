//! What Terraform, OpenTofu and Terragrunt take a file, a source or a type for, by its name.

use vmsslint_source::paths;

pub(crate) const LOCK_FILE: &str = ".terraform.lock.hcl";
/// What `terraform init` writes about the modules that it has downloaded.
pub(crate) const MANIFEST: &str = ".terraform/modules/modules.json";
/// The file that makes a folder a Terragrunt unit.
pub(crate) const UNIT_FILE: &str = "terragrunt.hcl";

/// Whether it is a part of a module.
pub fn is_configuration(name: &str) -> bool {
    stem(name).is_some()
}

pub(crate) fn is_unit(name: &str) -> bool {
    paths::split(name).1 == UNIT_FILE
}

/// Whether it may be a unit, or a file that one includes or reads.
pub(crate) fn may_be_terragrunt(name: &str) -> bool {
    name.ends_with(".hcl") && !name.ends_with(LOCK_FILE)
}

/// Whether `tfvars` is one of its extensions, as in `prod.tfvars.json`.
pub(crate) fn is_variable_file(name: &str) -> bool {
    paths::split(name).1.split('.').skip(1).any(|extension| extension == "tfvars")
}

/// Whether it is a variable file that Terraform loads without being asked.
pub(crate) fn is_automatic(name: &str) -> bool {
    let name = without_json(paths::split(name).1);
    name == "terraform.tfvars" || name.ends_with(".auto.tfvars")
}

/// The words in the name of a variable file that tell it from others, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    const FILLERS: [&str; 8] =
        ["", "tfvar", "json", "var", "variable", "value", "setting", "config"];
    let words = paths::split(name).1.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !FILLERS.contains(&word.trim_end_matches('s'))).collect()
}

/// Whether one of those words says that the file holds secrets.
pub(crate) fn is_secrets(word: &str) -> bool {
    matches!(word.trim_end_matches('s'), "secret" | "sensitive" | "credential")
}

/// Whether the `source` of a module is a folder, and not something to download.
pub(crate) fn is_local(source: &str) -> bool {
    matches!(source.split(['/', '\\']).next(), Some("." | ".."))
}

/// Whether the `rendered` attribute of a type is made of its arguments alone.
pub(crate) fn is_rendered(kind: &str) -> bool {
    matches!(kind, "cloudinit_config" | "template_cloudinit_config" | "template_file")
}

pub(crate) fn is_override(name: &str) -> bool {
    stem(paths::split(name).1).is_some_and(|it| it == "override" || it.ends_with("_override"))
}

/// The file that OpenTofu reads in the place of this one, if both are there.
pub(crate) fn twin_for_tofu(name: &str) -> Option<String> {
    let plain = without_json(name);
    Some([plain.strip_suffix(".tf")?, ".tofu", &name[plain.len()..]].concat())
}

fn stem(name: &str) -> Option<&str> {
    let name = without_json(name);
    name.strip_suffix(".tf").or_else(|| name.strip_suffix(".tofu"))
}

fn without_json(name: &str) -> &str {
    name.strip_suffix(".json").unwrap_or(name)
}
