use crate::rule::prelude::*;

pub(super) const RULE: Rule = Rule {
    name: "disk-performance-out-of-range",
    summary: "An Ultra or Premium v2 disk cannot have these IOPS or this throughput.",
    explanation: "An Ultra disk has 100 to 400,000 IOPS, and at most 1,000 for each GiB. In a \
        Uniform scale set it has 1 to 300 for each GiB. A Premium v2 disk has 3,000 to 80,000 \
        IOPS, and above 3,000 at most 500 for each GiB. Throughput is at most 0.25 MB/s for each \
        IOPS, and at least 125 MB/s on Premium v2.",
    sources: &[learn!("virtual-machines/disks-types")],
    examples: &[
        Example::fails(Base::Arm, disk!("UltraSSD_LRS", 5000, 100)),
        Example::fails(Base::Arm, disk!("PremiumV2_LRS", 3000, 800)),
        Example::passes(Base::Arm, disk!("PremiumV2_LRS", 8000, 800)),
    ],
    ..Rule::warning(Check::ScaleSet(check))
};

macro_rules! disk {
    ($kind:literal, $iops:literal, $throughput:literal) => {
        concat!(
            r#""zones": ["1"], "properties.additionalCapabilities.ultraSSDEnabled": true,
            "vm.storageProfile.dataDisks": [{ "lun": 0, "createOption": "Empty", "diskSizeGB": 16,
              "diskIOPSReadWrite": "#, $iops, r#", "diskMBpsReadWrite": "#, $throughput,
            r#", "managedDisk": { "storageAccountType": ""#, $kind, r#"" } }]"#
        )
    };
}

use disk;

fn check<'a>(set: &ScaleSet<'a>, out: &mut Findings<'a>) {
    for disk in set.vm.get("storageProfile.dataDisks").items() {
        let (kind, size) = (disk.get("managedDisk.storageAccountType"), disk.get("diskSizeGB"));
        let (iops, throughput) = (disk.get("diskIOPSReadWrite"), disk.get("diskMBpsReadWrite"));
        let (is_ultra, is_flexible) = (kind.is("UltraSSD_LRS").holds(), set.is_flexible().holds());
        let iops_range = size.number().map(|gib| match (is_ultra, is_flexible) {
            (true, true) => (100.0, gib * 1000.0, 400_000.0),
            (true, false) => (gib.max(100.0), gib * 300.0, 400_000.0),
            (false, _) => (3000.0, gib * 500.0, 80_000.0),
        });
        let (least, most) = if is_ultra { (1.0, 10_000.0) } else { (125.0, 2000.0) };
        let throughput_range = iops.number().map(|iops| (least, (iops * 0.256).floor(), most));

        for (field, basis, range) in
            [(iops, size, iops_range), (throughput, iops, throughput_range)]
        {
            let range = range
                .map(|(least, scaled, most): (f64, f64, f64)| (least, scaled.min(most).max(least)));
            // The provider sends no zero.
            let is_outside = |(value, (least, most)): (f64, (f64, f64))| {
                kind.is_one_of(&["UltraSSD_LRS", "PremiumV2_LRS"])
                    & (value > 0.0 && !(least..=most).contains(&value))
            };
            out.when_known(field.number().zip(range), is_outside, |(value, (least, most))| {
                let nearest = value.clamp(least, most);
                Finding::stating(field, format!("but this disk allows {least} to {most}"))
                    .related(basis, "The limit depends on this.")
                    .help(format!("Stay in that range, or change {basis}."))
                    .fix(Fix::review(format!("Use {nearest}")).set(field, nearest))
            });
        }
    }
}
