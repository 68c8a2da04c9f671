# Each release of the shop is a new version of its image.
data "azurerm_shared_image_version" "shop" {
  name                = "1.4.0"
  image_name          = "shop"
  gallery_name        = "releases"
  resource_group_name = "rg-images"
}

# vmsslint-assume: os-state:releases/shop=generalized
resource "azurerm_linux_virtual_machine_scale_set" "shop" {
  name                = "vmss-shop"
  resource_group_name = "rg-shop"
  location            = "swedencentral"
  sku                 = "Standard_D2s_v5"
  instances           = 20
  admin_username      = "azureuser"
  source_image_id     = data.azurerm_shared_image_version.shop.id
  upgrade_mode        = "Rolling"

  rolling_upgrade_policy {
    max_batch_instance_percent              = 20
    max_unhealthy_instance_percent          = 20
    max_unhealthy_upgraded_instance_percent = 20
    pause_time_between_batches              = "PT5M"
  }

  extension {
    name                 = "health"
    publisher            = "Microsoft.ManagedServices"
    type                 = "ApplicationHealthLinux"
    type_handler_version = "1.0"
    settings             = jsonencode({ protocol = "http", port = 80, requestPath = "/healthz" })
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
