//! Drives the real program on files in a temporary folder.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod baseline;
mod bicep;
mod confinement;
mod editing;
mod editor;
mod environments;
mod finding_files;
mod formats;
mod language_server;
mod large;
mod messages;
mod migrating;
mod options;
mod project;
mod secrets;
mod sharing;
mod unchecked;
mod updates;
