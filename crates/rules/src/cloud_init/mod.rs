//! What cloud-init makes of the custom data of a Linux scale set.

mod custom_data_ignored;
mod invalid_cloud_config;
mod shell;

pub(crate) use shell::{asks_to_confirm, has_other_package_manager};

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "cloud-init",
    groups: &[&[custom_data_ignored::RULE, invalid_cloud_config::RULE]],
};

const FORMATS: &str = "https://github.com/canonical/cloud-init/blob/04eacd06ee60de9dbb9e7be784be20dab7342c1a/cloudinit/handlers/__init__.py";

/// The top-level keys of cloud-config that take a list.
const LISTS: &str = "bootcmd fs_setup mounts packages runcmd ssh_authorized_keys ssh_import_id \
    write_files";

/// Its other top-level keys.
const OTHERS: &str = "allow_public_ssh_keys ansible apk_repos apt apt_pipelining \
    apt_reboot_if_required apt_update apt_upgrade ca-certs ca_certs chef chpasswd \
    cloud_config_modules cloud_final_modules cloud_init_modules create_hostname_file \
    device_aliases disable_root disable_root_opts disk_setup drivers final_message fqdn groups \
    growpart hostname keyboard locale manage_etc_hosts manage_resolv_conf merge_how merge_type \
    mount_default_fields ntp output package_reboot_if_required package_update package_upgrade \
    password phone_home power_state prefer_fqdn_over_hostname preserve_hostname puppet \
    resize_rootfs resolv_conf rh_subscription rsyslog salt_minion snap ssh ssh_deletekeys \
    ssh_genkeytypes ssh_keys ssh_pwauth swap system_info timezone ubuntu_advantage ubuntu_pro \
    updates user users yum_repo_dir yum_repos zypper";

fn keys() -> impl Iterator<Item = &'static str> {
    LISTS.split(' ').chain(OTHERS.split(' '))
}

/// The number of the line that holds a byte.
fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
