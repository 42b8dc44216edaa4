//! MCP servers as sources of tools, over stdio and Streamable HTTP.

mod catalog;
mod content;
mod elicitation;
mod exchange;
mod fault;
mod liveness;
mod per_owner;
mod process;
mod remote;
mod session;
mod sessions;
mod shared;
mod tap;

pub use catalog::LOCKED_TOOL;
pub use per_owner::PerOwnerServer;
pub use session::Connector;
pub use shared::SharedServer;
