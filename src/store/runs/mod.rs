//! Runs.

pub(super) mod arrivals;
mod calls;
pub mod initial_context;
pub mod insert;
pub mod list;
pub mod read;
pub mod snapshot;
pub mod subagents;
pub mod turn;
mod update;
mod warm;
