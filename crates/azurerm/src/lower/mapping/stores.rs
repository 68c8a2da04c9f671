//! Key vaults and storage accounts.

use super::shared;
use crate::lower::row::Literal::Flag;
use crate::lower::row::{Row, attribute, including};

pub(super) const VAULT: &[Row] = &[
    including(shared::RESOURCE),
    attribute("enabled_for_deployment", "properties.enabledForDeployment").or(Flag(false)),
];

/// The provider joins the tier and the replication type into the SKU's name, as `Standard_LRS`.
pub(super) const ACCOUNT: &[Row] = &[
    including(shared::RESOURCE),
    attribute("account_kind", "kind"),
    attribute("account_tier", "sku.tier"),
    attribute("account_replication_type", "sku.name"),
];
