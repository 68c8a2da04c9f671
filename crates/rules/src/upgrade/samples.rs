//! Text that the examples of several rules share.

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

pub(crate) use upgrading_os;
