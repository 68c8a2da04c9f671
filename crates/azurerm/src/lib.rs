//! The azurerm provider: its releases, their schemas, and the requests that it sends to Azure.
//!
//! This crate is internal to vmsslint and knows no format. Its API may change in any release.

pub mod lower;
pub mod provider;
