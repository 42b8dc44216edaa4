//! AG-UI 1.0, for `HttpAgent` and CopilotKit. An AG-UI run is a segment of one of ours.

mod client_run;
mod events;
mod forced_call;
mod history;
mod messages;
#[cfg(test)]
mod tests;
mod transcript;
mod wire;

use axum::{Json, extract::State, response::Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa_axum::routes;

use self::{
    client_run::ClientRun,
    events::Events,
    forced_call::ForcedCall,
    messages::ResumeEntry,
    transcript::Transcript,
    wire::{Call, Outcome},
};
use super::translate;
use crate::{
    domain::{RunId, RunStatus, ToolSpec},
    http::{
        App,
        error::ApiResult,
        extract::{access::PageCaller, body::Body, path::Segments},
        openapi::Routes,
    },
    service::chats::{ChatId, ChatRequest, EarlierRun},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(run_ag_ui_agent)).routes(routes!(list_ag_ui_messages))
}

/// AG-UI's `RunAgentInput`. Other fields, `state` among them, are ignored.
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
    /// Goes with the user's new message.
    context: Option<Vec<Context>>,
    resume: Option<Vec<ResumeEntry>>,
    /// If it is an object, it becomes the run's.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    metadata: Value,
    /// Of these, `metadata` is read as above, and `toolChoice` if it names one of `tools`.
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    forwarded_props: Value,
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
    extensions(("x-starts-run" = json!(true))),
    params(("name" = String, Path, description = "The agent")),
    responses((status = 200, description = "AG-UI events", content((String = "text/event-stream")))))]
async fn run_ag_ui_agent(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments(agent): Segments<String>,
    Body(body, _share): Body<RunAgentInput>,
) -> ApiResult<Response> {
    let RunAgentInput { thread_id, run_id, mut messages, tools, context, resume, metadata, forwarded_props } =
        body;
    let resume = resume.unwrap_or_default();
    let had_verdicts = messages::remove_verdicts(&mut messages, &resume);
    let (mut conversation, settled) = messages::conversation(&messages, &resume)?;
    for Context { description, value } in context.unwrap_or_default() {
        conversation.context.push(format!("{description}:\n{value}"));
    }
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
    let metadata = metadata.as_object().or(forwarded_props["metadata"].as_object());
    let request = ChatRequest {
        agent,
        chat_id: ChatId::parse("threadId", thread_id.clone())?,
        conversation: &conversation,
        client_tools: client_tools.collect(),
        metadata: metadata.cloned().unwrap_or_default(),
        key: run_id.clone(),
    };
    let transcript = Transcript::new(&messages, settled, had_verdicts);
    let slot = app.capacity.stream_keeping(&caller.owner, transcript.bytes())?;
    let client = ClientRun { thread_id, run_id };
    let forced = &forwarded_props["toolChoice"]["function"]["name"];
    if let Some(tool) = request.client_tools.iter().find(|tool| *forced == *tool.name).cloned() {
        let name = tool.name.clone();
        let segment = app.service.force_call(&caller, request, tool).await?;
        let run = segment.run.id;
        let call = Call::new(&format!("{run}-call"), &name, String::new());
        return Ok(translate::respond(&app, slot, segment, ForcedCall { client, run, call }));
    }
    let segment = app.service.send_to_chat(&caller, request, is_repeat).await?;
    let events = Events::new(client, segment.run.id, transcript);
    Ok(translate::respond(&app, slot, segment, events))
}

#[derive(Serialize, ToSchema)]
#[schema(as = AgUiHistory)]
struct Messages {
    #[schema(value_type = Vec<Object>)]
    data: Vec<Value>,
    /// Always null: a chat comes whole.
    #[schema(required)]
    next_cursor: Option<String>,
    /// The run that is under way or paused. Running with these messages follows it.
    #[schema(required)]
    active_run_id: Option<RunId>,
    /// The approvals that it asks for, as in `RUN_FINISHED`.
    #[schema(value_type = Vec<Object>)]
    interrupts: Vec<Value>,
}

/// List an AG-UI chat's messages
///
/// Oldest first, as `initialMessages` takes them. A chat that does not exist yet has none.
#[utoipa::path(get, path = "/v1/agents/{name}/ag-ui/{chat_id}/messages", tag = "adapters",
    params(("name" = String, Path, description = "The agent"), ("chat_id" = String, Path)),
    responses((status = 200, description = "The chat's messages", body = Messages)))]
async fn list_ag_ui_messages(
    State(app): State<App>,
    PageCaller(caller): PageCaller,
    Segments((agent, chat_id)): Segments<(String, String)>,
) -> ApiResult<Json<Messages>> {
    let history = app.service.chat_history(&caller, &agent, &ChatId::parse("chat_id", chat_id)?).await?;
    let data = history::messages(&history);
    let interrupts = match Outcome::of_pause(history.pending()) {
        Outcome::Interrupt { interrupts } => interrupts.iter().map(|it| json!(it)).collect(),
        _ => Vec::new(),
    };
    let active_run_id = history.active_run.map(|run| run.id);
    Ok(Json(Messages { data, next_cursor: None, active_run_id, interrupts }))
}
