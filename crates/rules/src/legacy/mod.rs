//! The legacy `azurerm_virtual_machine_scale_set` resource.

crate::rule::family! {
    "legacy":
    legacy_resource_frozen,
}
