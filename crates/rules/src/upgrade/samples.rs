//! Text that the examples of several rules share.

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

/// A template's scale set with automatic OS upgrades and a health extension, and more members.
macro_rules! upgrading_os {
    ($handler:literal, $more:literal) => {
        concat!(
            r#""properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade": true,
            "vm.extensionProfile.extensions.0": { "name": "health", "properties": {
              "publisher": "Microsoft.ManagedServices", "typeHandlerVersion": "1.0",
              "settings": { "protocol": "tcp", "port": 443 }, "type": "ApplicationHealth"#,
            $handler,
            "\" } }",
            $more
        )
    };
}

pub(crate) use {upgrading_os, with_health};
