use super::samples::data_disk;
use crate::rule::prelude::*;
use rustc_hash::FxHashMap;

pub(super) const RULE: Rule = Rule {
    name: "duplicate-lun",
    summary: "Two data disks have the same LUN.",
    explanation: "The provider does not check for duplicate LUNs. The orchestrated resource sends \
        LUN 0 for a disk that does not set one.",
    errors: &["A disk named … already uses the same LUN", "A disk at LUN … already exists"],
    sources: &[ARM_SCHEMA],
    examples: &[
        Example::fails_in_both(
            r#""vm.storageProfile.dataDisks.0.lun": 0, "vm.storageProfile.dataDisks.1.lun": 0"#,
        ),
        Example::passes(Base::Arm, data_disk!(r#""caching": "None""#)),
    ],
    ..Rule::error(Check::ScaleSet(check))
};

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    let luns = || set.vm.get("storageProfile.dataDisks").items().map(|disk| disk.get("lun"));
    let number = |lun: Field<'a>| lun.number().value().map(|number| number as i64);
    let mut free = luns().filter_map(number).max().unwrap_or(0);
    let mut seen = FxHashMap::default();
    for lun in luns() {
        let Some(first) =
            number(lun).map(|key| *seen.entry(key).or_insert(lun)).filter(|first| *first != lun)
        else {
            continue;
        };
        free = free.saturating_add(1);
        out.when(lun.is_set() & first.is_set(), || {
            let source = |lun: Field<'a>| lun.place().map(|origin| origin.root().span);
            let moving = Fix::review(format!("Use LUN {free}")).set(lun, free as f64);
            Finding::stating(lun, "and another data disk has that LUN too")
                .related(first, "The other disk's LUN is set here.")
                .help("Give each data disk a unique LUN.")
                .fix((source(lun) != source(first)).then_some(moving))
        });
    }
}
