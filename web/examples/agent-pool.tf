# Azure Pipelines adds and removes these agents.
resource "azurerm_linux_virtual_machine_scale_set" "agents" {
  name                = "vmss-agents"
  resource_group_name = "rg-agents"
  location            = "westeurope"
  sku                 = "Standard_D4s_v5"
  instances           = 0
  admin_username      = "azureuser"

  tags = {
    __AzureDevOpsElasticPool = "linux-agents"
  }

  identity {
    type = "SystemAssigned"
  }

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
    name    = "agents"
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
