//! Advice on security and reliability that has a cost, and so is off until the user opts in.

crate::rule::family! {
    "practice":
    encryption_at_host_off,
    no_health_signal,
    os_upgrades_off,
    windows_update_off,
    vm_agent_off,
    single_zone,
    strict_zone_balance,
    public_ip_on_instances,
    secure_boot_off,
    no_monitor_agent,
    admin_username_literal,
    old_api_version,
}

const CHECKOV: &str = "https://github.com/bridgecrewio/checkov/tree/89d1b46f67dd6dfb73f4ecb59056668009adfcb4/checkov/terraform/checks/resource/azure";
