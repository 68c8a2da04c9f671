//! The disks and network interfaces that a size can attach.

use crate::data::sizes::Size;
use crate::rule::row::prelude::*;
use crate::substitute::{OTHER_SIZE, PREMIUM, is_premium, other_size};

pub(super) const RULES: &[Rule] = &[WITHOUT_PREMIUM_DISKS, TOO_MANY_DISKS, TOO_MANY_INTERFACES];

const WITHOUT_PREMIUM_DISKS: Rule = Rule {
    name: "size-without-premium-disks",
    summary: "A premium or Ultra disk is attached to a size without premium storage.",
    explanation: "Only sizes with an `s` in their name support Premium SSD, Premium SSD v2 and \
        Ultra disks. Most series have such a variant: for example, `Standard_D2s_v5` instead of \
        `Standard_D2_v5`.",
    sources: &[
        learn!("virtual-machines/vm-naming-conventions"),
        "https://github.com/microsoft/lisa/pull/689",
    ],
    examples: &[
        Example::fails_in_both(
            r#""sku.name": "Standard_D2_v5", "vm.storageProfile.dataDisks.0": {}"#,
        ),
        Example::passes(Base::Linux, r#"sku = "Standard_D2_v5""#),
    ],
    ..Rule::of(&[when(&[any(&[
        is("vm.storageProfile.osDisk.managedDisk.storageAccountType", PREMIUM),
        is("vm.storageProfile.dataDisks[].managedDisk.storageAccountType", PREMIUM),
    ])])
    .requires(size_supports(&PREMIUM_STORAGE).noted("This size does not support premium storage."))
    .azure(&["does not support the storage account type Premium_LRS"])
    .at("1")
    .says("{1 is}, but the size {it value} does not support premium disks.")
    .help("Use a size with an `s` in its name, or a standard disk type.")
    .fixes(&[OTHER_SIZE, coded("vm.storageProfile", standard_disks)])
    .sample(r#""sku.name": "Standard_D2_v5""#)])
};

const PREMIUM_STORAGE: Capability =
    Capability { name: "premium disks", of: |size| Some(size.takes_premium_disks()) };

fn standard_disks<'a>(_: &Subject<'a>, storage: Field<'a>) -> Option<Fix<'a>> {
    let disks = std::iter::once(storage.get("osDisk")).chain(storage.get("dataDisks").items());
    let fix = Fix::review("Use Standard SSD disks").note("Standard SSD disks are slower.");
    disks.filter(|disk| is_premium(*disk).holds()).try_fold(fix, |fix, disk| {
        let kind = disk.get("managedDisk.storageAccountType");
        kind.is("Premium_LRS").holds().then(|| fix.set_here(kind, "StandardSSD_LRS"))
    })
}

const TOO_MANY_DISKS: Rule = Rule {
    name: "too-many-data-disks",
    summary: "The scale set has more data disks than its size can attach.",
    explanation: "Each size has a maximum number of data disks: usually two for each vCPU, up to \
        32 or 64.",
    errors: &["The maximum number of data disks allowed to be attached to a VM of this size is"],
    sources: &[learn!("virtual-machines/error-messages")],
    examples: &[
        Example::fails_in_both(
            r#""sku.name": "Standard_B1s", "vm.storageProfile.dataDisks.0": {},
            "vm.storageProfile.dataDisks.1": {}, "vm.storageProfile.dataDisks.2": {}"#,
        ),
        Example::passes(
            Base::Arm,
            r#""sku.name": "Standard_B1s", "vm.storageProfile.dataDisks": [
              { "lun": 0, "createOption": "Empty", "diskSizeGB": 8 },
              { "lun": 1, "createOption": "Empty", "diskSizeGB": 8 }]"#,
        ),
    ],
    ..Rule::error(Check::ScaleSet(|set, out| {
        let list = set.vm.get("storageProfile.dataDisks");
        count_devices(set, list, "data disks", |size| size.max_data_disks, out);
    }))
};

const TOO_MANY_INTERFACES: Rule = Rule {
    name: "too-many-network-interfaces",
    summary: "The scale set has more network interfaces than its size can attach.",
    explanation: "Each size has a maximum number of network interfaces, as low as two for small \
        sizes. One interface can have several IP configurations.",
    errors: &["The number of network interfaces … exceeds the maximum allowed for the virtual \
               machine size"],
    sources: &[learn!("virtual-machines/sizes/general-purpose/dsv3-series")],
    examples: &[
        Example::fails_in_both(
            r#""vm.networkProfile.networkInterfaceConfigurations.1": {},
            "vm.networkProfile.networkInterfaceConfigurations.2": {}"#,
        ),
        Example::passes(
            Base::Arm,
            r#"
            "vm.networkProfile.networkInterfaceConfigurations.1": {
              "name": "nic1", "properties.primary": false,
              "properties.ipConfigurations.0":
                { "name": "ip", "properties.subnet.id": "[parameters('subnetId')]" }
            }"#,
        ),
    ],
    ..Rule::error(Check::ScaleSet(|set, out| {
        let most = |size: Size| size.max_network_interfaces;
        count_devices(set, set.interface_list(), "network interfaces", most, out);
    }))
};

fn count_devices<'a>(
    set: &ScaleSet<'a>,
    list: Field<'a>,
    devices: &str,
    limit: fn(Size) -> usize,
    out: &mut Findings<'a>,
) {
    // Items that are not known can only add to the count, and every size takes one.
    let count = list.items().count();
    if count <= 1 {
        return;
    }
    for (field, size) in set.sizes() {
        let most = size.map(limit).doubting(list.doubt());
        out.when_known(
            most,
            |most| count > most,
            |most| {
                let first_extra = list.items().nth(most).unwrap_or(list);
                let message = format!(
                    "{list} has {count} {devices}, but the size {} allows {most}.",
                    field.shown()
                );
                Finding::at(first_extra, message)
                    .help(format!("Use a larger size, or fewer {devices}."))
                    .related(field, format!("This size allows {most} {devices}."))
                    .fix(other_size(set, field))
            },
        );
    }
}
