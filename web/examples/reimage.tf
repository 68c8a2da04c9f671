# Terraform plans this change as "update in-place".
resource "azurerm_linux_virtual_machine_scale_set" "shop" {
  name                = "vmss-shop"
  resource_group_name = "rg-shop"
  location            = "swedencentral"
  sku                 = "Standard_D2s_v5"
  instances           = 12
  admin_username      = "azureuser"
  upgrade_mode        = "Manual"

  custom_data = base64encode(<<-EOT
    #cloud-config
    packages: [nginx]
  EOT
  )

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu-24_04-lts"
    sku       = "server"
    version   = "latest"
  }

  admin_ssh_key {
    username   = "azureuser"
    public_key = var.ssh_public_key
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Premium_LRS"
  }

  network_interface {
    name    = "shop"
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
