//! A thread's messages: list, and add one without a model call.

use axum::{Json, extract::State, http::StatusCode, response::Response};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    domain::{Input, Message, Role},
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnThread, body::Creation, query::Query},
        openapi::Routes,
        routes::page::{Page, page_cursor, page_limit},
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_messages)).routes(routes!(add_message))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListMessages {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    cursor: Option<String>,
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Deserialize, PartialEq, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Order {
    Asc,
    Desc,
}

/// List a thread's messages
///
/// Oldest first, or newest first with `order=desc`.
#[utoipa::path(get, path = "/v1/threads/{id}/messages", tag = "threads", params(ListMessages),
    responses((status = 200, description = "A page of messages", body = Page<Message>)))]
async fn list_messages(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Query(query): Query<ListMessages>,
) -> ApiResult<Response> {
    let limit = page_limit(query.limit)?;
    let after = page_cursor(query.cursor.as_deref(), |cursor| cursor.parse().ok())?;
    let messages =
        app.service.list_messages(&caller, &thread, after, query.order == Some(Order::Desc), limit).await?;
    Ok(Page::new(messages, |message| message.block_id.to_string()).respond(|message| message.body.bytes()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AddMessage {
    /// `user`, `assistant` or `system`.
    role: Role,
    content: Input,
}

/// Add a message
///
/// This is a turn without a model call, so streams see it. During a run it is a 409.
#[utoipa::path(post, path = "/v1/threads/{id}/messages", tag = "threads", request_body = AddMessage,
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 201, description = "The new message", body = Message)))]
async fn add_message(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Creation(AddMessage { role, content }, idempotency): Creation<AddMessage>,
) -> ApiResult<(StatusCode, Json<Message>)> {
    let message = app.service.add_message(&caller, &thread, role, content, idempotency.key(&caller)).await?;
    Ok((StatusCode::CREATED, Json(message)))
}
