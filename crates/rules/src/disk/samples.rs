//! Text that the examples of several rules share.

/// An ephemeral OS disk in a template, with more members of the scale set.
macro_rules! ephemeral {
    ($more:literal) => {
        concat!(
            r#""sku.name": "Standard_D2ds_v5",
            "vm.storageProfile.osDisk": { "caching": "ReadOnly",
              "diffDiskSettings.option": "Local" }"#,
            $more
        )
    };
}

/// A template's first data disk, with more members.
macro_rules! data_disk {
    ($more:literal) => {
        concat!(
            r#""vm.storageProfile.dataDisks.0": { "lun": 0, "createOption": "Empty",
              "diskSizeGB": 64, "#,
            $more,
            "}"
        )
    };
}

pub(super) use {data_disk, ephemeral};
