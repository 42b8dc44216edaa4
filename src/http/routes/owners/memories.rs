//! Memories: list, search, add, read, correct and delete.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::{
    domain::Memory,
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnMemory, body::Body, query::Query},
        openapi::Routes,
        routes::page::{Page, page_cursor, page_limit},
    },
    service::Caller,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_memories))
        .routes(routes!(create_memory))
        .routes(routes!(get_memory))
        .routes(routes!(update_memory))
        .routes(routes!(delete_memory))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListMemories {
    /// Only the notes that have any of these words, the best matches first, as `search_memory` finds them.
    #[param(min_length = 1, max_length = 1000)]
    query: Option<String>,
    /// Whether `query` also finds the notes that hold it as part of a word, for a search while someone types.
    #[serde(default)]
    #[param(required = false)]
    partial: bool,
    /// Only the notes about this person, or with an empty value those about nobody in particular.
    user: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    cursor: Option<String>,
}

/// List or search notes
///
/// The caller's own, newest first. An admin sees another owner's with `Runwire-Owner`.
#[utoipa::path(get, path = "/v1/memories", tag = "memories", params(ListMemories),
    responses((status = 200, description = "A page of notes", body = Page<Memory>)))]
async fn list_memories(
    State(app): State<App>,
    caller: Caller,
    Query(list): Query<ListMemories>,
) -> ApiResult<Json<Page<Memory>>> {
    let cursor = list.cursor.as_deref();
    let limit = page_limit(list.limit)?;
    let Some(query) = list.query else {
        let after = page_cursor(cursor, |id| id.parse().ok())?;
        let notes = app.service.list_memories(&caller, list.user, after, limit).await?;
        return Ok(Json(Page::new(notes, |note| note.id.to_string())));
    };
    let offset = page_cursor(cursor, |offset| offset.parse::<u32>().ok())?.map_or(0, i64::from);
    let notes = app.service.search_memories(&caller, list.user, &query, list.partial, offset, limit).await?;
    Ok(Json(Page::new(notes, |_| (offset + limit).to_string())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MemoryText {
    #[schema(min_length = 1, max_length = 1000)]
    text: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateMemory {
    #[schema(min_length = 1, max_length = 1000)]
    text: String,
    /// Only runs for this person see it: those whose request had it as OpenAI's `safety_identifier` or `user`.
    user: Option<String>,
}

/// Add a note
///
/// Agents with `memory` see it from the caller's next run on.
#[utoipa::path(post, path = "/v1/memories", tag = "memories", request_body = CreateMemory,
    responses(
        (status = 201, description = "The new note", body = Memory),
        (status = 200, description = "The note that already has this text", body = Memory),
    ))]
async fn create_memory(
    State(app): State<App>,
    caller: Caller,
    Body(body, _share): Body<CreateMemory>,
) -> ApiResult<(StatusCode, Json<Memory>)> {
    let (note, is_new) = app.service.create_memory(&caller, body.user, body.text).await?;
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(note)))
}

/// Get a note
#[utoipa::path(get, path = "/v1/memories/{id}", tag = "memories",
    responses((status = 200, description = "The note", body = Memory)))]
async fn get_memory(OwnMemory(_caller, note): OwnMemory) -> Json<Memory> {
    Json(note)
}

/// Correct a note
///
/// It keeps its id, and its place among the others.
#[utoipa::path(patch, path = "/v1/memories/{id}", tag = "memories", request_body = MemoryText,
    responses((status = 200, description = "The changed note", body = Memory)))]
async fn update_memory(
    State(app): State<App>,
    OwnMemory(caller, note): OwnMemory,
    Body(body, _share): Body<MemoryText>,
) -> ApiResult<Json<Memory>> {
    Ok(Json(app.service.update_memory(&caller, note.id, &body.text).await?))
}

/// Delete a note
///
/// A thread in which a tool call wrote or found it keeps that call.
#[utoipa::path(delete, path = "/v1/memories/{id}", tag = "memories",
    responses((status = 204, description = "Deleted")))]
async fn delete_memory(State(app): State<App>, OwnMemory(caller, note): OwnMemory) -> ApiResult<StatusCode> {
    app.service.delete_memory(&caller, note.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
