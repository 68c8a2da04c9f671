use std::ops::Deref;

use vmsslint_source::{Unknown, Value};

use super::{Extension, Image, Resource};
use crate::field::Field;
use crate::logic::{Known, Truth};

/// A scale set in any format, as Azure would receive it.
#[derive(Clone, Copy)]
pub struct ScaleSet<'a> {
    pub resource: Resource<'a>,
    /// `properties.virtualMachineProfile`, where most settings are.
    pub vm: Field<'a>,
    pub image: Image<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Os {
    Linux,
    Windows,
}

impl Os {
    /// Reads an `osType`.
    pub fn of(field: Field<'_>) -> Known<'_, Self> {
        field.text().look_up(|text| {
            [Self::Linux, Self::Windows].into_iter().find(|os| text.eq_ignore_ascii_case(os.name()))
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
        }
    }
}

impl<'a> ScaleSet<'a> {
    pub fn new(resource: Resource<'a>) -> Option<Self> {
        let choice = resource.image?;
        Some(Self { resource, vm: choice.vm, image: Image::new(resource.stack, choice) })
    }

    /// The operating system that the scale set states, or else that of its image.
    pub fn os(&self) -> Known<'a, Os> {
        let stated = Os::of(self.vm.get("storageProfile.osDisk.osType"));
        if stated.value().is_some() {
            return stated;
        }
        let [linux, windows] = self.os_configurations();
        match (linux.is_set().holds(), windows.is_set().holds()) {
            (true, false) => Known::Is(Os::Linux, linux.doubt()),
            (false, true) => Known::Is(Os::Windows, windows.doubt()),
            _ => self.image.os(),
        }
    }

    /// The part of the OS profile that is for one operating system.
    pub fn os_configuration(&self, os: Os) -> Field<'a> {
        self.vm.get(match os {
            Os::Linux => "osProfile.linuxConfiguration",
            Os::Windows => "osProfile.windowsConfiguration",
        })
    }

    /// The part for Linux and the part for Windows, whether or not they are set.
    pub fn os_configurations(&self) -> [Field<'a>; 2] {
        [self.os_configuration(Os::Linux), self.os_configuration(Os::Windows)]
    }

    pub fn runs(&self, os: Os) -> Truth<'a> {
        self.os().is(|own| own == os)
    }

    pub fn is_flexible(&self) -> Truth<'a> {
        self.get("properties.orchestrationMode").is("Flexible")
    }

    /// Whether it is Uniform: by its own word, or probably by default.
    pub fn is_uniform(&self) -> Truth<'a> {
        let mode = self.get("properties.orchestrationMode");
        mode.is("Uniform") | (!mode.is_set() & Truth::PROBABLY)
    }

    /// Whether it is Uniform and kept to one placement group, as one without zones is by default.
    pub fn has_one_placement_group(&self) -> Truth<'a> {
        let single = self.get("properties.singlePlacementGroup");
        let by_default = !single.is_set() & !self.get("zones").is_set() & Truth::PROBABLY;
        (single.is_true() | by_default) & !self.is_flexible()
    }

    pub fn is_spot(&self) -> Truth<'a> {
        self.vm.get("priority").is_one_of(&["Spot", "Low"])
    }

    pub fn ephemeral_disk(&self) -> Field<'a> {
        self.vm.get("storageProfile.osDisk.diffDiskSettings")
    }

    pub fn overprovisions(&self) -> Truth<'a> {
        self.get("properties.overprovision").flag().or(true).is(|on| on) & !self.is_flexible()
    }

    pub fn upgrade_mode(&self) -> Field<'a> {
        self.get("properties.upgradePolicy.mode")
    }

    /// The flag that turns automatic OS upgrades on, which older API versions put elsewhere.
    pub fn os_upgrade(&self) -> Field<'a> {
        let old = self.get("properties.upgradePolicy.automaticOSUpgrade");
        let new =
            self.get("properties.upgradePolicy.automaticOSUpgradePolicy.enableAutomaticOSUpgrade");
        if old.is_written() { old } else { new }
    }

    /// Whether Azure Pipelines manages it as a pool of agents, going by the pool's resource, the
    /// tag that the service sets, or its extension.
    pub fn is_agent_pool(&self) -> bool {
        const TAG: &str = "__AzureDevOpsElasticPool";
        let tags = self.get("tags");
        let merged = tags.value().and_then(Value::as_unknown).map_or(&[][..], Unknown::keys);
        let is_tagged = tags.members().any(|(key, _)| key.starts_with(TAG))
            || merged.iter().any(|key| key.starts_with(TAG));
        let is_spared = self.terraform_body.is_some_and(|body| {
            let ignored = body.get("lifecycle.ignore_changes");
            ignored.any(|entry| entry.text().is(|path| path.contains(TAG))).holds()
        });
        let is_agent = |extension: Extension<'a>| {
            extension.field.get("name").is("Microsoft.Azure.DevOps.Pipelines.Agent").holds()
        };
        self.agent_pool().is_some() || is_tagged || is_spared || self.extensions().any(is_agent)
    }

    /// The `azuredevops_elastic_pool` that runs its agents on this scale set.
    pub fn agent_pool(&self) -> Option<Resource<'a>> {
        let mut pools = self.stack.of_kind("azuredevops/elasticpools");
        pools.find(|pool| {
            self.stack.target(pool.get("properties.scaleSetId")) == Some(self.resource)
        })
    }

    /// The list of the extensions that are sent with the scale set itself.
    pub fn extension_list(&self) -> Field<'a> {
        self.vm.get("extensionProfile.extensions")
    }

    pub fn inline_extensions(&self) -> impl Iterator<Item = Extension<'a>> + use<'a> {
        self.extension_list().items().map(Extension::inline)
    }

    pub fn separate_extensions(&self) -> impl Iterator<Item = Extension<'a>> + use<'a> {
        self.children(Extension::KIND).map(Extension::separate)
    }

    /// The extensions that are known, inline ones first.
    pub fn extensions(&self) -> impl Iterator<Item = Extension<'a>> + use<'a> {
        self.inline_extensions().chain(self.separate_extensions()).collect::<Vec<_>>().into_iter()
    }

    pub fn has_inline_extension(&self, test: impl Fn(Extension<'a>) -> Truth<'a>) -> Truth<'a> {
        self.extension_list().any(|item| test(Extension::inline(item)))
    }

    pub fn health_probe(&self) -> Field<'a> {
        self.vm.get("networkProfile.healthProbe.id")
    }

    /// Whether Azure can tell a healthy instance at the moment that the scale set is created.
    pub fn has_health_signal(&self) -> Truth<'a> {
        self.health_probe().is_set() | self.has_inline_extension(Extension::is_health)
    }

    pub fn interface_list(&self) -> Field<'a> {
        self.vm.get("networkProfile.networkInterfaceConfigurations")
    }

    /// The known IP configurations of all known network interfaces.
    pub fn ip_configurations(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let of = |nic: Field<'a>| nic.get("properties.ipConfigurations").items();
        self.interface_list().items().flat_map(of).collect::<Vec<_>>().into_iter()
    }

    /// Whether some IP configuration passes a test, allowing for those that are not known.
    pub fn any_ip_configuration(&self, test: impl Fn(Field<'a>) -> Truth<'a>) -> Truth<'a> {
        self.interface_list().any(|nic| nic.get("properties.ipConfigurations").any(&test))
    }
}

impl<'a> Deref for ScaleSet<'a> {
    type Target = Resource<'a>;

    fn deref(&self) -> &Resource<'a> {
        &self.resource
    }
}
