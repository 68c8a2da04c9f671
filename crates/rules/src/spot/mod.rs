//! Spot instances.

crate::rule::family! {
    "spot":
    spot_without_eviction_policy,
    spot_setting_without_spot,
    invalid_spot_price,
    spot_on_unsupported_size,
}
