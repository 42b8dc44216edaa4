//! Chats: list, read, rename and delete.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{format_position, parse_position};
use crate::{
    domain::{ChatSummary, keep_null},
    http::{
        App,
        error::ApiResult,
        extract::{body::Body, path::Segments, query::Query},
        openapi::Routes,
        routes::page::{Page, Paging},
    },
    service::{Caller, chats::ChatId},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_chats))
        .routes(routes!(get_chat))
        .routes(routes!(update_chat))
        .routes(routes!(delete_chat))
}

/// List chats
///
/// The caller's own, most recently active first. A chat is listed once, however many versions it has.
#[utoipa::path(get, path = "/v1/chats", tag = "adapters", params(Paging),
    responses((status = 200, description = "A page of chats", body = Page<ChatSummary>)))]
async fn list_chats(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<ChatSummary>>> {
    let (after, limit) = paging.parse_with(parse_position)?;
    let chats = app.service.list_chats(&caller, after, limit).await?;
    Ok(Json(Page::new(chats, |chat| format_position((chat.updated_at, chat.thread_id)))))
}

/// Get a chat
#[utoipa::path(get, path = "/v1/chats/{chat_id}", tag = "adapters", params(("chat_id" = String, Path)),
    responses((status = 200, description = "The chat", body = ChatSummary)))]
async fn get_chat(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<ChatSummary>> {
    Ok(Json(app.service.chat(&caller, &ChatId::parse("chat_id", id)?).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateChat {
    /// Null clears it.
    #[serde(default, deserialize_with = "keep_null")]
    title: Option<Option<String>>,
}

/// Rename a chat
#[utoipa::path(patch, path = "/v1/chats/{chat_id}", tag = "adapters", request_body = UpdateChat,
    params(("chat_id" = String, Path)),
    responses((status = 200, description = "The changed chat", body = ChatSummary)))]
async fn update_chat(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Body(body, _share): Body<UpdateChat>,
) -> ApiResult<Json<ChatSummary>> {
    Ok(Json(app.service.rename_chat(&caller, &ChatId::parse("chat_id", id)?, body.title).await?))
}

/// Delete a chat
///
/// Deletes its thread and all its earlier versions, which cancels their runs.
#[utoipa::path(delete, path = "/v1/chats/{chat_id}", tag = "adapters", params(("chat_id" = String, Path)),
    responses((status = 204, description = "Deleted")))]
async fn delete_chat(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<StatusCode> {
    app.service.delete_chat(&caller, &ChatId::parse("chat_id", id)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
