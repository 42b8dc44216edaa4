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

use super::{
    App,
    access::{Caller, OwnThread},
    body::Creation,
    error::{ApiError, ApiResult},
    fields,
    frames::{Framing, Presentation, Source},
    outage,
    query::Query,
    runs::id_headers,
    streams::check_cursor,
    submit::submit,
};
use crate::{
    domain::{self, Effort, Input, OnBusy, Run, RunSpec, ThreadId, ToolSpec},
    store::{NewRun, Placement},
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
    /// Answer at once, with 202 and the run.
    background: Option<bool>,
    /// Answer with the run's events. By default, the opposite of `background`. With neither, the answer
    /// waits for the run's end or a pause.
    stream: Option<bool>,
    on_busy: Option<OnBusy>,
    /// `PROVIDER/NAME`, in place of the agent's.
    model: Option<String>,
    instructions: Option<String>,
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
    params(Presentation, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_run(
    State(app): State<App>,
    caller: Caller,
    Query(presentation): Query<Presentation>,
    creation: Creation<CreateRun>,
) -> ApiResult<Response> {
    start(app, caller, None, presentation, creation).await
}

/// Start a run on a thread
#[utoipa::path(post, path = "/v1/threads/{id}/runs", tag = "runs", request_body = CreateRun,
    params(Presentation, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_thread_run(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    Query(presentation): Query<Presentation>,
    creation: Creation<CreateRun>,
) -> ApiResult<Response> {
    start(app, caller, Some(thread.id), presentation, creation).await
}

async fn start(
    app: App,
    caller: Caller,
    thread: Option<ThreadId>,
    presentation: Presentation,
    Creation(mut body, repeatable): Creation<CreateRun>,
) -> ApiResult<Response> {
    let framing = Framing::new(presentation)?;
    let background = body.background.unwrap_or(false);
    let slot = body.stream.unwrap_or(!background).then(|| app.capacity.stream()).transpose()?;
    let placement = match thread {
        Some(id) => Placement::Thread {
            id,
            on_busy: body.on_busy.unwrap_or_default(),
            queue_limit: app.config.limits.queued_runs_per_thread,
        },
        None => Placement::NewThread(caller.owner.clone()),
    };
    let metadata = fields::metadata(body.metadata.take())?;
    let run = submit(
        &app,
        &caller,
        NewRun { placement, spec: body.into_spec()?, metadata, idempotency: repeatable.by(&caller) },
    )
    .await?;
    // The run may be long, and other bodies should not wait for it.
    drop(repeatable);

    let ids = id_headers(&run);
    if let Some(slot) = slot {
        // A repeated request may find a run whose events have expired.
        if run.status.has_ended() {
            check_cursor(&app, run.key(), 0).await?;
        }
        return Ok((ids, Source::of_run(&app, run.key(), 0, framing).respond(slot)).into_response());
    }
    outage::ride_out();
    let run = if background { run } else { app.log.wait(run.key(), run.id, Run::is_settled).await? };
    // A server that stops before the run does answers as if it had been asked for `background`.
    let status = if background || !run.is_settled() { StatusCode::ACCEPTED } else { StatusCode::OK };
    Ok((status, ids, Json(run)).into_response())
}

impl CreateRun {
    fn into_spec(self) -> ApiResult<RunSpec> {
        if self.temperature.is_some_and(|temperature| !(0.0..=2.0).contains(&temperature)) {
            return Err(ApiError::invalid("temperature: must be from 0 to 2"));
        }
        for (field, count) in [("max_tokens", self.max_tokens), ("max_iterations", self.max_iterations)] {
            if count == Some(0) {
                return Err(ApiError::invalid(format!("{field}: must be at least 1")));
            }
        }
        Ok(RunSpec {
            agent: self.agent,
            model: self.model,
            input: self.input.map(|input| fields::content("input", input)).transpose()?,
            instructions: self.instructions,
            temperature: self.temperature,
            max_tokens: self.max_tokens,
            max_iterations: self.max_iterations,
            reasoning: self.reasoning,
            client_tools: self.client_tools.unwrap_or_default(),
            response_schema: self.response_schema.map(Value::Object),
            ..RunSpec::default()
        })
    }
}
