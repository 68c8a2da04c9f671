//! The role assignments and access policies that may be for the identity of a resource.

use vmsslint_source::Cause;

use super::{VAULT, has_identity};
use crate::rule::prelude::*;

const IDENTITY: &str = "microsoft.managedidentity/userassignedidentities";

/// A role assignment, or an access policy of a vault.
#[derive(Clone, Copy)]
pub(super) struct Grant<'a> {
    pub(super) owner: Resource<'a>,
    pub(super) principal: Field<'a>,
    /// Set for an access policy.
    pub(super) permissions: Option<Field<'a>>,
}

/// The grants that may be for a resource's identities. `None` if the input cannot show them all, as
/// when an identity exists already.
pub(super) fn grants_to<'a>(holder: Resource<'a>) -> Option<Vec<Grant<'a>>> {
    let stack = holder.stack;
    let mut own = vec![holder];
    if !has_identity(holder, "UserAssigned").is_no() {
        own.extend(user_identities(holder)?);
    }
    let mut all = Vec::new();
    for owner in stack.of_kind("microsoft.authorization/roleassignments") {
        all.push(Grant {
            owner,
            principal: owner.get("properties.principalId"),
            permissions: None,
        });
    }
    for owner in
        stack.of_kind(VAULT).chain(stack.of_kind("microsoft.keyvault/vaults/accesspolicies"))
    {
        if owner.is_data {
            continue;
        }
        let list = owner.get("properties.accessPolicies");
        list.has_unseen_items().is_no().then_some(())?;
        let alone = (owner.azurerm.is_some() && owner.kind != VAULT).then_some(owner.model);
        all.extend(list.items().chain(alone).map(|policy| Grant {
            owner,
            principal: policy.get("objectId"),
            permissions: Some(policy.get("permissions")),
        }));
    }
    // Old templates assign a role through a child of its scope, which the model does not read.
    let is_unread =
        |kind: &String| kind.to_ascii_lowercase().ends_with("/providers/roleassignments");
    (!stack.declared_kinds()?.keys().any(is_unread)).then_some(())?;
    all.retain(|grant| !grant.owner.is_data && may_be_among(grant.principal, &own));
    Some(all)
}

/// Its user-assigned identities, if the input declares them all.
fn user_identities<'a>(holder: Resource<'a>) -> Option<Vec<Resource<'a>>> {
    let (stack, listed) = (holder.stack, holder.get("identity.userAssignedIdentities"));
    listed.has_unseen_items().is_no().then_some(())?;
    let by_key = listed
        .members()
        .map(|(id, _)| stack.declared(crate::model::ResourceId::parse(stack.context.arena, id)?));
    let found: Option<Vec<_>> = by_key.chain(listed.items().map(|id| stack.target(id))).collect();
    found.filter(|all| !all.is_empty() && all.iter().all(|it| !it.is_data && it.kind == IDENTITY))
}

/// Whether a principal may be one of some new identities, or a group that holds it.
fn may_be_among<'a>(principal: Field<'a>, own: &[Resource<'a>]) -> bool {
    let stack = own[0].stack;
    let kinds = [IDENTITY, own[0].kind];
    if let Some(read) = kinds.into_iter().find_map(|kind| stack.read_by(principal, kind)) {
        return own.contains(&read) || read.is_data || !read.exists().holds();
    }
    let is_deployer = principal.reference().is_some_and(|it| it.kind.ends_with("_client_config"));
    let is_given = principal
        .value()
        .is_none_or(|it| it.as_unknown().is_none_or(|it| it.cause == Cause::Input));
    let joins_group =
        || stack.declared_kinds().is_some_and(|all| all.contains_key("azuread_group_member"));
    !is_deployer && (!is_given || joins_group())
}
