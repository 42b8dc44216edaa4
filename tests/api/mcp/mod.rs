//! Tools of MCP servers.

mod calls;
pub mod fake;
mod lifecycle;
mod listing;
pub mod questions;
mod real;
