use vmsslint_api::Effect;

/// An effect, told apart as finely as the rules need. Ordered from most to least severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    ZoneRemoved,
    ImageKind,
    SinglePlacementGroup,
    Immutable,
    ImageOutgrowsDisk,
    ImageReferenceMissing,
    ProbeRuleRemoved,
    ProviderFails,
    Destroys,
    Replaces,
    DeletesInstances,
    ReplacesInstances,
    Reimages,
    /// Reimages the instances that are not on the newest image.
    UpgradesOs,
    Restarts,
    NotApplied,
    NewInstancesOnly,
    InPlace,
    Creates,
}

impl Outcome {
    pub fn effect(self) -> Effect {
        match self {
            Self::Destroys => Effect::Destroys,
            Self::Replaces => Effect::Replaces,
            Self::DeletesInstances => Effect::DeletesInstances,
            Self::ReplacesInstances => Effect::ReplacesInstances,
            Self::Reimages | Self::UpgradesOs => Effect::Reimages,
            Self::Restarts => Effect::Restarts,
            Self::NotApplied => Effect::NotApplied,
            Self::NewInstancesOnly => Effect::NewInstancesOnly,
            Self::InPlace => Effect::InPlace,
            Self::Creates => Effect::Creates,
            _ => Effect::Refused,
        }
    }
}
