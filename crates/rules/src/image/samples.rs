//! Image resources for the examples of rules. Each macro takes the lines that set it apart.

/// Points a Terraform scale set at an image.
macro_rules! booting {
    ($image:literal $(, $more:literal)?) => {
        concat!("source_image_reference = null\nsource_image_id = ", $image, "\n" $(, $more)?)
    };
}

/// The Linux gallery definition `azurerm_shared_image.app`.
macro_rules! definition {
    ($($line:literal),*) => {
        concat!(
            r#"resource "azurerm_shared_image" "app" {
  name                = "app"
  gallery_name        = "images"
  resource_group_name = "example"
  location            = "westeurope"
  os_type             = "Linux"
"#,
            $("\n  ", $line, "\n",)*
            r#"
  identifier {
    publisher = "example"
    offer     = "app"
    sku       = "stable"
  }
}

"#
        )
    };
}

/// A version of that definition, made from `azurerm_image.app`.
macro_rules! version {
    ($name:literal in $region:literal $(, $line:literal)*) => {
        concat!(
            r#"resource "azurerm_shared_image_version" "app" {
  name                = ""#, $name, r#""
  image_name          = "app"
  gallery_name        = "images"
  resource_group_name = "example"
  location            = ""#, $region, r#""
  managed_image_id    = azurerm_image.app.id
"#,
            $("\n  ", $line, "\n",)*
            r#"
  target_region {
    name                   = ""#, $region, r#""
    regional_replica_count = 1
  }
}

"#
        )
    };
}

/// The managed image `azurerm_image.app`, with a Linux disk of 64 GiB.
macro_rules! managed {
    (in $region:literal $(, $line:literal)*) => {
        concat!(
            r#"resource "azurerm_image" "app" {
  name                = "app"
  resource_group_name = "example"
  location            = ""#, $region, "\"\n",
            $("\n  ", $line, "\n",)*
            r#"
  os_disk {
    os_type      = "Linux"
    os_state     = "Generalized"
    blob_uri     = "https://example.blob.core.windows.net/vhds/app.vhd"
    size_gb      = 64
    storage_type = "Standard_LRS"
  }
}

"#
        )
    };
}

/// The same managed image, with a data disk of 128 GiB at LUN 0.
macro_rules! managed_with_data_disk {
    () => {
        managed!(in "westeurope", r#"data_disk {
    lun          = 0
    blob_uri     = "https://example.blob.core.windows.net/vhds/data.vhd"
    size_gb      = 128
    storage_type = "Standard_LRS"
  }"#)
    };
}

/// Boots that managed image with one data disk.
macro_rules! with_data_disk {
    ($option:literal at $lun:literal of $size:literal) => {
        concat!(
            booting!("azurerm_image.app.id"),
            "data_disk {\n  lun                  = ",
            $lun,
            "\n  create_option        = \"",
            $option,
            "\"\n  disk_size_gb         = ",
            $size,
            r#"
  caching              = "None"
  storage_account_type = "StandardSSD_LRS"
}"#
        )
    };
}

/// Makes the orchestrated resource run a SKU of Windows Server.
macro_rules! windows_server {
    ($sku:literal $(, $line:literal)?) => {
        concat!(
            r#"source_image_reference {
  publisher = "MicrosoftWindowsServer"
  offer     = "WindowsServer"
  sku       = ""#, $sku, r#""
  version   = "latest"
}
os_profile {
  windows_configuration {
    admin_username = "azureuser"
    admin_password = random_password.this.result
"#,
            $("\n    ", $line, "\n",)?
            "  }\n}"
        )
    };
}

/// Points a template's scale set at an image.
macro_rules! arm_booting {
    ($key:literal: $id:literal $(, $more:literal)?) => {
        concat!(
            r#""vm.storageProfile.imageReference": {
              "publisher": null, "offer": null, "sku": null, "version": null, ""#,
            $key, "\": \"", $id, "\" }" $(, ", ", $more)?
        )
    };
    (definition $(, $more:literal)?) => {
        arm_booting!(
            "id": "[resourceId('Microsoft.Compute/galleries/images', 'images', 'app')]" $(, $more)?
        )
    };
    (version $(, $more:literal)?) => {
        arm_booting!(
            "id": "[resourceId('Microsoft.Compute/galleries/images/versions', \
                'images', 'app', '1.0.0')]"
            $(, $more)?
        )
    };
}

/// The Linux gallery definition `images/app` in a template.
macro_rules! arm_definition {
    ($($member:literal),*) => {
        concat!(
            r#"{ "type": "Microsoft.Compute/galleries/images", "apiVersion": "2024-03-03",
              "name": "images/app", "location": "westeurope", "properties": { "#,
            $($member, ", ",)*
            r#""osType": "Linux", "osState": "Generalized",
              "identifier": { "publisher": "example", "offer": "app", "sku": "stable" } } }"#
        )
    };
}

/// A version of that definition, with the members of its publishing profile.
macro_rules! arm_version {
    ($name:literal in $region:literal, $publishing:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Compute/galleries/images/versions", "apiVersion": "2024-03-03",
              "name": "images/app/"#,
            $name,
            r#"", "location": ""#,
            $region,
            r#"", "properties": {
              "storageProfile": {
                "source": { "id": "[resourceId('Microsoft.Compute/images', 'app')]" }
              },
              "publishingProfile": { "#,
            $publishing,
            " } } }"
        )
    };
}

/// A version of a VM application in a template, with a name and members of its publishing profile.
macro_rules! application_version {
    ($name:literal, $profile:literal) => {
        concat!(
            r#"{
            "type": "Microsoft.Compute/galleries/applications/versions", "apiVersion": "2024-03-03",
            "name": "apps/web/"#,
            $name,
            r#"", "location": "westeurope",
            "properties": { "publishingProfile": { "#,
            $profile,
            " } } }"
        )
    };
}

/// The data source of a version of that definition.
macro_rules! lookup {
    ($name:literal) => {
        concat!(
            r#"data "azurerm_shared_image_version" "app" {
  name                = ""#,
            $name,
            r#""
  image_name          = "app"
  gallery_name        = "images"
  resource_group_name = "example"
}"#
        )
    };
}

/// The members that name a marketplace image, and others.
macro_rules! listed {
    ($publisher:literal, $offer:literal, $sku:literal $(, $more:literal)?) => {
        concat!(
            r#""vm.storageProfile.imageReference": { "publisher": ""#, $publisher,
            r#"", "offer": ""#, $offer, r#"", "sku": ""#, $sku, "\" }" $(, ", ", $more)?
        )
    };
}

pub(crate) use {
    application_version, arm_booting, arm_definition, arm_version, booting, definition, listed,
    lookup, managed, managed_with_data_disk, version, windows_server, with_data_disk,
};
