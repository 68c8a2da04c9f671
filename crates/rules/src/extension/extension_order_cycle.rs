use super::samples::SCRIPT;
use crate::rule::prelude::*;
use rustc_hash::FxHashMap;

pub(super) const RULE: Rule = Rule {
    name: "extension-order-cycle",
    summary: "The provisioning order of the extensions has a cycle.",
    explanation: "Each extension in the cycle waits for another, so none can start and Azure \
        refuses the deployment.",
    sources: &[learn!(
        "virtual-machine-scale-sets/virtual-machine-scale-sets-extension-sequencing"
    )],
    examples: &[
        Example::fails_in_both(
            r#""vm.extensionProfile.extensions.0.properties.provisionAfterExtensions": ["extension0"]"#,
        ),
        Example::passes(Base::Linux, SCRIPT),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let mut unvisited: FxHashMap<_, _> =
        set.extensions().filter_map(|it| Some((it.name()?, it))).collect();
    let waits = |extension: Extension<'a>| extension.get("provisionAfterExtensions").items();
    for start in set.extensions().filter_map(Extension::name) {
        // A walk in depth: an entry that leads back onto the path closes a circle.
        let mut path = Vec::from_iter(unvisited.remove(&start).map(|it| (start, waits(it))));
        while let Some((_, entries)) = path.last_mut() {
            let Some(entry) = entries.next() else {
                path.pop();
                continue;
            };
            let Some(name) = entry.text().value().map(str::to_ascii_lowercase) else { continue };
            out.when(entry.is_set() & path.iter().any(|(on_path, _)| *on_path == name), || {
                let message = format!(
                    "Waiting for {} creates a dependency cycle between extensions.",
                    entry.shown()
                );
                Finding::at(entry, message)
                    .help("Remove one of the dependencies in the cycle.")
                    .fix(Fix::review("Remove this dependency").remove(entry))
            });
            path.extend(unvisited.remove(&name).map(|next| (name, waits(next))));
        }
    }
}
