//! AG-UI 1.0, for `HttpAgent` and CopilotKit. An AG-UI run is a stretch of ours, up to a pause or the end.

mod events;
mod messages;
mod transcript;

use axum::{extract::State, response::Response};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use self::{events::Events, messages::ResumeEntry, transcript::Transcript};
use super::translate;
use crate::{
    domain::{RunStatus, ToolSpec},
    http::{
        App,
        error::ApiResult,
        extract::{body::Body, path::Segments},
    },
    service::{
        Caller,
        chats::{ChatId, ChatRequest, EarlierRun},
    },
};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(run_ag_ui_agent))
}

/// AG-UI's `RunAgentInput`. Other fields, `state` and `forwardedProps` among them, are ignored.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AgUiRequest)]
struct RunAgentInput {
    /// The chat's id.
    thread_id: String,
    run_id: String,
    /// The whole history.
    #[schema(value_type = Vec<Object>)]
    messages: Vec<Value>,
    /// Tools that the client runs.
    tools: Option<Vec<Tool>>,
    /// Follows the agent's instructions.
    context: Option<Vec<Context>>,
    resume: Option<Vec<ResumeEntry>>,
}

#[derive(Deserialize, ToSchema)]
#[schema(as = AgUiTool)]
struct Tool {
    name: String,
    description: Option<String>,
    #[schema(value_type = Option<Object>)]
    parameters: Option<Value>,
}

#[derive(Deserialize, ToSchema)]
#[schema(as = AgUiContext)]
struct Context {
    description: String,
    value: String,
}

/// Chat through AG-UI
///
/// Stores what is new in the history, and streams the answer until the run pauses or ends.
#[utoipa::path(post, path = "/v1/agents/{name}/ag-ui", tag = "adapters", request_body = RunAgentInput,
    params(("name" = String, Path, description = "The agent")),
    responses((status = 200, description = "AG-UI events", content((String = "text/event-stream")))))]
async fn run_ag_ui_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(agent): Segments<String>,
    Body(body, _share): Body<RunAgentInput>,
) -> ApiResult<Response> {
    let RunAgentInput { thread_id, run_id, messages, tools, context, resume } = body;
    let resume = resume.unwrap_or_default();
    let (mut conversation, settled) = messages::conversation(&messages, &resume)?;
    let context = context
        .into_iter()
        .flatten()
        .map(|Context { description, value }| format!("{description}:\n{value}"));
    conversation.instructions.extend(context);
    let client_tools = tools.into_iter().flatten().map(|Tool { name, description, parameters }| ToolSpec {
        name,
        description: description.unwrap_or_default(),
        parameters: parameters.unwrap_or_else(ToolSpec::no_parameters),
    });

    // Every `runAgent()` has a new id, so only the rest of the request tells a client that has lost its
    // stream from one that wants another answer.
    let holds_a_start = settled < messages.len();
    let is_repeat = |EarlierRun { run, same_key }: EarlierRun| match run.status {
        _ if same_key => true,
        RunStatus::Failed => false,
        RunStatus::Completed | RunStatus::Cancelled => holds_a_start,
        _ => resume.is_empty(),
    };
    let request = ChatRequest {
        agent,
        chat_id: ChatId::parse("threadId", thread_id.clone())?,
        conversation: &conversation,
        client_tools: client_tools.collect(),
        key: run_id.clone(),
    };
    let slot = app.capacity.stream()?;
    let chat_events = app.service.send_to_chat(&caller, request, is_repeat).await?;
    let events = Events::new(thread_id, run_id, chat_events.run.id, Transcript::new(&messages, settled));
    Ok(translate::respond(&app, slot, chat_events, events))
}
