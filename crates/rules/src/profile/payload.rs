use crate::rule::prelude::*;

/// Custom data and user data, which follow the same rules.
pub(super) fn payloads<'a>(set: &ScaleSet<'a>) -> [Field<'a>; 2] {
    [set.vm.get("osProfile.customData"), set.vm.get("userData")]
}
