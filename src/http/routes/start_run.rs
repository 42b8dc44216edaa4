//! Starting a run: streaming, waiting, or in the background.

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    domain::{self, Effort, Input, OnBusy, Run, RunSpec, Thread, ToolSpec},
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnThread, body::Creation, query::Query},
        headers::id_headers,
        middleware::outage,
        stream::frames::{EventFrames, Framing, StreamOptions},
    },
    service::{Caller, NewRun, Placement},
};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(create_run)).routes(routes!(create_thread_run))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateRun {
    /// Left out: answer the thread as it stands.
    input: Option<Input>,
    /// By default, `default`.
    agent: Option<String>,
    /// Of an agent that the API has made. By default, its latest.
    agent_version: Option<i32>,
    /// Answer at once, with 202 and the run.
    background: Option<bool>,
    /// Answer with the run's events. By default, the opposite of `background`. With neither, the answer
    /// waits for the run's end or a pause.
    stream: Option<bool>,
    on_busy: Option<OnBusy>,
    /// `PROVIDER/NAME`, in place of the agent's.
    model: Option<String>,
    instructions: Option<String>,
    /// Follows the agent's instructions.
    additional_instructions: Option<String>,
    /// Of the agent's tools, MCP servers or their tools, built-in tools and sub-agents, only these.
    tools: Option<Vec<String>>,
    /// For the agent's template and its tools, at most 4 KiB. Only the holder of a key may send it.
    #[schema(value_type = Option<Object>)]
    context: Option<domain::Json>,
    #[schema(minimum = 0, maximum = 2)]
    temperature: Option<f64>,
    #[schema(minimum = 1)]
    max_tokens: Option<u32>,
    #[schema(minimum = 1)]
    max_iterations: Option<u32>,
    reasoning: Option<Effort>,
    /// Tools that the caller runs. A call pauses the run until its result is posted.
    client_tools: Option<Vec<ToolSpec>>,
    /// A JSON Schema. The validated answer is the run's `output_json`.
    #[schema(value_type = Option<Object>)]
    response_schema: Option<domain::Json>,
    /// At most 16 KiB.
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

/// Start a run on a new thread
#[utoipa::path(post, path = "/v1/runs", tag = "runs", request_body = CreateRun,
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_run(
    State(app): State<App>,
    caller: Caller,
    Query(options): Query<StreamOptions>,
    creation: Creation<CreateRun>,
) -> ApiResult<Response> {
    start(app, caller, None, options, creation).await
}

/// Start a run on a thread
#[utoipa::path(post, path = "/v1/threads/{id}/runs", tag = "runs", request_body = CreateRun,
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_thread_run(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Query(options): Query<StreamOptions>,
    creation: Creation<CreateRun>,
) -> ApiResult<Response> {
    start(app, caller, Some(thread), options, creation).await
}

async fn start(
    app: App,
    mut caller: Caller,
    thread: Option<Thread>,
    options: StreamOptions,
    Creation(mut body, idempotency): Creation<CreateRun>,
) -> ApiResult<Response> {
    let framing = Framing::new(options)?;
    let background = body.background.unwrap_or(false);
    let slot = body.stream.unwrap_or(!background).then(|| app.capacity.stream()).transpose()?;
    if let Some(context) = body.context.take() {
        caller = caller.with_context(context)?;
    }
    let on_busy = body.on_busy.unwrap_or_default();
    let new = NewRun {
        placement: thread.map_or(Placement::NewThread, |Thread { id, owner, .. }| Placement::Thread {
            id,
            owner,
            on_busy,
        }),
        metadata: body.metadata.take().unwrap_or_default(),
        spec: body.into_spec(),
        idempotency: idempotency.key(&caller),
        response: None,
    };
    let run = app.service.start_run(&caller, new).await?;
    // The run may be long, and other bodies should not wait for it.
    drop(idempotency);

    let ids = id_headers(&run);
    if let Some(slot) = slot {
        // A repeated request may find a run whose events have expired.
        if run.status.has_ended() {
            app.service.check_run_cursor(&run, 0).await?;
        }
        return Ok((ids, EventFrames::of_run(&app, run.key(), 0, framing).respond(slot)).into_response());
    }
    outage::exempt_from_outage_deadline();
    let run = if background { run } else { app.service.wait_for_run(run, None).await? };
    // A server that stops before the run does answers as if it had been asked for `background`.
    let status = if background || !run.is_settled() { StatusCode::ACCEPTED } else { StatusCode::OK };
    Ok((status, ids, Json(run)).into_response())
}

impl CreateRun {
    fn into_spec(self) -> RunSpec {
        RunSpec {
            agent: self.agent,
            agent_version: self.agent_version,
            additional_instructions: self.additional_instructions,
            only_tools: self.tools,
            model: self.model,
            input: self.input,
            instructions: self.instructions,
            temperature: self.temperature,
            max_tokens: self.max_tokens,
            max_iterations: self.max_iterations,
            reasoning: self.reasoning,
            client_tools: self.client_tools.unwrap_or_default(),
            response_schema: self.response_schema.map(Value::Object),
            ..RunSpec::default()
        }
    }
}
