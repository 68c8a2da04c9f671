use super::{Base, Sketch, dedented};

const IDENTITY: &str = r#"
name = "example"
resource_group_name = "example"
location = "westeurope"
"#;

const UBUNTU: &str = r#"
source_image_reference {
  publisher = "Canonical"
  offer     = "0001-com-ubuntu-server-jammy"
  sku       = "22_04-lts-gen2"
  version   = "latest"
}
"#;

const DISK_AND_NETWORK: &str = r#"
os_disk {
  caching              = "ReadWrite"
  storage_account_type = "StandardSSD_LRS"
}
network_interface {
  name    = "nic"
  primary = true

  ip_configuration {
    name      = "ip"
    primary   = true
    subnet_id = data.azurerm_subnet.this.id
  }
}
"#;

const LINUX: &str = r#"
sku = "Standard_D2s_v5"
instances = 2
admin_username = "azureuser"
admin_ssh_key {
  username   = "azureuser"
  public_key = file("~/.ssh/id_rsa.pub")
}
"#;

const WINDOWS: &str = r#"
sku = "Standard_D2s_v5"
instances = 2
admin_username = "azureuser"
admin_password = random_password.this.result
source_image_reference {
  publisher = "MicrosoftWindowsServer"
  offer     = "WindowsServer"
  sku       = "2022-datacenter-g2"
  version   = "latest"
}
"#;

const ORCHESTRATED: &str = r#"
sku_name = "Standard_D2s_v5"
instances = 2
platform_fault_domain_count = 1
os_profile {
  linux_configuration {
    admin_username = "azureuser"

    admin_ssh_key {
      username   = "azureuser"
      public_key = file("~/.ssh/id_rsa.pub")
    }
  }
}
"#;

const LEGACY: &str = r#"
upgrade_policy_mode = "Manual"
sku {
  name     = "Standard_D2s_v5"
  capacity = 2
}
os_profile {
  computer_name_prefix = "example"
  admin_username       = "azureuser"
}
os_profile_linux_config {
  disable_password_authentication = true

  ssh_keys {
    path     = "/home/azureuser/.ssh/authorized_keys"
    key_data = file("~/.ssh/id_rsa.pub")
  }
}
storage_profile_image_reference {
  publisher = "Canonical"
  offer     = "0001-com-ubuntu-server-jammy"
  sku       = "22_04-lts-gen2"
  version   = "latest"
}
storage_profile_os_disk {
  caching           = "ReadWrite"
  create_option     = "FromImage"
  managed_disk_type = "StandardSSD_LRS"
}
network_profile {
  name    = "nic"
  primary = true

  ip_configuration {
    name      = "ip"
    primary   = true
    subnet_id = data.azurerm_subnet.this.id
  }
}
"#;

pub(super) fn text(example: &Sketch<'_>) -> String {
    let (infix, parts): (_, &[&str]) = match example.base {
        Base::Windows => ("windows_", &[IDENTITY, WINDOWS, DISK_AND_NETWORK]),
        Base::Orchestrated => {
            ("orchestrated_", &[IDENTITY, ORCHESTRATED, UBUNTU, DISK_AND_NETWORK])
        }
        Base::Legacy => ("", &[IDENTITY, LEGACY]),
        _ => ("linux_", &[IDENTITY, LINUX, UBUNTU, DISK_AND_NETWORK]),
    };
    let own = items(&dedented(example.text));
    let mut all = items(&parts.concat());
    all.retain(|item| !own.iter().any(|replacement| name(replacement) == name(item)));
    // What the example is about comes before the rest of the blocks.
    let first_block = all.iter().position(|item| item.contains('\n')).unwrap_or(all.len());
    all.splice(first_block..first_block, own.into_iter().filter(|item| !item.ends_with("= null")));

    let beside = dedented(example.beside);
    let beside = if beside.is_empty() { beside } else { format!("\n{beside}") };
    format!(
        "resource \"azurerm_{infix}virtual_machine_scale_set\" \"this\" {{\n{}}}\n{beside}\n\
         terraform {{\n  required_providers {{\n    azurerm = {{\n      \
         source  = \"hashicorp/azurerm\"\n      version = \"{}\"\n    }}\n  }}\n}}\n",
        body(&all),
        example.provider,
    )
}

/// The attributes and blocks of a body, each with the comments above it. One starts on each line
/// that is not indented.
fn items(text: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for line in text.lines() {
        let starts = line.starts_with(|c: char| c.is_ascii_lowercase() || c == '#');
        let after_comment = |item: &String| item.lines().all(|line| line.starts_with('#'));
        match items.last_mut() {
            Some(item) if !starts || after_comment(item) => *item = format!("{item}\n{line}"),
            _ if starts => items.push(line.to_owned()),
            _ => {}
        }
    }
    items.iter().map(|item| item.trim_end().to_owned()).collect()
}

fn name(item: &str) -> &str {
    let line = item.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    line.trim_start_matches("dynamic \"").split([' ', '"', '=']).next().unwrap_or_default()
}

/// Lays items out as `terraform fmt` would: aligned attributes, then the rest with room between.
fn body(items: &[String]) -> String {
    let (attributes, rest): (Vec<_>, Vec<_>) =
        items.iter().partition(|item| !item.contains('\n') && item.contains('='));
    let width = attributes.iter().map(|item| name(item).len()).max().unwrap_or(0);
    let aligned = attributes.iter().filter_map(|item| item.split_once('='));
    let aligned = aligned.map(|(name, value)| format!("{:width$} ={value}\n", name.trim_end()));
    let text: String = aligned.chain(rest.iter().map(|item| format!("\n{item}\n"))).collect();
    text.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}
