# Each instance should install nginx when it first starts.
resource "azurerm_linux_virtual_machine_scale_set" "proxy" {
  name                = "vmss-proxy"
  resource_group_name = "rg-proxy"
  location            = "northeurope"
  sku                 = "Standard_D2s_v5"
  instances           = 3
  admin_username      = "azureuser"

  custom_data = <<-EOT
    #cloud-config
    packages: [nginx]
  EOT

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
    name    = "proxy"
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
