//! Conversations, which are threads.

use axum::{Json, extract::State};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    input::Inputs,
    items::{self, Deleted, ItemList, ItemQuery, ResponseItem},
};
use crate::{
    domain::{self, BlockId, Input, Role, Thread},
    http::{
        App,
        error::ApiResult,
        extract::{
            body::{Body, Creation},
            path::Segments,
            query::Query,
        },
        openapi::Routes,
    },
    service::{Caller, Error, ImportedMessage, NewThread, ThreadChange},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_conversation))
        .routes(routes!(get_conversation))
        .routes(routes!(update_conversation))
        .routes(routes!(delete_conversation))
        .routes(routes!(list_conversation_items))
        .routes(routes!(add_conversation_items))
        .routes(routes!(get_conversation_item))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = OpenAiConversationRequest)]
struct ConversationRequest {
    #[schema(value_type = Option<Vec<Object>>)]
    items: Option<Vec<Value>>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

#[derive(Serialize)]
#[serde(tag = "object", rename = "conversation")]
struct Conversation {
    id: String,
    created_at: i64,
    metadata: domain::Json,
}

fn conversation(Thread { id, created_at, metadata, .. }: Thread) -> Json<Conversation> {
    Json(Conversation { id: format!("conv_{id}"), created_at: created_at.0.timestamp(), metadata })
}

pub async fn thread_of(app: &App, caller: &Caller, id: &str) -> ApiResult<Thread> {
    let id = id.strip_prefix("conv_").and_then(|uuid| uuid.parse().ok());
    match app.service.thread(caller, id.ok_or(Error::NotFound("conversation"))?).await {
        Err(Error::NotFound(_)) => Err(Error::NotFound("conversation").into()),
        thread => Ok(thread?),
    }
}

/// Unlike a request's system messages, a conversation's are stored.
fn messages(items: Option<Vec<Value>>) -> ApiResult<Vec<ImportedMessage>> {
    let mut inputs = Inputs::default();
    for (index, item) in items.iter().flatten().enumerate() {
        inputs.push(&format!("items[{index}]"), item)?;
        if let Some(text) = inputs.instructions.pop() {
            inputs.messages.push(ImportedMessage::new(Role::System, Some(Input::Text(text))));
        }
    }
    Ok(inputs.messages)
}

/// Create a conversation
#[utoipa::path(post, path = "/v1/conversations", tag = "openai", request_body = ConversationRequest,
    responses((status = 200, description = "The conversation. Its id is `conv_` and its thread's", body = Object)))]
async fn create_conversation(
    State(app): State<App>,
    caller: Caller,
    Creation(body, idempotency): Creation<ConversationRequest>,
) -> ApiResult<Json<Conversation>> {
    let new = NewThread {
        title: None,
        external_id: None,
        metadata: body.metadata,
        messages: messages(body.items)?,
        idempotency: idempotency.key(&caller),
    };
    Ok(conversation(app.service.create_thread(&caller, new).await?.0))
}

/// Get a conversation
#[utoipa::path(get, path = "/v1/conversations/{conversation_id}", tag = "openai", params(("conversation_id" = String, Path)),
    responses((status = 200, description = "The conversation", body = Object)))]
async fn get_conversation(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<Conversation>> {
    Ok(conversation(thread_of(&app, &caller, &id).await?))
}

/// Replace a conversation's metadata
#[utoipa::path(post, path = "/v1/conversations/{conversation_id}", tag = "openai", params(("conversation_id" = String, Path)),
    request_body = ConversationRequest, responses((status = 200, description = "The conversation", body = Object)))]
async fn update_conversation(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Body(body, _share): Body<ConversationRequest>,
) -> ApiResult<Json<Conversation>> {
    let change =
        ThreadChange { metadata: Some(body.metadata.unwrap_or_default()), ..ThreadChange::default() };
    Ok(conversation(app.service.update_thread(&caller, &thread_of(&app, &caller, &id).await?, change).await?))
}

/// Delete a conversation
#[utoipa::path(delete, path = "/v1/conversations/{conversation_id}", tag = "openai", params(("conversation_id" = String, Path)),
    responses((status = 200, description = "Deleted, with its responses", body = Object)))]
async fn delete_conversation(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
) -> ApiResult<Json<Deleted>> {
    app.service.delete_thread(&thread_of(&app, &caller, &id).await?).await?;
    Ok(Json(Deleted { id, object: "conversation.deleted", deleted: true }))
}

/// List a conversation's items
#[utoipa::path(get, path = "/v1/conversations/{conversation_id}/items", tag = "openai", params(("conversation_id" = String, Path), ItemQuery),
    responses((status = 200, description = "A list of items", body = Object)))]
async fn list_conversation_items(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Query(query): Query<ItemQuery>,
) -> ApiResult<Json<ItemList>> {
    query.read(&app, &caller, &thread_of(&app, &caller, &id).await?, i32::MAX - 1).await
}

/// Add items to a conversation
///
/// Each `function_call` needs its output in the same request.
#[utoipa::path(post, path = "/v1/conversations/{conversation_id}/items", tag = "openai", params(("conversation_id" = String, Path)),
    request_body = ConversationRequest, responses((status = 200, description = "The new items", body = Object)))]
async fn add_conversation_items(
    State(app): State<App>,
    caller: Caller,
    Segments(id): Segments<String>,
    Body(body, _share): Body<ConversationRequest>,
) -> ApiResult<Json<ItemList>> {
    let thread = thread_of(&app, &caller, &id).await?;
    let added = app.service.add_messages(&caller, &thread, messages(body.items)?).await?;
    Ok(items::list(added.iter().flat_map(items::of_message).collect(), false))
}

/// Get an item of a conversation
#[utoipa::path(get, path = "/v1/conversations/{conversation_id}/items/{item_id}", tag = "openai",
    params(("conversation_id" = String, Path), ("item_id" = String, Path)), responses((status = 200, description = "The item", body = Object)))]
async fn get_conversation_item(
    State(app): State<App>,
    caller: Caller,
    Segments((id, item_id)): Segments<(String, String)>,
) -> ApiResult<Json<ResponseItem>> {
    let before = items::position_of(&item_id).map(|BlockId(at)| BlockId(at - 1));
    let thread = thread_of(&app, &caller, &id).await?;
    let page = app.service.list_messages(&caller, &thread, before, false, 1).await?;
    let item = page.items.iter().flat_map(items::of_message).find(|item| item.id == item_id);
    Ok(Json(item.ok_or(Error::NotFound("item"))?))
}
