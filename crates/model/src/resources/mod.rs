//! What rules read: resources in ARM's shape, linked to each other.

mod azurerm;
mod balancer;
mod blocks;
mod extension;
mod gallery;
mod id;
mod id_text;
mod image;
mod image_traits;
mod load;
mod options;
mod os_state;
mod references;
mod resource;
mod rewrites;
mod scale_set;
mod security;
mod size;
mod stack;
mod subnet;
mod written;

pub use azurerm::{Azurerm, Flavor};
pub use balancer::{Balancer, BalancerPart};
pub use blocks::{Block, Blocks};
pub use extension::Extension;
pub use gallery::{Definition, Feature};
pub use id::ResourceId;
pub use image::{Image, ImageSource};
pub use image_traits::managed_generation;
pub use resource::{Entry, Resource};
pub use rewrites::{Rewriter, Rewritten};
pub use scale_set::{Os, ScaleSet};
pub use size::is_specialty;
pub use stack::{Context, Stack};
pub use vmsslint_source::{Reading, without_indices};
