use std::collections::BTreeSet;

use vmsslint_arm::Deployment;
use vmsslint_source::{Problem, Span, Wiring};
use vmsslint_terraform::Configuration;

/// What a format's crate made of a root module or template.
pub(crate) enum Reading {
    Terraform(Configuration),
    Arm(Deployment),
}

impl Reading {
    /// The folder of the root module, or the file of the template.
    pub(crate) fn root(&self) -> &str {
        match self {
            Self::Terraform(configuration) => &configuration.root,
            Self::Arm(deployment) => &deployment.root,
        }
    }

    pub(crate) fn environment(&self) -> Option<&str> {
        match self {
            Self::Terraform(configuration) => configuration.environment.as_deref(),
            Self::Arm(deployment) => deployment.environment.as_deref(),
        }
    }

    pub(crate) fn wiring(&self) -> Option<&Wiring> {
        match self {
            Self::Terraform(configuration) => configuration.wiring.as_ref(),
            Self::Arm(deployment) => deployment.wiring.as_ref(),
        }
    }

    /// The names of what waits for itself, of what is referred to and not declared, and of what
    /// fails to evaluate.
    pub(crate) fn flaws(&self) -> BTreeSet<String> {
        match self {
            Self::Terraform(it) => (it.wiring.iter().flat_map(|it| it.graph.flaws()))
                .chain(&it.failures)
                .cloned()
                .collect(),
            Self::Arm(deployment) => deployment.flaws(),
        }
    }

    /// Whether it stands for a deployment without any of the named variable or parameter files.
    pub(crate) fn is_bare(&self) -> bool {
        match self {
            Self::Terraform(configuration) => configuration.is_bare,
            Self::Arm(deployment) => deployment.is_bare,
        }
    }

    pub(crate) fn is_plan(&self) -> bool {
        matches!(self, Self::Terraform(configuration) if configuration.is_plan)
    }

    pub(crate) fn problems(&self) -> &[Problem] {
        match self {
            Self::Terraform(configuration) => &configuration.problems,
            Self::Arm(deployment) => &deployment.problems,
        }
    }

    pub(crate) fn has_api_profile(&self) -> bool {
        matches!(self, Self::Arm(deployment) if deployment.has_api_profile)
    }

    pub(crate) fn comments(&self) -> &[Span] {
        match self {
            Self::Terraform(configuration) => &configuration.comments,
            Self::Arm(deployment) => &deployment.comments,
        }
    }

    pub(crate) fn is_incomplete(&self) -> bool {
        match self {
            Self::Terraform(configuration) => configuration.incomplete,
            Self::Arm(deployment) => deployment.incomplete,
        }
    }
}
