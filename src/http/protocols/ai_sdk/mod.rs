//! The Vercel AI SDK's UI message stream, for `useChat` in versions 6 and 7.

mod chunks;
mod history;
mod messages;
#[cfg(test)]
mod tests;
mod wire;

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use self::{chunks::Chunks, messages::UiMessage};
use super::translate;
use crate::{
    domain::{RunId, RunStatus, ToolSpec},
    http::{
        App,
        capacity::StreamSlot,
        error::{ApiError, ApiResult, Code},
        extract::{access::PageCaller, body::Body, path::Segments, query::Query},
        openapi::Routes,
    },
    service::{
        chats::{ChatId, ChatRequest, ClientReply, Conversation, EarlierRun, run_of},
        segment::Segment,
    },
};

const MARKER: [(&str, &str); 1] = [("x-vercel-ai-ui-message-stream", "v1")];

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(send_ai_sdk_chat))
        .routes(routes!(resume_ai_sdk_chat))
        .routes(routes!(list_ai_sdk_messages))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sdk {
    /// The major version of the `ai` package, which its requests do not tell. From 7, a withdrawn attempt
    /// is removed with `reset-step`, on which 6 would fail.
    #[param(default = 6)]
    version: Option<u32>,
}

impl Sdk {
    fn respond(
        &self,
        app: &App,
        slot: StreamSlot,
        segment: Segment,
        message_id: Option<String>,
        reply: &ClientReply,
    ) -> Response {
        let message_id = message_id.unwrap_or_else(|| segment.run.id.to_string());
        let chunks =
            Chunks::new(message_id, self.version >= Some(7), reply, &segment.run.outcome.pending_actions);
        (MARKER, translate::respond(app, slot, segment, chunks)).into_response()
    }
}

/// What `DefaultChatTransport` sends. Other fields are ignored.
#[derive(Deserialize, ToSchema)]
#[schema(as = AiSdkRequest)]
struct SendChat {
    /// The chat's id.
    id: String,
    /// The whole history.
    #[schema(value_type = Option<Vec<UiMessage>>)]
    messages: Option<Vec<Value>>,
    /// In place of `messages`: only the last one.
    #[schema(value_type = Option<UiMessage>)]
    message: Option<Value>,
    /// If it is an object, it becomes the run's.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    metadata: Value,
    #[serde(default)]
    #[schema(inline)]
    trigger: Trigger,
    #[serde(rename = "messageId")]
    message_id: Option<String>,
    /// Tools that the client runs, beside those of the agent with `client = true`.
    client_tools: Option<Vec<ToolSpec>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum Trigger {
    #[default]
    SubmitMessage,
    RegenerateMessage,
}

/// Chat through the AI SDK
///
/// Stores what is new in the history, and streams the answer until the run pauses or ends.
#[utoipa::path(post, path = "/v1/agents/{name}/ai-sdk", tag = "adapters", request_body = SendChat,
    extensions(("x-starts-run" = json!(true))),
    params(("name" = String, Path, description = "The agent"), Sdk),
    responses((status = 200, description = "A UI message stream", content((String = "text/event-stream")))))]
async fn send_ai_sdk_chat(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments(agent): Segments<String>,
    Query(sdk): Query<Sdk>,
    Body(body, _share): Body<SendChat>,
) -> ApiResult<Response> {
    let SendChat { id, messages, message, metadata, trigger, message_id, client_tools } = body;
    let is_partial = messages.is_none();
    let messages = messages.or(message.map(|message| vec![message])).ok_or_else(|| {
        ApiError::invalid("missing field `messages`; send the history, or its last message as `message`")
    })?;
    let field_of = |index| if is_partial { "message".into() } else { format!("messages[{index}]") };
    let conversation = Conversation { is_partial, ..messages::conversation(&messages, field_of)? };
    let submitted = if trigger == Trigger::SubmitMessage { message_id.as_deref() } else { None };
    let continued = messages::continued(&messages, submitted)?;
    drop(messages);
    if conversation.reply.run_id.is_some() && messages::ends_in_mid_answer(&conversation.reply) {
        let message = "messages: the last one answers no call; use resumeStream() or regenerate()";
        return Err(ApiError::new(Code::NotPaused, message));
    }

    let is_repeat = |EarlierRun { run, same_key }: EarlierRun| match (trigger, &message_id) {
        (Trigger::SubmitMessage, None) => true,
        // `sendMessage()` without a message, which is also how a user tries again.
        (Trigger::SubmitMessage, Some(_)) => !matches!(run.status, RunStatus::Failed | RunStatus::Cancelled),
        // An answer can be replaced only once, but a plain `regenerate()` looks the same every time.
        (Trigger::RegenerateMessage, named) => {
            same_key && (!run.is_idle() || named.as_deref().and_then(run_of).is_some())
        }
    };
    let request = ChatRequest {
        agent,
        chat_id: ChatId::parse("id", id)?,
        conversation: &conversation,
        client_tools: client_tools.unwrap_or_default(),
        metadata: metadata.as_object().cloned().unwrap_or_default(),
        key: format!("{trigger:?} {message_id:?}"),
    };
    let slot = app.capacity.stream(&caller.owner)?;
    let segment = app.service.send_to_chat(&caller, request, is_repeat).await?;
    Ok(sdk.respond(&app, slot, segment, continued, &conversation.reply))
}

/// Resume an AI SDK chat
///
/// Replays the chat's latest answer from its start, and follows it until the run pauses or ends.
#[utoipa::path(get, path = "/v1/agents/{name}/ai-sdk/{chat_id}/stream", tag = "adapters",
    params(("name" = String, Path, description = "The agent"), ("chat_id" = String, Path), Sdk),
    responses(
        (status = 200, description = "A UI message stream", content((String = "text/event-stream"))),
        (status = 204, description = "There is no such chat, or its latest answer has been sent to its end"),
    ))]
async fn resume_ai_sdk_chat(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments((agent, chat_id)): Segments<(String, String)>,
    Query(sdk): Query<Sdk>,
) -> ApiResult<Response> {
    let Some(segment) = app.service.resume_chat(&caller, &agent, &ChatId::parse("chat_id", chat_id)?).await?
    else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    Ok(sdk.respond(&app, app.capacity.stream(&caller.owner)?, segment, None, &ClientReply::default()))
}

#[derive(Serialize, ToSchema)]
#[schema(as = AiSdkHistory)]
struct Messages {
    #[schema(value_type = Vec<UiMessage>)]
    data: Vec<Value>,
    /// Always null: a chat comes whole.
    #[schema(required)]
    next_cursor: Option<String>,
    /// The run that is under way or paused, which `resume` follows.
    #[schema(required)]
    active_run_id: Option<RunId>,
}

/// List an AI SDK chat's messages
///
/// Oldest first, as `useChat` takes them. A chat that does not exist yet has none.
#[utoipa::path(get, path = "/v1/agents/{name}/ai-sdk/{chat_id}/messages", tag = "adapters",
    params(("name" = String, Path, description = "The agent"), ("chat_id" = String, Path)),
    responses((status = 200, description = "The chat's messages", body = Messages)))]
async fn list_ai_sdk_messages(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments((agent, chat_id)): Segments<(String, String)>,
) -> ApiResult<Json<Messages>> {
    let history = app.service.chat_history(&caller, &agent, &ChatId::parse("chat_id", chat_id)?).await?;
    let data = history::messages(&history);
    Ok(Json(Messages { data, next_cursor: None, active_run_id: history.active_run.map(|run| run.id) }))
}
