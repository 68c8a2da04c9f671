//! Text that the examples of several rules share.

/// An inline Custom Script extension for Linux, with a name and more attributes.
macro_rules! script {
    ($name:literal, $more:literal) => {
        concat!(
            "\nextension {\n  name                 = \"",
            $name,
            "\"\n  publisher            = \"Microsoft.Azure.Extensions\"",
            "\n  type                 = \"CustomScript\"\n  type_handler_version = \"2.1\"\n\n  ",
            $more,
            "\n}"
        )
    };
}

/// The first extension of a template's scale set, with these properties. The usual handlers need
/// only their type.
macro_rules! handler {
    (CustomScript, $more:literal) => {
        $crate::extension::samples::handler!(
            "Microsoft.Azure.Extensions",
            "CustomScript",
            "2.1",
            $more
        )
    };
    (ApplicationHealthLinux, $more:literal) => {
        $crate::extension::samples::handler!(
            "Microsoft.ManagedServices",
            "ApplicationHealthLinux",
            "1.0",
            $more
        )
    };
    (ApplicationHealthWindows, $more:literal) => {
        $crate::extension::samples::handler!(
            "Microsoft.ManagedServices",
            "ApplicationHealthWindows",
            "1.0",
            $more
        )
    };
    ($publisher:literal, $kind:literal, $version:literal, $more:literal) => {
        concat!(
            r#""vm.extensionProfile.extensions.0": { "name": "first",
              "properties": { "publisher": ""#,
            $publisher,
            r#"", "type": ""#,
            $kind,
            r#"", "typeHandlerVersion": ""#,
            $version,
            "\", ",
            $more,
            " } }"
        )
    };
}

/// An inline health extension, followed by more of a scale set's body.
macro_rules! with_health {
    ($more:literal) => {
        concat!(
            r#"
            extension {
              name                 = "health"
              publisher            = "Microsoft.ManagedServices"
              type                 = "ApplicationHealthLinux"
              type_handler_version = "1.0"
              settings             = jsonencode({ protocol = "tcp", port = 22 })
            }"#,
            $more
        )
    };
}

pub(crate) use {handler, script, with_health};

pub(crate) const SCRIPT: &str =
    script!("setup", r#"settings = jsonencode({ commandToExecute = "true" })"#);

pub(super) const SEPARATE_MONITOR: &str = r#"
    resource "azurerm_virtual_machine_scale_set_extension" "monitor" {
      name                         = "monitor"
      virtual_machine_scale_set_id = azurerm_linux_virtual_machine_scale_set.this.id
      publisher                    = "Microsoft.Azure.Monitor"
      type                         = "AzureMonitorLinuxAgent"
      type_handler_version         = "1.0"
    }"#;
