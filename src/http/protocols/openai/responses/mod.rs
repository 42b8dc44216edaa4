//! Responses.

mod read;
mod render;
mod request;
#[cfg(test)]
mod tests;
mod wire;

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use self::{
    request::{CreateResponse, find},
    wire::ResponseObject,
};
use super::{
    error::{run_failed, server_error},
    exchange::Exchange,
    items::{Deleted, ItemList, ItemQuery},
};
use crate::{
    http::{
        App,
        error::ApiResult,
        extract::{path::Segments, query::Query},
        headers::id_headers,
        middleware::outage,
        openapi::Routes,
    },
    service::Caller,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_response))
        .routes(routes!(get_response))
        .routes(routes!(delete_response))
        .routes(routes!(cancel_response))
        .routes(routes!(list_input_items))
}

/// Create a response
///
/// A response is a run, or the stretch of one that follows a function's output or an approval.
#[utoipa::path(post, path = "/v1/responses", tag = "openai", request_body = CreateResponse,
    extensions(("x-starts-run" = json!(true))),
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
    if let Some(slot) = slot {
        return Ok(read::stream(&app, &caller, slot, response, 0));
    }
    let ids = id_headers(&response.run.address());
    let last_seq = if wait { i64::MAX } else { app.service.last_seq(&response.run).await? };
    let object = read::up_to(&app, &caller, response, last_seq).await?;
    Ok(match &object.error {
        // A client that waits expects an exception, and would read a 200 as an empty answer.
        Some(error) if wait => {
            (ids, run_failed(server_error("server_error", &error.message))).into_response()
        }
        _ => (ids, Json(object)).into_response(),
    })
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
        return Ok(Json(read::so_far(&app, &caller, response).await?).into_response());
    }
    // This refuses a response whose events have expired.
    app.service.last_seq(&response.run).await?;
    let first_wanted = query.starting_after.map_or(0, |last| u64::from(last) + 1);
    Ok(read::stream(&app, &caller, app.capacity.stream(&caller.owner)?, response, first_wanted))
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
) -> ApiResult<Json<Deleted>> {
    let response = find(&app, &caller, &id).await?;
    app.service.delete_response(&response, !response.settings["conversation"].is_null()).await?;
    Ok(Json(Deleted { id, object: "response", deleted: true }))
}

/// Cancel a response
#[utoipa::path(post, path = "/v1/responses/{response_id}/cancel", tag = "openai", params(("response_id" = String, Path)),
    responses((status = 200, description = "The response", body = Object)))]
async fn cancel_response(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<ResponseObject>> {
    let response = find(&app, &caller, &id).await?;
    app.service.cancel_response(&response).await?;
    Ok(Json(read::so_far(&app, &caller, response).await?))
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
) -> ApiResult<Json<ItemList>> {
    let response = find(&app, &caller, &id).await?;
    let length = app.service.response_input_length(&response).await?;
    query.read(&app, &caller, &app.service.thread(&caller, response.run.thread_id).await?, length).await
}
