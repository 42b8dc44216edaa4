//! Runs.

mod calls;
pub mod create;
mod index;
mod initial_context;
pub mod list;
pub mod read;
mod requests;
pub mod snapshot;
mod steering;
pub mod subagents;
