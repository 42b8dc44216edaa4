//! Tools of MCP servers.

mod calls;
mod fake;
mod lifecycle;
mod listing;
mod real;
