//! The headers that name a request, a run, a thread and an MCP session.

use http::HeaderName;

use crate::domain::RunAddress;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const RUN_ID: HeaderName = HeaderName::from_static("runwire-run-id");
pub const THREAD_ID: HeaderName = HeaderName::from_static("runwire-thread-id");
pub const MCP_SESSION_ID: HeaderName = HeaderName::from_static("mcp-session-id");

pub fn id_headers(run: &RunAddress) -> [(HeaderName, String); 2] {
    [(RUN_ID, run.id.to_string()), (THREAD_ID, run.key.thread_id.to_string())]
}
