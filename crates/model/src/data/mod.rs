//! Facts about Azure that age, read from the tables in `data/`.

pub mod arm_schema;
pub mod extensions;
mod hardware;
pub mod images;
pub mod regions;
pub mod sizes;
mod table;

pub use hardware::{Architecture, Generation};

/// The tables as they are written, for a search of their words.
pub const TEXTS: [&str; 4] = [
    include_str!("../../data/arm-schema.txt"),
    include_str!("../../data/images.txt"),
    include_str!("../../data/image-skus.txt"),
    include_str!("../../data/sizes.txt"),
];
