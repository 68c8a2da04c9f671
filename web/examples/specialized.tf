# The image was captured from a running machine, with its accounts in place.
resource "azurerm_shared_image" "render" {
  name                = "render-node"
  gallery_name        = "studio"
  resource_group_name = "rg-images"
  location            = "eastus2"
  os_type             = "Linux"
  hyper_v_generation  = "V2"
  specialized         = true

  identifier {
    publisher = "studio"
    offer     = "render"
    sku       = "node"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "render" {
  name                = "vmss-render"
  resource_group_name = "rg-render"
  location            = "eastus2"
  sku                 = "Standard_D2s_v5"
  instances           = 8
  admin_username      = "azureuser"
  source_image_id     = azurerm_shared_image.render.id

  admin_ssh_key {
    username   = "azureuser"
    public_key = var.ssh_public_key
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Premium_LRS"
  }

  network_interface {
    name    = "render"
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
