//! Runs.

pub mod create;
pub mod list;
mod read;
mod requests;
mod steering;
pub mod subagents;
