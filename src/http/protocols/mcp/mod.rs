//! Serves the caller's agents as MCP tools. rmcp reads and checks each request, and keeps nothing between two.

mod answer;
mod call;
mod handler;
mod metadata;
mod results;
mod session;
mod transport;

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use rmcp::{ErrorData, model::JsonRpcError};
use serde_json::Value;
use utoipa_axum::routes;

use self::{metadata::McpCaller, session::Session};
use super::json_rpc::check_id;
use crate::http::{
    App,
    error::{ApiError, ApiResult, Code},
    extract::body::Body,
    headers::MCP_SESSION_ID,
    openapi::Routes,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(send_mcp_message)).routes(routes!(resume_mcp_call)).merge(metadata::routes())
}

/// Send an MCP message
///
/// Streamable HTTP, in the revisions from 2025-03-26 to 2026-07-28. Each agent that the caller may use is a tool.
#[utoipa::path(post, path = "/mcp", tag = "adapters", request_body = Object,
    extensions(("x-starts-run" = json!(true))),
    responses(
        (status = 200, description = "A JSON-RPC response, or a stream that ends with one",
            content((Object = "application/json"), (String = "text/event-stream"))),
        (status = 202, description = "A notification or a response was taken"),
        (status = "4XX", description = "An error of JSON-RPC's, or of the API's", body = Object),
    ))]
async fn send_mcp_message(
    State(app): State<App>,
    McpCaller(caller): McpCaller,
    headers: HeaderMap,
    body: ApiResult<Body<Value>>,
) -> ApiResult<Response> {
    let Body(message, _share) = match body {
        Err(error) if error.code == Code::InvalidJson => {
            return Ok(refusal(ErrorData::parse_error(error.message, None)));
        }
        body => body?,
    };
    // A message without a method is a response, whose id the server has chosen.
    if message["method"].is_string() {
        let token = &message["params"]["_meta"]["progressToken"];
        if let Err(cause) = check_id("id", &message["id"]).and(check_id("progressToken", token)) {
            return Ok(refusal(ErrorData::invalid_request(cause, None)));
        }
    }
    let session = Session::of(&headers);
    match (message["method"].as_str(), session) {
        (Some("initialize"), _) => {
            let session = Session::begin(&message["params"]["capabilities"]);
            let response = transport::serve(&app, caller, headers, message).await?;
            Ok(([(MCP_SESSION_ID, session.to_string())], response).into_response())
        }
        (Some("notifications/cancelled"), Some(session)) => {
            session.cancel(&app, &caller, &message["params"]["requestId"]).await?;
            Ok(StatusCode::ACCEPTED.into_response())
        }
        (None, Some(_)) if message["id"].is_string() => {
            session::take_response(&app, &caller, &message).await?;
            Ok(StatusCode::ACCEPTED.into_response())
        }
        _ => transport::serve(&app, caller, headers, message).await,
    }
}

/// Resume an MCP call
///
/// For a client of 2025-11-25 whose stream has broken. Any node follows the call's run to its end.
#[utoipa::path(get, path = "/mcp", tag = "adapters", params(("Last-Event-ID" = Option<String>, Header)),
    responses(
        (status = 200, description = "The rest of the call",
            content((Object = "application/json"), (String = "text/event-stream"))),
        (status = "4XX", description = "An error. Without `Last-Event-ID`, it is a 405", body = Object),
    ))]
async fn resume_mcp_call(
    State(app): State<App>,
    McpCaller(caller): McpCaller,
    headers: HeaderMap,
) -> ApiResult<Response> {
    let Some(last) = headers.get("last-event-id") else {
        let error =
            ApiError::new(Code::MethodNotAllowed, "/mcp has no stream of its own; POST a message to it");
        return Ok(([(header::ALLOW, "POST")], error).into_response());
    };
    let unknown =
        || ApiError::new(Code::InvalidCursor, "Last-Event-ID: this is not the id of an event of /mcp");
    let call = session::call_to_resume(last.as_bytes()).ok_or_else(unknown)?;
    transport::serve(&app, caller, headers, call).await
}

fn refusal(error: ErrorData) -> Response {
    (StatusCode::BAD_REQUEST, Json(JsonRpcError::new(None, error))).into_response()
}
