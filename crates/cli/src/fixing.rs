//! Applies the fixes of several units in memory.

use std::collections::{BTreeMap, HashMap};

use vmsslint_core::{File, Fix, Report, Request, Safety, analyze, fix_in_rounds};
use vmsslint_workspace::name;

use crate::draft::Draft;
use crate::parallel;
use crate::readers::Readers;
use crate::scope::Scope;
use crate::workload::Workload;

/// The edits of all root modules together, since they may share files, and the fixes that make them.
pub(crate) fn fixed(workload: &Workload, scope: &Scope, up_to: Safety) -> (Draft, Vec<Fix>) {
    // Each file takes part once, under the first of its names.
    let (mut files, mut first_names) = (BTreeMap::new(), HashMap::new());
    for file in workload.jobs.iter().flat_map(|job| &job.request.files) {
        let first = || files.entry(name::real(&file.name)).or_insert(file).name.clone();
        first_names.entry(&file.name).or_insert_with(first);
    }
    let original: Vec<_> = files.into_values().cloned().collect();
    let mut readers = Readers::new(workload, scope, up_to);
    let mut checked: Vec<Option<(Request, Report)>> = vec![None; workload.jobs.len()];
    let check = |files: &[File]| {
        let draft = Draft::between(&original, files.to_vec());
        let jobs: Vec<_> = workload.jobs.iter().zip(std::mem::take(&mut checked)).collect();
        checked = parallel::map(&jobs, |(job, earlier)| {
            let request = draft.current(&job.request);
            let known = earlier.as_ref().filter(|(old, _)| *old == request);
            let report = known.map_or_else(|| analyze(&request), |(_, report)| report.clone());
            Some((request, report))
        });
        let (requests, mut reports): (Vec<_>, Vec<_>) =
            checked.iter().flatten().map(|(request, report)| (request, report.clone())).unzip();
        readers.weigh(&draft, &requests, &mut reports);
        for finding in reports.iter_mut().flat_map(|report| &mut report.findings) {
            finding.fixes.truncate(1);
            finding.fixes.retain(|fix| fix.safety <= up_to && scope.admits(fix));
            for edit in finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
                edit.file.clone_from(&first_names[&edit.file]);
            }
        }
        reports
    };
    let (files, applied) = fix_in_rounds(original.clone(), up_to, check);
    (Draft::between(&original, files), applied)
}
