//! What rules read: resources in ARM's shape, linked to each other.

mod azurerm;
mod balancer;
mod blocks;
mod extension;
mod gallery;
mod id;
mod image;
mod image_traits;
mod load;
mod options;
mod os_state;
mod reading;
mod references;
mod resource;
mod scale_set;
mod security;
mod size;
mod spelling;
mod stack;
mod subnet;
mod written;

pub(crate) use azurerm::{Azurerm, Flavor};
pub(crate) use balancer::{Balancer, BalancerPart};
pub(crate) use blocks::{Block, Blocks};
pub(crate) use extension::Extension;
pub(crate) use gallery::{Definition, Feature};
pub(crate) use id::ResourceId;
pub(crate) use image::{Image, ImageSource};
pub(crate) use image_traits::managed_generation;
pub(crate) use reading::Reading;
pub(crate) use resource::Resource;
pub(crate) use scale_set::{Os, ScaleSet};
pub(crate) use size::is_specialty;
pub(crate) use stack::{Context, Stack};
pub(crate) use vmsslint_source::without_indices;
