//! The scale sets that one block makes: in every environment, through every caller.

use vmsslint_api::Target;
use vmsslint_source::Presence;

use crate::field::quoted;
use crate::model::{Extension, Os, Reading, ScaleSet, Stack};

/// No sentence names more scale sets than this.
const MOST_NAMED: usize = 8;

/// What the values of one scale set mean for the rewrite of its block.
pub(super) struct Instance {
    pub(super) name: String,
    pub(super) is_in_root_module: bool,
    pub(super) is_specialized: bool,
    pub(super) os: Option<Os>,
    pub(super) is_manual: bool,
    pub(super) upgrades_os: bool,
    pub(super) has_vhd: bool,
    pub(super) has_separate_extensions: bool,
    /// Why it cannot be Flexible.
    pub(super) obstacle: Option<&'static str>,
    is_unmanaged: bool,
    has_low_priority: bool,
}

impl Instance {
    /// Those that are switched on, or else the given one.
    pub(super) fn all(set: &ScaleSet<'_>) -> Vec<Self> {
        let has_roots = has_several_roots(set.stack.peers);
        let of = |stack: &Stack<'_>| -> Vec<Self> {
            let sets = stack.instances(set.header).filter_map(ScaleSet::new);
            sets.filter(|set| !set.is_off()).map(|set| Self::new(&set, has_roots)).collect()
        };
        let mut all = Vec::new();
        for reading in set.stack.peers {
            if std::ptr::eq(reading, set.stack.reading) {
                all.extend(of(set.stack));
            } else if reading.declared_at(set.header).next().is_some() {
                all.extend(of(&Stack::new(set.stack.context, reading)));
            }
        }
        all.extend(all.is_empty().then(|| Self::new(set, has_roots)));
        all
    }

    fn new(set: &ScaleSet<'_>, has_roots: bool) -> Self {
        let disk = set.vm.get("storageProfile.osDisk");
        let is_legacy = set.azurerm.is_some_and(|tf| tf.is_legacy());
        let has_vhd = !disk.get("image.uri").is_set().is_no();
        Self {
            name: name(set.address, set.stack.reading, has_roots),
            is_in_root_module: set.terraform.is_some_and(|it| it.module.is_empty()),
            is_specialized: set.image_is_specialized().holds(),
            os: set.os().value(),
            is_manual: set.upgrade_mode().is("Manual").holds(),
            upgrades_os: set.os_upgrade().is_true().holds(),
            has_vhd,
            has_separate_extensions: set.separate_extensions().next().is_some(),
            obstacle: obstacle(set),
            is_unmanaged: has_vhd || !disk.get("vhdContainers").is_set().is_no(),
            has_low_priority: is_legacy && set.is_spot().holds(),
        }
    }

    /// Why no new resource can take it over, if none can.
    pub(super) fn needs_creating(&self, target: Target) -> Option<&'static str> {
        Some(match target {
            _ if self.is_specialized => "it can neither gain nor lose an OS profile",
            Target::Azapi => return None,
            Target::Flexible => "the orchestration mode cannot change",
            _ if self.has_low_priority => "the priority changes from `Low` to `Spot`",
            _ if self.is_unmanaged => "its disks change from unmanaged to managed",
            _ => return None,
        })
    }
}

/// What the scale set depends on and Flexible lacks. Leaving it out with a note would not be safe.
fn obstacle(set: &ScaleSet<'_>) -> Option<&'static str> {
    let repairs = set.get("properties.automaticRepairsPolicy").is_set();
    let needs_health = set.upgrade_mode().is("Rolling") | repairs;
    let place = set.get("extendedLocation").is_set() | set.get("properties.hostGroup").is_set();
    let obstacles = [
        (
            !set.vm.get("securityProfile.securityType").is_set().is_no(),
            "The orchestrated resource has neither Trusted Launch nor confidential instances, so \
             the rewrite would weaken it. Rewrite it as `azapi`.",
        ),
        (
            (needs_health & !set.has_inline_extension(Extension::is_health)).holds(),
            "Rolling upgrades and instance repair need a health signal, and Flexible takes no \
             load balancer probe. Add the Application Health extension first.",
        ),
        (
            !place.is_no(),
            "The orchestrated resource can be placed neither in an edge zone nor on dedicated \
             hosts. Rewrite it as `azapi`.",
        ),
        (
            set.balancers().iter().any(|(balancer, _)| balancer.is_basic().holds()),
            "Flexible cannot join a Basic load balancer. Make that Standard first.",
        ),
    ];
    obstacles.into_iter().find_map(|(stands, reason)| stands.then_some(reason))
}

/// Whether no instance of its block comes before this one and is switched on.
pub(super) fn is_first(set: &ScaleSet<'_>) -> bool {
    let mut all = set.stack.peers.iter().flat_map(|reading| reading.declared_at(set.header));
    let first = all.find(|resource| resource.presence != Presence::Off);
    first.zip(set.terraform).is_none_or(|(first, own)| std::ptr::eq(first, own))
}

pub fn has_several_roots(readings: &[Reading]) -> bool {
    readings.iter().any(|reading| reading.root.as_str() != readings[0].root.as_str())
}

/// An address, with what tells its environment from the others.
pub fn name(address: &str, reading: &Reading, has_roots: bool) -> String {
    let root =
        Some(reading.root.as_str().trim_end_matches('/')).filter(|it| has_roots && !it.is_empty());
    let root = root.map(|root| format!(" in `{root}`")).unwrap_or_default();
    let values = reading.environment().map(|file| format!(" with `{file}`")).unwrap_or_default();
    let address = if address.contains('`') { quoted(address) } else { format!("`{address}`") };
    format!("{address}{root}{values}")
}

/// Some names, as a part of a sentence.
pub fn listed<'n>(names: impl IntoIterator<Item = &'n String>) -> String {
    let names: Vec<_> = names.into_iter().map(String::as_str).collect();
    match names.split_at_checked(MOST_NAMED) {
        Some((named, rest)) if !rest.is_empty() => {
            format!("{} and {} more", named.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
