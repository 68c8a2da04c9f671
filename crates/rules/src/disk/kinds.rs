use crate::rule::prelude::*;

pub(super) fn storage_type(disk: Field<'_>) -> Field<'_> {
    disk.get("managedDisk.storageAccountType")
}

/// Whether it is an Ultra or a Premium v2 disk, whose performance is set apart from its size.
pub(super) fn is_tunable(disk: Field<'_>) -> Truth<'_> {
    storage_type(disk).is_one_of(&["UltraSSD_LRS", "PremiumV2_LRS"])
}
