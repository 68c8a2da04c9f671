//! Text that the examples of several rules share.

/// The network `net` of a template, with more members for its subnet `app`.
macro_rules! network {
    ($more:literal) => {
        concat!(
            r#"{ "type": "Microsoft.Network/virtualNetworks", "apiVersion": "2024-05-01",
              "name": "net", "location": "westeurope", "properties": {
                "addressSpace": { "addressPrefixes": ["10.0.0.0/16"] },
                "subnets": [{ "name": "app", "properties": { "addressPrefix": "10.0.0.0/24""#,
            $more,
            " } }] } }"
        )
    };
}

/// Puts a template's scale set in that subnet, after more members.
macro_rules! in_network {
    ($more:expr) => {
        concat!(
            $more,
            r#""dependsOn": ["net"], "vm.networkProfile.networkInterfaceConfigurations.0.properties"#,
            r#".ipConfigurations.0.properties.subnet.id":
            "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'net', 'app')]""#
        )
    };
}

pub(crate) use {in_network, network};
