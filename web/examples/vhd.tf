# The instances should start from our own VHD.
resource "azurerm_virtual_machine_scale_set" "batch" {
  name                = "vmss-batch"
  resource_group_name = "rg-batch"
  location            = "westus2"
  upgrade_policy_mode = "Manual"

  storage_profile_os_disk {
    name           = "batch-os"
    os_type        = "Linux"
    caching        = "ReadWrite"
    create_option  = "FromImage"
    image          = "https://batchimages.blob.core.windows.net/images/worker.vhd"
    vhd_containers = ["https://batchimages.blob.core.windows.net/disks"]
  }

  sku {
    name     = "Standard_D2s_v3"
    tier     = "Standard"
    capacity = 2
  }

  os_profile {
    computer_name_prefix = "batch"
    admin_username       = "azureuser"
  }

  os_profile_linux_config {
    disable_password_authentication = true

    ssh_keys {
      path     = "/home/azureuser/.ssh/authorized_keys"
      key_data = var.ssh_public_key
    }
  }

  network_profile {
    name    = "batch"
    primary = true

    ip_configuration {
      name      = "internal"
      primary   = true
      subnet_id = var.subnet_id
    }
  }
}

variable "ssh_public_key" {
  type = string
}

variable "subnet_id" {
  type     = string
  nullable = false
}
