//! A rule's examples: a few lines laid over a valid scale set.

mod arm;
mod derived;
mod excerpt;
mod hcl;
mod terraform;

use vmsslint_api::{File, build};

use super::row::prelude::{Owner, ResourceType};

/// What an example starts from. Each is valid, and gets no error or warning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// The Linux resource: Ubuntu 22.04 on `Standard_D2s_v5`, with an SSH key.
    Linux,
    /// The Windows resource: Windows Server 2022 on the same size, with a password.
    Windows,
    /// The orchestrated resource, with the same Linux.
    Orchestrated,
    /// The legacy resource, with the same Linux and a managed disk.
    Legacy,
    /// A template with a Uniform scale set of the same Linux.
    Arm,
    ArmWindows,
    ArmFlexible,
    /// No base: the text is a whole file of this name.
    File(&'static str),
}

/// In Terraform, the text's attributes and blocks replace those of the same name in the scale set
/// `this`, and `name = null` removes one. In ARM, the text is members whose keys are paths, which
/// are merged into the scale set: `"vm.osProfile": null`, where `vm` is short for
/// `properties.virtualMachineProfile` and a number is an index.
#[derive(Clone, Copy)]
pub struct Sketch<'t> {
    pub fails: bool,
    base: Base,
    text: &'t str,
    beside: &'t str,
    declared: &'t str,
    given: &'t str,
    provider: &'t str,
    before: Option<&'static Example>,
    /// What its text is members of, if it stands for an example in each format.
    in_both: Option<Owner>,
}

pub type Example = Sketch<'static>;

impl<'t> Sketch<'t> {
    pub const fn fails(base: Base, text: &'t str) -> Self {
        Self {
            fails: true,
            base,
            text,
            beside: "",
            declared: "",
            given: "",
            provider: "~> 4.74",
            before: None,
            in_both: None,
        }
    }

    /// A failing example in each format, from members like those of a row's `sample`.
    pub const fn fails_in_both(members: &'t str) -> Self {
        Self { in_both: Some(Owner::ScaleSet), ..Self::fails(Base::Arm, members) }
    }

    /// Likewise, with the members laid over the sample of a linked resource.
    pub const fn fails_on(kind: &'static ResourceType, members: &'t str) -> Self {
        Self { in_both: Some(Owner::Resource(kind)), ..Self::fails(Base::Arm, members) }
    }

    pub const fn passes_on(kind: &'static ResourceType, members: &'t str) -> Self {
        Self { fails: false, ..Self::fails_on(kind, members) }
    }

    pub const fn passes(base: Base, text: &'t str) -> Self {
        Self { fails: false, ..Self::fails(base, text) }
    }

    /// Adds top-level blocks, or items of `resources`.
    pub const fn beside(self, beside: &'t str) -> Self {
        Self { beside, ..self }
    }

    /// Adds members to the template's `parameters`.
    pub const fn declaring(self, declared: &'t str) -> Self {
        Self { declared, ..self }
    }

    /// Adds a parameter file. The text is members, each a parameter's name and its value.
    pub const fn given(self, given: &'t str) -> Self {
        Self { given, ..self }
    }

    /// Sets the provider's version constraint.
    pub const fn provider(self, provider: &'t str) -> Self {
        Self { provider, ..self }
    }

    /// Makes it a change, from the state that another example shows.
    pub const fn changed_from(self, before: &'static Example) -> Self {
        Self { before: Some(before), ..self }
    }

    pub fn info(&self) -> vmsslint_api::Example {
        build!(vmsslint_api::Example {
            fails: self.fails,
            files: std::iter::once(self.file()).chain(arm::parameter_file(self)).collect(),
            before: self.before.map(Example::file).into_iter().collect(),
        })
    }

    fn file(&self) -> File {
        match self.base {
            Base::File(name) => File::new(name, dedented(self.text)),
            Base::Arm | Base::ArmWindows | Base::ArmFlexible => {
                File::new("azuredeploy.json", arm::text(self))
            }
            _ => File::new("main.tf", terraform::text(self)),
        }
    }
}

/// The text without the indentation that it has in its source file, ending in a line break.
fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let lines = text.trim_end().trim_start_matches('\n').lines();
    let least = lines.clone().filter(|line| !line.trim().is_empty()).map(indent).min();
    lines.map(|line| line.get(least.unwrap_or(0)..).unwrap_or_default().to_owned() + "\n").collect()
}
