//! Runs.

mod calls;
pub mod create;
mod index;
pub mod list;
mod read;
mod requests;
mod steering;
pub mod subagents;
