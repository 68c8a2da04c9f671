//! The model before and after a rewrite differs only in what the rewrite's notes name.
//!
//! `REWRITE_FOLDERS` adds root modules to compare, as a list like `PATH`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;

use vmsslint_api::{File, Request, Target};
use vmsslint_source::{Data, Value};

use super::{LEGACY, legacy, project, rewritten, single};
use crate::lower::{EACH, entries};
use crate::migrate;
use crate::model::without_indices;
use crate::modelling::with_stacks;

const TARGETS: [Target; 3] = [Target::Uniform, Target::Flexible, Target::Azapi];

/// What Azure takes a property to be when it is not sent.
const AZURE_DEFAULTS: [(&str, &str); 8] = [
    ("priority", "regular"),
    ("privateIPAddressVersion", "ipv4"),
    ("publicIPAddressVersion", "ipv4"),
    ("provisionVMAgent", "true"),
    ("enableAutomaticUpdates", "true"),
    ("allowExtensionOperations", "true"),
    ("maxPrice", "-1"),
    ("enableAutomaticOSUpgrade", "false"),
];

/// What follows from the new resource type alone.
const OF_THE_TYPE: [&str; 4] = ["apiVersion", "orchestrationMode", "networkApiVersion", "osType"];

type Leaves = BTreeMap<Vec<String>, String>;

#[test]
fn model_differs_only_in_what_is_listed() {
    let examples = crate::rules().into_iter().flat_map(|rule| rule.examples);
    let mut requests: Vec<_> =
        examples.filter(|it| !it.fails).map(|it| project(it.files)).collect();
    requests.retain(|it| it.files[0].text.contains("resource \"azurerm_"));
    // The examples of one family are much alike.
    let mut requests: Vec<_> = requests.into_iter().step_by(3).collect();
    requests.extend([single(LEGACY), legacy(&[("\"Manual\" #", "\"Automatic\" #")])]);
    let folders = std::env::var_os("REWRITE_FOLDERS").unwrap_or_default();
    requests.extend(std::env::split_paths(&folders).filter_map(|folder| read(&folder)));

    let (mut compared, mut faults) = (0, Vec::new());
    for (request, to) in requests.iter().flat_map(|it| TARGETS.map(|to| (it, to))) {
        let rewrite = migrate(request, to).rewrites.into_iter().next();
        let Some(rewrite) = rewrite.filter(|it| it.fix.is_some()) else { continue };
        let (after, notes) = rewritten(request, to);
        compared += 1;
        let unlisted = unlisted(request, &after, &rewrite.scale_set, &notes).into_iter();
        faults
            .extend(unlisted.map(|fault| format!("{} as {to:?}: {fault}", request.files[0].name)));
    }
    writeln!(std::io::stdout(), "Compared the models of {compared} rewrites.").unwrap();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared > 50, "only {compared} rewrites were compared");
}

#[test]
fn a_change_that_is_not_listed_is_seen() {
    let (before, address) = (single(LEGACY), "azurerm_virtual_machine_scale_set.web");
    let (mut after, notes) = rewritten(&before, Target::Uniform);
    after.files[0].text = after.files[0].text.replace("10.0.0.4", "10.0.0.5");
    assert_eq!(unlisted(&before, &after, address, &notes).len(), 1);
}

fn read(folder: &Path) -> Option<Request> {
    let paths = std::fs::read_dir(folder).ok()?.map(|entry| entry.unwrap().path());
    let files =
        paths.filter(|path| path.extension().is_some_and(|it| it == "tf" || it == "tfvars"));
    let file = |path: std::path::PathBuf| {
        File::new(path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap())
    };
    Some(project(files.map(file).collect()))
}

fn unlisted(before: &Request, after: &Request, address: &str, notes: &str) -> Vec<String> {
    let (position, old_kind, old) = model(before, |_, other| other == address);
    let (_, new_kind, new) = model(after, |at, _| at == position);
    let is_listed = |path: &[String]| {
        let steps: Vec<_> =
            path.iter().map(|it| if it.parse::<usize>().is_ok() { EACH } else { it }).collect();
        let all = entries(&old_kind).iter().chain(entries(&new_kind));
        OF_THE_TYPE.contains(&steps[steps.len() - 1])
            || (steps.contains(&"osProfile") && notes.contains("the image's own accounts"))
            || all
                .filter(|entry| steps.starts_with(&entry.arm))
                .any(|entry| notes.contains(&format!("`{}`", entry.terraform.join("."))))
    };
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let differing = paths.into_iter().filter(|it| old.get(*it) != new.get(*it) && !is_listed(it));
    differing
        .map(|it| format!("{}: {:?}, then {:?}", it.join("."), old.get(it), new.get(it)))
        .collect()
}

/// The position, resource type and model of the first scale set that is wanted.
fn model(request: &Request, wanted: impl Fn(usize, &str) -> bool) -> (usize, String, Leaves) {
    let found = with_stacks(request, |_, stacks, _| {
        let mut sets: Vec<_> = stacks[0].scale_sets().collect();
        sets.sort_by_key(|set| set.header);
        let mut sets = sets.into_iter().enumerate();
        let (at, set) = sets.find(|(at, set)| wanted(*at, &without_indices(set.address))).unwrap();
        let mut leaves = Leaves::new();
        collect(set.model.value().unwrap(), &[], &mut leaves);
        (at, set.terraform.unwrap().kind.to_string(), leaves)
    });
    found.unwrap()
}

fn collect(value: &Value, path: &[String], leaves: &mut Leaves) {
    let mut inside = |key: String, value| collect(value, &[path, &[key]].concat(), leaves);
    let text = match &value.data {
        _ if let Some(encoded) = &value.encodes => return collect(&encoded.value, path, leaves),
        Data::Object(object) => {
            return object.members.iter().for_each(|(key, value)| inside(key.to_string(), value));
        }
        Data::List(list) => {
            return list.items.iter().enumerate().for_each(|(at, it)| inside(at.to_string(), it));
        }
        Data::Null => return,
        Data::Bool(flag) => flag.to_string(),
        Data::Number(number) => number.to_string(),
        Data::String(text) => text.parse().map_or(text.to_lowercase(), |it: f64| it.to_string()),
        Data::Unknown(unknown) => format!("unknown for want of {}", unknown.needs),
    };
    let is_default = AZURE_DEFAULTS.contains(&(&path[path.len() - 1], &text));
    if !is_default && !text.is_empty() {
        leaves.insert(path.to_vec(), text);
    }
}
