terraform {
  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = "~> 2.21.0"
    }
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "search" {
  name                = "vmss-search"
  resource_group_name = "rg-search"
  location            = "uksouth"
  sku                 = "Standard_D2s_v5"
  instances           = 2
  admin_username      = "azureuser"
  source_image_id     = data.azurerm_image.search.id

  data_disk {
    lun                  = 0
    caching              = "None"
    disk_size_gb         = 64
    storage_account_type = "Premium_LRS"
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
    name    = "search"
    primary = true

    ip_configuration {
      name      = "internal"
      primary   = true
      subnet_id = var.subnet_id
    }
  }
}

data "azurerm_image" "search" {
  name                = "search-node"
  resource_group_name = "rg-images"
}

variable "ssh_public_key" {
  type = string
}

variable "subnet_id" {
  type     = string
  nullable = false
}
