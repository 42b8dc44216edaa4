//! Threads: create, list, read, change, delete and fork.

pub mod chats;
pub mod messages;
pub mod tickets;
pub mod workspace;

use axum::{Json, extract::State, http::StatusCode};
use chrono::DateTime;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::page::{Page, page_cursor, page_limit};
use crate::{
    domain::{self, MessageId, Thread, Timestamp, keep_null},
    http::{
        App,
        error::ApiResult,
        extract::{
            access::OwnThread,
            body::{Body, Creation},
            query::Filtered,
        },
        openapi::Routes,
    },
    service::{Caller, Fork, ImportedMessage, NewThread, ThreadChange, ThreadPosition, ThreadQuery},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_thread))
        .routes(routes!(list_threads))
        .routes(routes!(get_thread))
        .routes(routes!(update_thread))
        .routes(routes!(delete_thread))
        .routes(routes!(fork_thread))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateThread {
    title: Option<String>,
    /// At most 16 KiB.
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
    /// Your own name for the thread. A repeat gives 200 and the existing thread, unchanged.
    external_id: Option<String>,
    /// History to import.
    messages: Option<Vec<ImportedMessage>>,
}

/// Create a thread
#[utoipa::path(post, path = "/v1/threads", tag = "threads", request_body = CreateThread,
    params(("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 201, description = "The new thread", body = Thread),
        (status = 200, description = "The thread that already has this `external_id`", body = Thread),
    ))]
async fn create_thread(
    State(app): State<App>,
    caller: Caller,
    Creation(body, idempotency): Creation<CreateThread>,
) -> ApiResult<(StatusCode, Json<Thread>)> {
    let CreateThread { title, metadata, external_id, messages } = body;
    let new = NewThread {
        title,
        external_id,
        metadata,
        messages: messages.unwrap_or_default(),
        idempotency: idempotency.key(&caller),
    };
    let (thread, created) = app.service.create_thread(&caller, new).await?;
    Ok((if created { StatusCode::CREATED } else { StatusCode::OK }, Json(thread)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListThreads {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    cursor: Option<String>,
    external_id: Option<String>,
    /// Only threads whose title and preview hold each of these words, in any case, also as part of a longer word.
    q: Option<String>,
    /// Only threads that have been handed to a person, or only the others.
    held: Option<bool>,
}

/// List threads
///
/// Most recently active first. `metadata.KEY=VALUE` filters, any number of times.
#[utoipa::path(get, path = "/v1/threads", tag = "threads", params(ListThreads),
    responses((status = 200, description = "A page of threads", body = Page<Thread>)))]
async fn list_threads(
    State(app): State<App>,
    caller: Caller,
    Filtered(query, metadata): Filtered<ListThreads>,
) -> ApiResult<Json<Page<Thread>>> {
    let limit = page_limit(query.limit)?;
    let after = page_cursor(query.cursor.as_deref(), parse_position)?;
    let query = ThreadQuery {
        search: query.q,
        external_id: query.external_id,
        held: query.held,
        metadata,
        after,
        limit,
    };
    let threads = app.service.list_threads(&caller, query).await?;
    Ok(Json(Page::new(threads, |thread| format_position((thread.updated_at, thread.id)))))
}

fn format_position((time, id): ThreadPosition) -> String {
    format!("{}_{id}", time.0.timestamp_micros())
}

fn parse_position(cursor: &str) -> Option<ThreadPosition> {
    let (micros, id) = cursor.split_once('_')?;
    let micros = micros.parse().ok().filter(|micros| *micros >= 0)?;
    Some((Timestamp(DateTime::from_timestamp_micros(micros)?), id.parse().ok()?))
}

/// Get a thread
#[utoipa::path(get, path = "/v1/threads/{id}", tag = "threads",
    responses((status = 200, description = "The thread", body = Thread)))]
async fn get_thread(OwnThread(_caller, thread): OwnThread) -> Json<Thread> {
    Json(thread)
}

/// A field that is left out stays as it is, and null clears it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateThread {
    #[serde(default, deserialize_with = "keep_null")]
    title: Option<Option<String>>,
    /// Replaces the whole object. A chat's thread keeps its `chat_id`.
    #[serde(default, deserialize_with = "keep_null")]
    #[schema(value_type = Option<Object>)]
    metadata: Option<Option<domain::Json>>,
    /// For admins. While it is true, the user's messages are stored and sent to webhooks, and start no model call.
    held: Option<bool>,
}

/// Change a thread
#[utoipa::path(patch, path = "/v1/threads/{id}", tag = "threads", request_body = UpdateThread,
    responses((status = 200, description = "The changed thread", body = Thread)))]
async fn update_thread(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Body(body, _share): Body<UpdateThread>,
) -> ApiResult<Json<Thread>> {
    let change = ThreadChange {
        held: body.held,
        title: body.title,
        metadata: body.metadata.map(Option::unwrap_or_default),
    };
    Ok(Json(app.service.update_thread(&caller, &thread, change).await?))
}

/// Delete a thread
///
/// Cancels its runs, ends its streams, and removes all its data, its sub-agents' threads included.
#[utoipa::path(delete, path = "/v1/threads/{id}", tag = "threads",
    responses((status = 204, description = "Deleted")))]
async fn delete_thread(
    State(app): State<App>,
    OwnThread(_caller, thread): OwnThread,
) -> ApiResult<StatusCode> {
    app.service.delete_thread(&thread).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ForkThread {
    /// The last message to copy; by default, all. A tool call is never split from its result.
    message_id: Option<MessageId>,
    /// By default, the original's.
    title: Option<String>,
    /// By default, the original's.
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

/// Fork a thread
///
/// The copy has the messages, with their reasoning state, but no runs or events. It outlives the original.
#[utoipa::path(post, path = "/v1/threads/{id}/fork", tag = "threads", request_body = ForkThread,
    params(("Idempotency-Key" = Option<String>, Header)),
    responses((status = 201, description = "The new thread", body = Thread)))]
async fn fork_thread(
    State(app): State<App>,
    OwnThread(caller, source): OwnThread,
    Creation(body, idempotency): Creation<ForkThread>,
) -> ApiResult<(StatusCode, Json<Thread>)> {
    let ForkThread { message_id: through, title, metadata } = body;
    let fork = Fork { through, title, metadata, idempotency: idempotency.key(&caller) };
    Ok((StatusCode::CREATED, Json(app.service.fork_thread(source, fork).await?)))
}
