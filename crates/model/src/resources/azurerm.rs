use std::ops::RangeBounds;

use crate::field::Field;
use crate::logic::{Doubt, Truth};
use crate::provider::{Releases, Version};

/// A resource as the azurerm provider sees it: what provider rules read.
#[derive(Clone, Copy)]
pub struct Azurerm<'a> {
    /// The resource type, also where a pasted body does not state it.
    pub kind: &'a str,
    /// The block as written, without defaults.
    pub body: Field<'a>,
    /// The releases that may run it.
    pub releases: &'a Releases,
    /// The newest of them, whose names and defaults apply.
    pub release: Version,
}

/// Which of the provider's four scale set resources it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    Linux,
    Windows,
    Orchestrated,
    Legacy,
}

impl<'a> Azurerm<'a> {
    /// The field at a Terraform path: `os_disk.caching`.
    pub fn get(self, path: &'a str) -> Field<'a> {
        self.body.get(path)
    }

    pub fn flavor(self) -> Option<Flavor> {
        match self.kind {
            "azurerm_linux_virtual_machine_scale_set" => Some(Flavor::Linux),
            "azurerm_windows_virtual_machine_scale_set" => Some(Flavor::Windows),
            "azurerm_orchestrated_virtual_machine_scale_set" => Some(Flavor::Orchestrated),
            "azurerm_virtual_machine_scale_set" => Some(Flavor::Legacy),
            _ => None,
        }
    }

    /// Whether it is the Linux or the Windows resource, which share most of their code.
    pub fn is_linux_or_windows(self) -> bool {
        matches!(self.flavor(), Some(Flavor::Linux | Flavor::Windows))
    }

    pub fn is_orchestrated(self) -> bool {
        self.flavor() == Some(Flavor::Orchestrated)
    }

    pub fn is_legacy(self) -> bool {
        self.flavor() == Some(Flavor::Legacy)
    }

    /// Whether the release is in a range: certainly if all that may run it are, and probably if
    /// the newest is.
    pub fn release_in(self, range: impl RangeBounds<Version>) -> Truth<'a> {
        self.release_among(self.releases.within(range))
    }

    /// Like [`release_in`](Self::release_in), for any set of releases.
    pub fn release_among(self, releases: Releases) -> Truth<'a> {
        let inside = *self.releases & releases;
        if inside.is_empty() || inside == *self.releases {
            return (!inside.is_empty()).into();
        }
        let holds = inside.contains(self.release);
        let like_newest = if holds { inside } else { *self.releases - inside };
        let arena = self.body.tree().arena;
        Truth::doubting(holds, Some(arena.keep(Doubt::Releases(arena.keep(like_newest)))))
    }
}
