//! Responses.

mod answer;
mod render;
mod request;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::IntoParams;

use self::request::{CreateResponse, find};
use super::{
    error::{run_failed, server_error},
    exchange::Exchange,
    items::ItemQuery,
};
use crate::{
    http::{
        App,
        error::ApiResult,
        extract::{path::Segments, query::Query},
        headers::id_headers,
        middleware::outage,
        openapi::{Routes, routes},
    },
    service::Caller,
};

pub fn routes() -> Routes {
    routes!(create_response, get_response, delete_response, cancel_response, list_input_items)
}

/// Create a response
///
/// A response is a run, or the stretch of one that follows a function's output or an approval.
#[utoipa::path(post, path = "/v1/responses", tag = "openai", request_body = CreateResponse,
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 200, description = "The response, or its events", content((Object = "application/json"), (String = "text/event-stream")))))]
async fn create_response(
    State(app): State<App>,
    caller: Caller,
    exchange: Exchange<CreateResponse>,
) -> ApiResult<Response> {
    let slot =
        (exchange.body.stream == Some(true)).then(|| app.capacity.stream(&caller.owner)).transpose()?;
    let wait = exchange.body.background != Some(true);
    let response =
        app.service.create_response(&caller, request::read(&app, &caller, &exchange).await?).await?;
    // The run may be long, and other bodies should not wait for it.
    drop(exchange);
    outage::exempt_from_outage_deadline();
    let answer = match slot {
        Some(slot) => answer::events(&app, slot, &response, 0),
        None => match answer::whole(&app, &response, wait).await? {
            // A client that waits expects an exception, and would read a 200 as an empty answer.
            failed if wait && failed["status"] == "failed" => run_failed(server_error(
                "server_error",
                failed["error"]["message"].as_str().unwrap_or_default(),
            )),
            whole => Json(whole).into_response(),
        },
    };
    Ok((id_headers(&response.run), answer).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct GetResponse {
    /// Answer with its events.
    stream: Option<bool>,
    /// With `stream`: start after the event with this sequence number.
    starting_after: Option<u32>,
}

/// Get a response, or resume its stream
#[utoipa::path(get, path = "/v1/responses/{response_id}", tag = "openai", params(("response_id" = String, Path), GetResponse),
    responses((status = 200, description = "The response, or its events", content((Object = "application/json"), (String = "text/event-stream")))))]
async fn get_response(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Query(query): Query<GetResponse>,
) -> ApiResult<Response> {
    let response = find(&app, &caller, &id).await?;
    if query.stream != Some(true) {
        return Ok(Json(answer::whole(&app, &response, false).await?).into_response());
    }
    app.service.response_head(&response).await?;
    Ok(answer::events(
        &app,
        app.capacity.stream(&caller.owner)?,
        &response,
        query.starting_after.map_or(0, |last| u64::from(last) + 1),
    ))
}

/// Delete a response
///
/// Its messages stay in their thread until the thread's last response, or its conversation, is deleted.
#[utoipa::path(delete, path = "/v1/responses/{response_id}", tag = "openai", params(("response_id" = String, Path)),
    responses((status = 200, description = "Deleted", body = Object)))]
async fn delete_response(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<Value>> {
    let response = find(&app, &caller, &id).await?;
    app.service.delete_response(&response, !response.settings["conversation"].is_null()).await?;
    Ok(Json(json!({"id": id, "object": "response", "deleted": true})))
}

/// Cancel a response
#[utoipa::path(post, path = "/v1/responses/{response_id}/cancel", tag = "openai", params(("response_id" = String, Path)),
    responses((status = 200, description = "The response", body = Object)))]
async fn cancel_response(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<Value>> {
    let response = find(&app, &caller, &id).await?;
    app.service.cancel_response(&response).await?;
    Ok(Json(answer::whole(&app, &response, false).await?))
}

/// List a response's input items
///
/// All that its thread held before the response's first output.
#[utoipa::path(get, path = "/v1/responses/{response_id}/input_items", tag = "openai", params(("response_id" = String, Path), ItemQuery),
    responses((status = 200, description = "A list of items", body = Object)))]
async fn list_input_items(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Query(query): Query<ItemQuery>,
) -> ApiResult<Json<Value>> {
    let response = find(&app, &caller, &id).await?;
    let length = app.service.response_input_length(&response).await?;
    query.read(&app, &caller, &app.service.thread(&caller, response.run.thread_id).await?, length).await
}
