//! Key vaults and storage accounts.

use super::{access, shared};
use crate::lower::row::Literal::{Flag, Text};
use crate::lower::row::{Row, attribute, block, blocks, including, same};

pub(super) const VAULT: &[Row] = &[
    including(shared::RESOURCE),
    attribute("sku_name", "properties.sku.name"),
    attribute("enabled_for_deployment", "properties.enabledForDeployment").or(Flag(false)),
    attribute("enabled_for_disk_encryption", "properties.enabledForDiskEncryption"),
    attribute("purge_protection_enabled", "properties.enablePurgeProtection"),
    attribute("rbac_authorization_enabled", "properties.enableRbacAuthorization")
        .alias("enable_rbac_authorization"),
    blocks("access_policy", "properties.accessPolicies", access::POLICY),
    block(
        "network_acls",
        "properties.networkAcls",
        &[same("bypass"), attribute("default_action", "defaultAction")],
    ),
];

/// The provider joins the tier and the replication type into the SKU's name, as `Standard_LRS`.
pub(super) const ACCOUNT: &[Row] = &[
    including(shared::RESOURCE),
    attribute("account_kind", "kind"),
    attribute("account_tier", "sku.tier"),
    attribute("account_replication_type", "sku.name"),
];

pub(super) const CONTAINER: &[Row] = &[
    same("name"),
    attribute("container_access_type", "properties.publicAccess").or(Text("private")),
];

/// Azure Resource Manager has no blobs, so this path is the model's own.
pub(super) const BLOB: &[Row] =
    &[same("name"), attribute("storage_container_name", "properties.container")];
