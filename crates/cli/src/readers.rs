//! Holds each fix against all that read the files it edits: the other root modules that are
//! checked, and those beside them that were not named.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use vmsslint_core::{
    Edit, FRONTENDS, Fix, Report, Request, Safety, weigh_elsewhere, weigh_for_any_caller,
};
use vmsslint_workspace::name;

use crate::draft::Draft;
use crate::parallel;
use crate::scope::Scope;
use crate::workload::Workload;

pub(crate) struct Readers<'w> {
    workload: &'w Workload,
    scope: &'w Scope,
    /// The fixes up to this safety are always worth a search beyond the named paths.
    up_to: Safety,
    real_paths: HashMap<String, Rc<PathBuf>>,
}

/// One fix, which the reports of several requests may offer.
struct Offer {
    fix: Fix,
    offered_by: BTreeSet<usize>,
    is_valid: bool,
}

impl<'w> Readers<'w> {
    pub(crate) fn new(workload: &'w Workload, scope: &'w Scope, up_to: Safety) -> Self {
        Self { workload, scope, up_to, real_paths: HashMap::new() }
    }

    /// Weighs the reports on a workload's files as they are.
    pub(crate) fn weigh_unedited(workload: &Workload, up_to: Safety, reports: &mut [Report]) {
        let scope = Scope::of(workload);
        Readers::new(workload, &scope, up_to).weigh(
            &Draft::default(),
            &workload.requests(),
            reports,
        );
    }

    /// `requests` are the workload's as the draft has left them, each with its report.
    pub(crate) fn weigh(&mut self, draft: &Draft, requests: &[&Request], reports: &mut [Report]) {
        let (mut offers, places) = gather(reports);
        if offers.is_empty() {
            return;
        }
        let scope = self.scope;
        let mut is_named = HashMap::new();
        for Offer { fix, .. } in &mut offers {
            let mut files = fix.edits.iter().map(|edit| edit.file.clone());
            let is_outside = |file: &String| {
                !*is_named.entry(file.clone()).or_insert_with(|| scope.contains(file))
            };
            if let Some(file) = files.find(is_outside) {
                fix.safety = fix.safety.max(Safety::Review);
                fix.notes.push(format!("`{file}` is outside the named paths, so others may read it, and `vmsslint fix` leaves it alone."));
            }
        }
        let files = |applicable: bool| -> BTreeSet<_> {
            let offers = offers.iter().filter(|it| (it.fix.safety <= self.up_to) == applicable);
            offers.flat_map(|it| &it.fix.edits).map(|edit| &*edit.file).collect()
        };
        let mut edited = files(true);
        edited.extend(
            files(false)
                .into_iter()
                .filter(|it| is_named.get(*it) == Some(&true) && scope.may_miss_callers(it)),
        );
        let bystanders: Vec<_> =
            self.workload.bystanders(&edited).iter().map(|it| draft.current(it)).collect();
        let readers: Vec<_> = requests.iter().copied().chain(&bystanders).collect();
        self.ask(&readers, &mut offers);
        weigh_linked(&readers, &mut offers);

        let mut places = places.into_iter();
        for finding in reports.iter_mut().flat_map(|report| &mut report.findings) {
            let own = places.by_ref().take(finding.fixes.len()).map(|at| &offers[at]);
            finding.fixes = own.filter(|it| it.is_valid).map(|it| it.fix.clone()).collect();
        }
    }

    fn ask(&mut self, readers: &[&Request], offers: &mut [Offer]) {
        let mut names = HashMap::<_, Vec<_>>::new();
        for (reader, request) in readers.iter().enumerate() {
            for file in &request.files {
                names.entry(self.real_path(&file.name)).or_default().push((reader, &file.name));
            }
        }
        let mut questions = BTreeMap::<_, Vec<_>>::new();
        for (at, offer) in offers.iter().enumerate() {
            let mut edits = BTreeMap::<_, Vec<Edit>>::new();
            for edit in &offer.fix.edits {
                for &(reader, name) in names.get(&self.real_path(&edit.file)).into_iter().flatten()
                {
                    let mut edit = edit.clone();
                    edit.file.clone_from(name);
                    edits.entry(reader).or_default().push(edit);
                }
            }
            // A request that has an edited file under two names has judged only one of them.
            edits.retain(|reader, edits| {
                !offer.offered_by.contains(reader) || *edits != offer.fix.edits
            });
            for (reader, edits) in edits {
                let mut fix = offer.fix.clone();
                fix.edits = edits;
                questions.entry(reader).or_default().push((at, fix));
            }
        }
        let questions: Vec<_> = questions.into_iter().collect();
        let answers = parallel::map(&questions, |(reader, asked)| {
            let mut asked = asked.clone();
            let mut fixes: Vec<_> = asked.iter_mut().map(|(_, fix)| fix).collect();
            let valid = weigh_elsewhere(readers[*reader], &mut fixes);
            asked.into_iter().zip(valid).collect::<Vec<_>>()
        });
        for ((at, weighed), is_valid) in answers.into_iter().flatten() {
            offers[at].absorb(&weighed);
            offers[at].is_valid &= is_valid;
        }
    }

    fn real_path(&mut self, name: &str) -> Rc<PathBuf> {
        self.real_paths.entry(name.to_owned()).or_insert_with(|| name::real(name).into()).clone()
    }
}

impl Offer {
    fn absorb(&mut self, other: &Fix) {
        self.fix.safety = self.fix.safety.max(other.safety);
        for note in &other.notes {
            if !self.fix.notes.contains(note) {
                self.fix.notes.push(note.clone());
            }
        }
    }
}

/// What a linked template is given is not evaluated, so it may be anything.
fn weigh_linked(readers: &[&Request], offers: &mut [Offer]) {
    let files = || readers.iter().flat_map(|request| &request.files);
    let mut safe = BTreeMap::<_, Vec<_>>::new();
    for fix in offers.iter_mut().map(|it| &mut it.fix).filter(|fix| fix.safety == Safety::Safe) {
        safe.entry(fix.edits[0].file.clone()).or_default().push(fix);
    }
    let mut linked = BTreeSet::new();
    for file in files().filter(|_| !safe.is_empty()) {
        linked.extend(
            FRONTENDS.links(&file.name, &file.text).into_iter().map(|link| (link, &file.name)),
        );
    }
    let is_linked =
        |file: &String| linked.iter().any(|(link, by)| link == name::base(file) && *by != file);
    for (name, mut fixes) in safe.into_iter().filter(|(name, _)| is_linked(name)) {
        if let Some(template) = files().find(|file| file.name == name) {
            weigh_for_any_caller(template.clone(), &mut fixes);
        }
    }
}

/// The distinct fixes, and for each fix of each finding in turn, which of them it is.
fn gather(reports: &[Report]) -> (Vec<Offer>, Vec<usize>) {
    let (mut offers, mut places, mut known) = (Vec::<Offer>::new(), Vec::new(), HashMap::new());
    for (reader, report) in reports.iter().enumerate() {
        for finding in &report.findings {
            for fix in &finding.fixes {
                let edits: Vec<_> =
                    fix.edits.iter().map(|it| (&it.file, it.range, &it.text)).collect();
                let at = *known.entry((&finding.rule, &fix.title, edits)).or_insert(offers.len());
                if at == offers.len() {
                    offers.push(Offer {
                        fix: fix.clone(),
                        offered_by: BTreeSet::new(),
                        is_valid: true,
                    });
                }
                offers[at].absorb(fix);
                offers[at].offered_by.insert(reader);
                places.push(at);
            }
        }
    }
    (offers, places)
}
