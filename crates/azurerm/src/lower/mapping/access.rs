//! Keys, and who may use them.

use super::shared;
use crate::lower::row::Literal::Text;
use crate::lower::row::{Row, attribute, including, same};

pub(super) const ENCRYPTION_SET: &[Row] = &[
    including(shared::RESOURCE),
    attribute("key_vault_key_id", "properties.activeKey.keyUrl"),
    attribute("encryption_type", "properties.encryptionType")
        .or(Text("EncryptionAtRestWithCustomerKey")),
    attribute("federated_client_id", "properties.federatedClientId"),
    shared::IDENTITY,
];

pub(super) const KEY: &[Row] = &[
    same("name"),
    attribute("key_type", "properties.kty"),
    attribute("key_size", "properties.keySize"),
];

/// An access policy of a vault, without the list that it is in.
pub(super) const POLICY: &[Row] = &[
    attribute("object_id", "objectId"),
    attribute("key_permissions", "permissions.keys"),
    attribute("secret_permissions", "permissions.secrets"),
];

pub(super) const ROLE_ASSIGNMENT: &[Row] = &[
    attribute("principal_id", "properties.principalId"),
    attribute("role_definition_id", "properties.roleDefinitionId"),
    attribute("role_definition_name", "properties.roleDefinitionName"),
];
