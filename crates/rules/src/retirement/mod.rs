//! What Azure has retired. Images, sizes and unmanaged disks are in their own families.

mod removal;

crate::rule::family! {
    "retirement":
    basic_load_balancer_retired,
    basic_public_ip_retired,
    log_analytics_agent_retired,
    diagnostics_extension_retired,
    identity_extension_retired,
}
