//! MCP servers as sources of tools, over stdio and Streamable HTTP.

mod catalog;
mod content;
mod exchange;
mod fault;
mod liveness;
mod per_owner;
mod process;
mod remote;
mod runner;
mod server;
mod session;
mod supervisor;
mod tap;

pub use per_owner::PerOwnerServer;
pub use server::Server;
pub use session::Connector;
