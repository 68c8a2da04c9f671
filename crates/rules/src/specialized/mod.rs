//! Specialized and generalized images, and the OS profile that one refuses and the other needs.

crate::rule::family! {
    "specialized":
    specialized_image_with_os_profile,
    generalized_image_without_os_profile,
    image_state_unknown,
}
