//! Specialized and generalized images, and the OS profile that one refuses and the other needs.

mod generalized_image_without_os_profile;
mod image_state_unknown;
mod specialized_image_with_os_profile;

use crate::rule::Family;

pub(super) const FAMILY: Family = Family {
    name: "specialized",
    groups: &[&[
        specialized_image_with_os_profile::RULE,
        generalized_image_without_os_profile::RULE,
        image_state_unknown::RULE,
    ]],
};
