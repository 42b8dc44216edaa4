//! MCP servers as sources of tools, over stdio and Streamable HTTP.

mod catalog;
mod content;
mod process;
mod remote;
mod runner;
mod server;
mod session;
mod supervisor;
mod tap;

pub use server::Server;
