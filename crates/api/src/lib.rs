//! What goes into the vmsslint engine and what comes out, as plain data.
//!
//! These types are also the JSON of the command line and of the npm package. Later releases may
//! add members and variants, and remove none. Build a value from its `Default`.

/// Declares types that cross the boundary, with the derives that all of them need.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[cfg_attr(feature = "typescript", tsify(missing_as_null, hashmap_as_object))]
        #[non_exhaustive]
        $item
    )*};
}

/// Builds one of this crate's structs from the members given and the defaults of the rest.
///
/// ```
/// use vmsslint_api::{Options, build};
/// let options = build!(Options { new_only: true });
/// assert!(options.rules.is_empty());
/// ```
#[macro_export]
macro_rules! build {
    ($type:path { $($member:ident $(: $value:expr)?),* $(,)? }) => {{
        let mut built = <$type>::default();
        $($crate::build!(@set built $member $($value)?);)*
        built
    }};
    (@set $built:ident $member:ident $value:expr) => { $built.$member = $value };
    (@set $built:ident $member:ident) => { $built.$member = $member };
}

mod catalogue;
mod finding;
mod members;
mod overview;
mod redact;
mod report;
mod request;
mod results;
mod rollout;
mod unchecked;

pub use catalogue::{Example, RuleInfo};
pub use finding::{
    Edit, Finding, Fix, Location, Position, Question, Range, Related, Safety, Severity, Side, Stage,
};
pub use members::members;
pub use overview::{Concern, Detail, Overview, Part, PartRole, Standing};
pub use redact::redacted;
pub use report::{Change, Effect, Format, Input, Report, ScaleSet, Undecided, Update};
pub use request::{Environment, File, Level, Mode, Options, Request};
pub use results::{
    Evaluated, Explanation, Fixed, Hover, Match, Migration, Rewrite, Secret, Target, Unmatched,
};
pub use rollout::{Batches, Pace, Rollout};
pub use unchecked::{Unchecked, UncheckedKind};
