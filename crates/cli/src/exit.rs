//! The ways in which a command ends.

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Clean = 0,
    Findings = 1,
    Refused = 2,
}

/// Why a command could not do its work, as a sentence for the user.
pub(crate) struct Failure(pub(crate) String);

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

impl From<String> for Failure {
    fn from(sentence: String) -> Self {
        Self(sentence)
    }
}
