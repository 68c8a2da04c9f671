//! What finding a project's roots and environments needs to know of single files.

use vmsslint_source::{FileId, Layout, Mode, Options, Sources, Survey, UnitNeeds};

use crate::project::{Module, Project, ValueFile, downloads_in};
use crate::{eval, names};

pub(crate) fn survey(name: &str, text: &str) -> Survey {
    let mut sources = Sources::default();
    let id = sources.add(name, text);
    if names::is_variable_file(&sources.file(id).name) {
        let file = ValueFile::read(&sources, id, Mode::Project);
        let names = file.entries.iter().filter(|_| !file.is_for_backend());
        return Survey {
            names: names.map(|it| it.name.to_string()).collect(),
            ..Survey::default()
        };
    }
    if name.ends_with(names::MANIFEST) {
        let downloads = downloads_in(&sources, id).into_values().map(|it| it.to_string());
        return Survey { downloads: downloads.collect(), ..Survey::default() };
    }
    match skim(&sources.file(id).text).filter(|_| !name.ends_with(".json")) {
        Some(survey) => survey,
        None => {
            let module = Module::of_file(&sources, id);
            let names = module.all("variable").map(|it| it.label(0).to_owned()).collect();
            let (deploys, is_configured) = (!module.is_stub(), module.is_configured());
            Survey { names, deploys, is_configured, ..Survey::default() }
        }
    }
}

/// Most files of a large project need no parsing. `None` for one that does.
fn skim(text: &str) -> Option<Survey> {
    let mut survey = Survey::default();
    for line in text.lines() {
        let mut words = line.split(['"', ' ', '\t', '{']).filter(|word| !word.is_empty());
        match (words.next(), words.next()) {
            (_, Some(next)) if next.starts_with('=') => {}
            (Some(word), _) if word.starts_with("/*") => return None,
            (Some("provider" | "terraform"), _) => return None,
            (Some("variable"), Some(name)) => survey.names.push(name.to_owned()),
            (Some("resource" | "data" | "module"), _) => survey.deploys = true,
            _ => {}
        }
    }
    Some(survey)
}

pub(crate) fn unit_needs(sources: &Sources, file: FileId, layout: &Layout) -> UnitNeeds {
    let options = Options { layout, wanted: |_| false, ..Options::PLAIN };
    let project = Project::new(sources, &[file], &Vec::from_iter(sources.ids()), options);
    let Some(unit) = eval::units(&project).pop() else { return UnitNeeds::default() };
    let others = unit.included.iter().filter(|&&id| id != file);
    let included = others.map(|&id| project.name(id).to_owned()).collect();
    UnitNeeds { source: unit.source, included, wanted: unit.wanted }
}

#[cfg(test)]
mod tests {
    use super::survey;

    #[test]
    fn a_file_tells_its_names_and_whether_it_deploys_anything() {
        assert_eq!(survey("a.tf", "variable \"a\" {}\nvariable b {\n}\n").names, ["a", "b"]);
        assert_eq!(survey("a.tf.json", r#"{"variable": {"a": {}}}"#).names, ["a"]);
        assert_eq!(survey("a.tfvars", "a = {\n  b = 1\n}\n").names, ["a"]);
        assert!(survey("a.tf", "module \"a\" {\n}\n").deploys);
        assert!(!survey("a.tf", "/*\nmodule \"a\" {\n}\n*/\n").deploys);
        assert!(survey("a.tf", "terraform {\n  backend \"azurerm\" {}\n}\n").is_configured);
        assert!(survey("a.tf.json", r#"{"terraform": {"backend": {"local": {}}}}"#).is_configured);
        assert!(!survey("a.tf", "terraform {\n  required_version = \"1\"\n}\n").is_configured);
    }
}
