//! Sorts templates by folder, with the parameter files that may be theirs. Their front end then
//! pairs them.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_source::{References, Role, Sources};

use crate::listing::{Listing, all, has, names};
use crate::{Kind, Loader, Unit, name};

/// The most files that one template is held against, to see whether it is compiled from them.
const MOST_SOURCES: usize = 64;

/// One unit for each folder with templates. A template that another one calls is checked through
/// that caller, unless its folder has parameter files.
pub(crate) fn units(loader: &mut Loader, listing: &Listing, tops: &[String]) -> Vec<Unit> {
    let listing = &without_outputs(loader, listing);
    let mut called = BTreeSet::<String>::new();
    for template in all(listing, Role::Template) {
        // Asking only those that are left keeps one of a circle of callers.
        if !called.contains(template) {
            called.extend(loader.parts_below(template));
        }
    }
    let unit = |(place, values): (String, Vec<String>)| {
        let templates = listing.get(&place).into_iter().flat_map(|it| names(it, Role::Template));
        let templates = templates.filter(|it| !values.is_empty() || !called.contains(*it));
        let files: BTreeSet<_> = templates.map(str::to_owned).chain(values.clone()).collect();
        (!files.is_empty()).then_some(Unit { kind: Kind::Templates, place, files })
    };
    owners(loader, listing, tops).into_iter().filter_map(unit).collect()
}

/// A listing without the templates that are compiled from one beside them or of the same name.
fn without_outputs(loader: &mut Loader, listing: &Listing) -> Listing {
    let (written, json): (Vec<_>, Vec<_>) =
        all(listing, Role::Template).partition(|it| loader.role_of_name(it).is_some());
    let mut kept = listing.clone();
    for output in json {
        let folder = name::parent(output);
        let mut near: Vec<_> = written.iter().map(|&it| (name::parent(it) != folder, it)).collect();
        near.retain(|&(is_elsewhere, it)| !is_elsewhere || stem(it) == stem(output));
        near.sort();
        let Some(compiled) = near.first().and_then(|_| loader.document(output)) else { continue };
        let mut sources = Sources::default();
        let id = sources.add(output, &compiled.text);
        let is_source = |&(_, file): &(bool, &str)| {
            let source = loader.document(file).map(|it| sources.add(file, &it.text));
            source.is_some_and(|source| {
                loader.engine.frontends.0.iter().any(|it| it.is_output(&sources, id, source))
            })
        };
        if near.iter().take(MOST_SOURCES).any(is_source) {
            kept.get_mut(&folder).and_then(|files| files.remove(output));
        }
    }
    kept
}

/// Each folder that holds a template, with the parameter files that may belong to it. Unless a
/// file names its template, it goes to the nearest such folder above it, or else to those that are
/// its nearest relatives.
pub(crate) fn owners(
    loader: &mut Loader,
    listing: &Listing,
    tops: &[String],
) -> BTreeMap<String, Vec<String>> {
    let mut owners: BTreeMap<_, _> = (listing.iter())
        .filter(|(_, files)| has(files, Role::Template))
        .map(|(folder, _)| (folder.clone(), Vec::new()))
        .collect();
    let places: BTreeMap<_, _> =
        owners.keys().map(|it| (loader.absolute(it), it.clone())).collect();
    let tops: Vec<_> = tops.iter().map(|it| loader.absolute(it)).collect();
    for (folder, files) in listing.iter().filter(|it| has(it.1, Role::Parameters)) {
        let up = |folder: &String| {
            let above = name::parent(folder);
            (above.len() < folder.len() && !tops.contains(folder)).then_some(above)
        };
        let line: Vec<_> = std::iter::successors(Some(loader.absolute(folder)), up).collect();
        let relatives = |above: &String| {
            let below = places.iter().filter(|(it, _)| name::within(it, above).is_some());
            Some(below.map(|(_, place)| place.clone()).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        let nearest = line.iter().find_map(|above| places.get(above)).map(|it| vec![it.clone()]);
        let nearest = nearest.or_else(|| line.iter().find_map(relatives)).unwrap_or_default();
        for file in names(files, Role::Parameters) {
            let mut named: Vec<_> =
                loader.used_by(file).iter().map(|it| name::parent(it)).collect();
            // Its template is missing, or in a registry, and so is none of those around it.
            if named.is_empty()
                && loader.role_of_name(file).is_some()
                && *loader.references(file) != References::default()
            {
                named.push(folder.clone());
            }
            for place in if named.is_empty() { &nearest } else { &named } {
                owners.entry(place.clone()).or_default().push(file.to_owned());
            }
        }
    }
    owners
}

/// What `main.json` and `main.parameters.prod.json` have in common.
pub(crate) fn stem(file: &str) -> &str {
    name::base(file).split('.').next().unwrap_or_default()
}
