//! `vmsslint migrate`.

use vmsslint_core::{Candidate, Request, apply_fix};
use vmsslint_workspace::name;

use crate::args::Migrate;
use crate::draft::Draft;
use crate::exit::{Failure, Result, Status};
use crate::outcome::Outcome;
use crate::output::console;
use crate::scope::Scope;
use crate::workload::Workload;

/// What became of one scale set: the rewrite's notes, or why there was none.
struct Verdict {
    scale_set: String,
    notes: Result<Vec<String>>,
}

pub(super) fn run(arguments: &Migrate) -> Result<Status> {
    let mut workload = Workload::new(std::slice::from_ref(&arguments.path), &arguments.inputs)?;
    if let Some(failure) = Outcome::of(&workload).failures.into_iter().next() {
        return Err(Failure(failure));
    }
    let mut draft = Draft::default();
    let requests = workload.requests();
    let candidates = candidates(&requests, arguments);
    let bystanders = workload.bystanders(&candidates.iter().map(|it| &*it.file).collect());
    let readers: Vec<_> = requests.into_iter().chain(&bystanders).collect();
    let scope = Scope::of(&workload);
    let verdicts: Vec<_> = (candidates.iter())
        .map(|candidate| Verdict {
            scale_set: arguments.only.as_ref().unwrap_or(&candidate.addresses[0]).clone(),
            notes: rewrite(candidate, &readers, &scope, &mut draft),
        })
        .collect();
    if let Some(address) = arguments.only.as_ref().filter(|_| verdicts.is_empty()) {
        return Err(Failure(format!("There is no scale set `{address}` to rewrite as this type.")));
    }
    if arguments.diff {
        draft.show(&mut workload)?;
    } else {
        draft.store(&mut workload)?;
    }
    if verdicts.is_empty() {
        console::tell("No Terraform scale set was found that can be rewritten as this type.");
    }
    let verb = if arguments.diff { "Would rewrite" } else { "Rewrote" };
    Ok(verdicts.iter().map(|verdict| verdict.tell(verb)).max().unwrap_or(Status::Clean))
}

/// The blocks to rewrite, each once however many root modules call its module.
fn candidates(requests: &[&Request], arguments: &Migrate) -> Vec<Candidate> {
    let mut chosen: Vec<Candidate> = Vec::new();
    for found in requests.iter().flat_map(|request| Candidate::all(request, arguments.to.into())) {
        if arguments.only.as_ref().is_none_or(|only| found.addresses.contains(only))
            && !chosen.iter().any(|it| it.block == found.block && is_same(&it.file, &found.file))
        {
            chosen.push(found);
        }
    }
    chosen
}

/// Rewrites a block as the earlier rewrites have left it, for every root module that reads it.
fn rewrite(
    candidate: &Candidate,
    requests: &[&Request],
    scope: &Scope,
    draft: &mut Draft,
) -> Result<Vec<String>> {
    let mut readers = Vec::new();
    for request in requests {
        match request.files.iter().find(|file| is_same(&file.name, &candidate.file)) {
            Some(file) if file.name != candidate.file => {
                return Err(Failure(format!(
                    "`{}` and `{}` are one file in two modules, and a rewrite is made for one \
                     module. Put the block in a module that both call.",
                    candidate.file, file.name
                )));
            }
            Some(_) => readers.push(draft.current(request)),
            None => {}
        }
    }
    let rewrite = candidate.rewrite(&readers);
    let fix = rewrite.fix.ok_or(Failure(rewrite.refusal.unwrap_or_default()))?;
    if let Some(edit) = fix.edits.iter().find(|edit| !scope.contains(&edit.file)) {
        let remedy = "Name a folder that holds it too";
        return Err(Failure(format!("`{}` is outside the named path. {remedy}.", edit.file)));
    }
    let mut all = Request::new(readers.into_iter().flat_map(|reader| reader.files).collect());
    all.files.sort_by(|a, b| a.name.cmp(&b.name));
    all.files.dedup();
    let misfit = || Failure("The edits do not fit the files.".to_owned());
    draft.record(&all, apply_fix(&all.files, &fix).ok_or_else(misfit)?)?;
    Ok(fix.notes)
}

fn is_same(a: &str, b: &str) -> bool {
    a == b || name::real(a) == name::real(b)
}

impl Verdict {
    fn tell(&self, verb: &str) -> Status {
        match &self.notes {
            Ok(notes) => {
                console::tell(&format!("{verb} `{}`.", self.scale_set));
                notes.iter().for_each(|note| console::tell(&format!("  - {note}")));
                Status::Clean
            }
            Err(Failure(reason)) => {
                console::complain(&format!("`{}` is left as it is. {reason}", self.scale_set));
                Status::Refused
            }
        }
    }
}
