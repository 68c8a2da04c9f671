# Autoscale decides how many instances serve the API.
resource "azurerm_orchestrated_virtual_machine_scale_set" "api" {
  name                        = "vmss-api"
  resource_group_name         = "rg-api"
  location                    = "westeurope"
  sku_name                    = "Standard_D2s_v5"
  instances                   = 3
  zones                       = ["1", "2", "3"]
  platform_fault_domain_count = 1

  os_profile {
    linux_configuration {
      admin_username = "azureuser"

      admin_ssh_key {
        username   = "azureuser"
        public_key = var.ssh_public_key
      }
    }
  }

  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu-24_04-lts"
    sku       = "server"
    version   = "latest"
  }

  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Premium_LRS"
  }

  network_interface {
    name    = "api"
    primary = true

    ip_configuration {
      name                                   = "internal"
      primary                                = true
      subnet_id                              = azurerm_subnet.api.id
      load_balancer_backend_address_pool_ids = [azurerm_lb_backend_address_pool.api.id]
    }
  }
}

resource "azurerm_monitor_autoscale_setting" "api" {
  name                = "scale-api"
  resource_group_name = "rg-api"
  location            = "westeurope"
  target_resource_id  = azurerm_orchestrated_virtual_machine_scale_set.api.id

  profile {
    name = "default"

    capacity {
      minimum = 3
      default = 3
      maximum = 30
    }
  }
}

resource "azurerm_subnet" "api" {
  name                 = "snet-api"
  resource_group_name  = "rg-api"
  virtual_network_name = "vnet-api"
  address_prefixes     = ["10.0.1.0/28"]
}

resource "azurerm_lb" "api" {
  name                = "lb-api"
  resource_group_name = "rg-api"
  location            = "westeurope"
  sku                 = "Standard"

  frontend_ip_configuration {
    name      = "internal"
    subnet_id = azurerm_subnet.api.id
  }
}

resource "azurerm_lb_backend_address_pool" "api" {
  name            = "api"
  loadbalancer_id = azurerm_lb.api.id
}

resource "azurerm_lb_probe" "api" {
  name            = "https"
  loadbalancer_id = azurerm_lb.api.id
  port            = 443
}

resource "azurerm_lb_rule" "api" {
  name                           = "https"
  loadbalancer_id                = azurerm_lb.api.id
  frontend_ip_configuration_name = "internal"
  backend_address_pool_ids       = [azurerm_lb_backend_address_pool.api.id]
  probe_id                       = azurerm_lb_probe.api.id
  protocol                       = "Tcp"
  frontend_port                  = 443
  backend_port                   = 443
}

variable "ssh_public_key" {
  type = string
}
