//! What an image and a VM size have to agree on.

use std::fmt;

/// A Hyper-V generation: BIOS or UEFI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    V1,
    V2,
}

/// A processor architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X64,
    Arm64,
}

impl Generation {
    /// Reads Azure's spelling, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|each| each.as_str().eq_ignore_ascii_case(text))
    }

    /// Azure's spelling.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::V1 => "V1",
            Self::V2 => "V2",
        }
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "generation {}", &self.as_str()[1..])
    }
}

impl Architecture {
    /// Reads Azure's spelling, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        [Self::X64, Self::Arm64].into_iter().find(|each| each.as_str().eq_ignore_ascii_case(text))
    }

    /// Azure's spelling.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::X64 => "x64",
            Self::Arm64 => "Arm64",
        }
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
