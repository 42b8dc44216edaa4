//! Tools that the server calls itself, behind one trait.

mod call;
mod content;
mod credential;
mod deferred;
mod downloads;
mod endpoint;
mod http;
mod json;
mod mcp;
pub mod oauth;
mod progress;
mod signing;
mod toolbox;

pub use call::{CallResult, Invocation, Listing, Runner, Tool, ToolFailure, cut_to_limit, words_of};
pub use content::{Content, binary_type};
pub use credential::{Token, TokenSource};
pub use deferred::DeferredTool;
pub use downloads::Downloads;
pub use http::HttpTool;
pub use mcp::LOCKED_TOOL;
pub use progress::Reports;
pub use signing::Origin;
pub use toolbox::Toolbox;
