//! Tools that the server calls itself, behind one trait.

mod call;
mod endpoint;
mod http;
mod mcp;
mod toolbox;

pub use call::{CallResult, Invocation, Listing, Progress, Runner, Tool, ToolFailure, cut_to_limit};
pub use toolbox::Toolbox;
