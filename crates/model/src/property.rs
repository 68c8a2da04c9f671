//! What Azure does with each property of a scale set, where its schema does not say.

use Fact::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// What leaving it out amounts to, where that is not `false`.
    Default(&'static str),
    /// The same, but not in Flexible mode.
    UniformDefault(&'static str),
    /// Left out, it keeps a value that Azure or the image chose.
    Chosen,
    /// Azure never fills it in, so a running scale set that has it was given it.
    Explicit,
    /// Azure reports it, and nobody sets it.
    ReadOnly,
    /// Its value is a secret even when nothing marks it.
    Secret,
    /// Azure never returns it.
    Withheld,
    /// Its content is the user's own, so that letter case and all its parts count.
    Verbatim,
    /// A list whose order counts.
    Ordered,
    /// It tells the items of a list apart. Of several, the first in the table does.
    Identifies,
    /// A member of the resource itself in which an update keeps what it omits.
    KeptWhenOmitted,
    /// An update that sends it replaces all of it.
    SentWhole,
    /// An update that sends this other member removes it.
    GivesWayTo(&'static str),
}

/// By the last key of the ARM path.
#[rustfmt::skip]
const TABLE: &[(&str, &[Fact])] = &[
    ("adminPassword", &[Secret, Withheld, Verbatim]),
    ("allowExtensionOperations", &[Default("true")]),
    ("applicationGatewayBackendAddressPools", &[Explicit]),
    ("applicationSecurityGroups", &[Explicit]),
    ("assessmentMode", &[Default("ImageDefault")]),
    ("automaticOSUpgrade", &[GivesWayTo("automaticOSUpgradePolicy")]),
    ("automaticOSUpgradePolicy", &[GivesWayTo("automaticOSUpgrade")]),
    ("bootDiagnostics", &[Explicit]),
    ("caching", &[Chosen]),
    ("capacityReservationGroup", &[Explicit]),
    ("certificateUrl", &[Identifies]),
    ("content", &[Secret, Verbatim]),
    ("customData", &[Secret, Withheld, Verbatim]),
    ("diffDiskSettings", &[Explicit]),
    ("diskEncryptionSet", &[Explicit]),
    ("diskSizeGB", &[Chosen]),
    ("dnsServers", &[Explicit, Ordered]),
    ("enableAcceleratedNetworking", &[Explicit]),
    ("enableAutomaticOSUpgrade", &[Explicit]),
    ("enableAutomaticUpdates", &[Default("true")]),
    ("enableIPForwarding", &[Explicit]),
    ("encryptionAtHost", &[Explicit]),
    ("etag", &[ReadOnly]),
    ("extensionsTimeBudget", &[Default("PT1H30M")]),
    ("forceUpdateTag", &[Verbatim]),
    ("healthProbe", &[Explicit]),
    ("identity", &[Explicit, KeptWhenOmitted, SentWhole]),
    ("image", &[GivesWayTo("managedDisk")]),
    ("imageReference", &[SentWhole]),
    ("keyData", &[Verbatim, Identifies]),
    ("licenseType", &[Default("None"), Explicit]),
    ("linuxConfiguration", &[GivesWayTo("windowsConfiguration")]),
    ("loadBalancerBackendAddressPools", &[Explicit]),
    ("loadBalancerInboundNatPools", &[Explicit]),
    ("lun", &[Identifies]),
    ("managedDisk", &[GivesWayTo("image"), GivesWayTo("vhdContainers")]),
    ("maxPrice", &[Default("-1")]),
    ("name", &[Identifies]),
    ("networkProfile", &[SentWhole]),
    ("networkSecurityGroup", &[Explicit]),
    ("orchestrationMode", &[Default("Uniform")]),
    ("order", &[Default("0")]),
    ("osType", &[Chosen]),
    ("overprovision", &[UniformDefault("true")]),
    ("patchMode", &[Default("AutomaticByOS"), Default("ImageDefault")]),
    ("plan", &[Explicit]),
    ("platformFaultDomainCount", &[Chosen]),
    ("principalId", &[ReadOnly]),
    ("priority", &[Default("Regular")]),
    ("privateIPAddressVersion", &[Default("IPv4")]),
    ("properties", &[KeptWhenOmitted]),
    ("protectedSettings", &[Secret, Withheld, Verbatim, GivesWayTo("protectedSettingsFromKeyVault")]),
    ("protectedSettingsFromKeyVault", &[GivesWayTo("protectedSettings")]),
    ("protocol", &[Identifies]),
    ("provisionAfterExtensions", &[Ordered]),
    ("provisioningState", &[ReadOnly]),
    ("provisionVMAgent", &[Default("true")]),
    ("proximityPlacementGroup", &[Explicit]),
    ("publicIPAddressConfiguration", &[Explicit]),
    ("restoreTimeout", &[Default("PT1H")]),
    ("secureBootEnabled", &[Explicit]),
    ("settings", &[Verbatim]),
    ("singlePlacementGroup", &[UniformDefault("true")]),
    ("sku", &[KeptWhenOmitted]),
    ("sourceVault", &[Identifies]),
    ("storageAccountType", &[Chosen]),
    ("tags", &[Explicit, Verbatim]),
    ("tenantId", &[ReadOnly]),
    ("tier", &[ReadOnly]),
    ("timeCreated", &[ReadOnly]),
    ("type", &[Default("None")]),
    ("uniqueId", &[ReadOnly]),
    ("userData", &[Explicit, Secret, Verbatim]),
    ("vhdContainers", &[GivesWayTo("managedDisk")]),
    ("vTpmEnabled", &[Explicit]),
    ("windowsConfiguration", &[GivesWayTo("linuxConfiguration")]),
    ("zones", &[Explicit]),
];

/// The facts of a property, by its name in any letter case.
pub fn facts(name: &str) -> &'static [Fact] {
    TABLE.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map_or(&[], |(_, facts)| facts)
}

impl Fact {
    pub fn is_of(self, name: &str) -> bool {
        facts(name).contains(&self)
    }

    /// The names of the properties that have it.
    pub fn properties(self) -> impl Iterator<Item = &'static str> {
        TABLE.iter().filter(move |(_, facts)| facts.contains(&self)).map(|(name, _)| *name)
    }
}

#[test]
fn the_table_is_in_order_and_has_only_names_of_the_schema() {
    let schema = include_str!("../data/arm-schema.txt");
    let names: Vec<_> = schema.lines().filter_map(|line| line.split_whitespace().next()).collect();
    for (name, _) in TABLE {
        assert!(names.contains(name), "{name}");
    }
    assert!(TABLE.is_sorted_by(|a, b| a.0.to_lowercase() < b.0.to_lowercase()));
}
