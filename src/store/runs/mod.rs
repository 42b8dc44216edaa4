//! Runs.

pub mod basis;
mod calls;
pub mod create;
mod index;
pub mod list;
mod opening;
pub mod read;
mod requests;
mod steering;
pub mod subagents;
