//! Runs.

mod calls;
pub mod create;
pub mod initial_context;
pub mod list;
pub mod read;
pub mod snapshot;
pub mod subagents;
mod update;
mod warm;
