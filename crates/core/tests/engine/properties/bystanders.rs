//! A safe fix leaves alone the environment, caller or instance that does not have the fault.
//!
//! `KEEP_PROJECTS=FOLDER` stores the projects, for `scripts/compare/safe_fixes.py`.

use std::collections::{BTreeMap, BTreeSet};

use vmsslint_core::{File, Request, Safety, analyze, fix_all};
use vmsslint_source::Sources;

use super::{CASES, Case, for_each_case, require};
use crate::support::{faults, with_files};
use crate::vary::{SHARINGS, Setting};

#[test]
fn fixing_leaves_the_healthy_environment_caller_and_instance_as_they_were() {
    let (mut fixed, mut held_back) = (BTreeSet::new(), BTreeSet::new());
    for_each_case(|case, random| {
        let ([file], [], true) = (&case.request.files[..], &case.request.before[..], case.fails)
        else {
            return Ok(());
        };
        if case.rule == "syntax-error" || fix_all(&case.request, Safety::Safe).applied.is_empty() {
            return Ok(());
        }
        let mut settings = Setting::all(file);
        random.shuffle(&mut settings);
        let switches = settings.iter().filter_map(|it| Some((it, healthy_value(case, it)?)));
        for (setting, healthy) in switches.take(2) {
            for (shape, share) in SHARINGS {
                let Some(files) = share(setting, &healthy) else { continue };
                keep(&format!("{}.{}.{shape}", case.rule, setting.name), &files);
                let request = with_files(&case.request, files);
                let result = fix_all(&request, Safety::Safe);
                let before = healthy_part(&request.files);
                require(!before.is_empty(), &request, || format!("{shape}: nothing is healthy"))?;
                let after = with_files(&request, result.files);
                let is_kept = healthy_part(&after.files) == before;
                require(is_kept, &after, || format!("{shape}: {:?} changes it", result.applied))?;
                if result.applied.is_empty() { &mut held_back } else { &mut fixed }.insert(shape);
            }
        }
        Ok(())
    });
    assert_eq!(
        (fixed.len(), held_back.len()),
        (SHARINGS.len(), SHARINGS.len()),
        "{fixed:?} {held_back:?}"
    );
}

/// A value with which the example has no fault that a safe fix would change.
fn healthy_value(case: &Case, setting: &Setting<'_>) -> Option<String> {
    let own = CASES.iter().filter(|it| it.rule == case.rule).map(|it| it.request.files[0].clone());
    // Another format spells its literals in another way.
    let own = own.filter(|file| file.name == setting.file.name);
    let files: Vec<_> = own.chain(fix_all(&case.request, Safety::Safe).files).collect();
    let others = files.iter().flat_map(Setting::all).filter(|it| it.name == setting.name);
    let mut values: BTreeSet<_> = others.map(|it| it.literal()).collect();
    values.extend(["true", "false"].iter().filter(|_| setting.literal().parse::<bool>().is_ok()));
    values.remove(setting.literal());
    let is_healthy = |value: &&str| {
        let file = File::new(&setting.file.name, setting.replaced(value));
        let request: Request = with_files(&case.request, vec![file]);
        let is_fixable =
            |it: &vmsslint_core::Finding| it.fixes.iter().any(|it| it.safety == Safety::Safe);
        !faults(&analyze(&request)).any(|it| it.rule == case.rule || is_fixable(it))
    };
    values.into_iter().find(is_healthy).map(str::to_owned)
}

/// All resources with `healthy` in their address or their environment, as the readers of the
/// formats evaluate them.
fn healthy_part(files: &[File]) -> BTreeMap<String, u64> {
    let mut sources = Sources::default();
    let ids: Vec<_> = files.iter().map(|file| sources.add(&file.name, &file.text)).collect();
    let options = vmsslint_source::Options::PLAIN;
    let mut all = BTreeMap::new();
    if !files[0].name.ends_with(".tf") {
        let readings = match files[0].name.ends_with(".json") {
            true => vmsslint_arm::read(&sources, &ids, options),
            false => vmsslint_bicep::read(&sources, &ids, &ids, options),
        };
        for it in readings {
            for (at, resource) in it.resources.iter().enumerate() {
                let name = format!("{:?} {} {at}", it.environment, resource.module);
                all.insert(name, resource.body.fingerprint());
            }
        }
    } else {
        for it in vmsslint_terraform::read(&sources, &ids, &ids, options) {
            let name = |address| format!("{:?} {address}", it.environment);
            all.extend(
                it.resources.iter().map(|it| (name(it.address.clone()), it.body.fingerprint())),
            );
        }
    }
    all.retain(|name, _| name.contains("healthy"));
    all
}

fn keep(project: &str, files: &[File]) {
    let Some(folder) = std::env::var_os("KEEP_PROJECTS") else { return };
    for file in files {
        let path = std::path::Path::new(&folder).join(project).join(&file.name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, &file.text).unwrap();
    }
}
