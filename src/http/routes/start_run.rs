//! Starting a run: streaming, waiting, or in the background.

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::{
    domain::{Access, CreateRun, Input, Run, ThreadId},
    http::{
        App,
        capacity::StreamSlot,
        error::ApiResult,
        extract::{
            access::{NamedThread, OwnRunAddress},
            body::Creation,
            query::Query,
        },
        headers::id_headers,
        middleware::outage,
        openapi::Routes,
        stream::frames::{EventFrames, Framing, Start, StreamOptions},
    },
    service::{Caller, Error, NewRun, Retry},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_run)).routes(routes!(create_thread_run)).routes(routes!(retry_run))
}

/// Start a run on a new thread
#[utoipa::path(post, path = "/v1/runs", tag = "runs", request_body = CreateRun,
    extensions(("x-starts-run" = json!(true))),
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
    extensions(("x-starts-run" = json!(true))),
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_thread_run(
    State(app): State<App>,
    NamedThread(caller, thread): NamedThread,
    Query(options): Query<StreamOptions>,
    creation: Creation<CreateRun>,
) -> ApiResult<Response> {
    start(app, caller, Some(thread), options, creation).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RetryRun {
    /// Start it on this thread, as a new turn. The old run may then have any status.
    thread_id: Option<ThreadId>,
    /// Only with `thread_id`. Left out: answer that thread as it stands.
    input: Option<Input>,
    /// As when starting a run.
    background: Option<bool>,
    /// As when starting a run.
    stream: Option<bool>,
}

/// Retry a run
///
/// Starts a failed or cancelled run again with all its settings, under the caller's rights. The new run goes on from
/// the messages that the old one has left: on the same thread, or on a fork if other runs have followed.
#[utoipa::path(post, path = "/v1/runs/{id}/retry", tag = "runs", request_body = RetryRun,
    extensions(("x-starts-run" = json!(true))),
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The new run's events, or that run once it has ended or paused",
            content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The new run, which goes on in the background", body = Run),
    ))]
async fn retry_run(
    State(app): State<App>,
    OwnRunAddress(caller, original): OwnRunAddress,
    Query(options): Query<StreamOptions>,
    Creation(body, idempotency): Creation<RetryRun>,
) -> ApiResult<Response> {
    let responder = Responder::new(&app, &caller, options, body.stream, body.background)?;
    let retry = match (body.thread_id, body.input) {
        (Some(id), input) => Retry::OnThread { id, input },
        (None, None) => Retry::Continuing,
        (None, Some(_)) => return Err(Error::invalid("input: needs a `thread_id`, such as a fork's").into()),
    };
    let original = app.service.run(&caller, original.id).await?;
    let run = app.service.retry_run(&caller, original, retry, idempotency.key(&caller)).await?;
    drop(idempotency);
    responder.respond(&app, run).await
}

async fn start(
    app: App,
    mut caller: Caller,
    thread: Option<ThreadId>,
    options: StreamOptions,
    Creation(mut body, idempotency): Creation<CreateRun>,
) -> ApiResult<Response> {
    let responder = Responder::new(&app, &caller, options, body.stream, body.background)?;
    if let Some(context) = body.context.take() {
        caller = caller.with_context(context)?;
    }
    let new = NewRun { idempotency: idempotency.key(&caller), ..NewRun::from_request(thread, body) };
    let run = app.service.start_run(&caller, new).await?;
    // The run may be long, and other bodies should not wait for it.
    drop(idempotency);
    responder.respond(&app, run).await
}

/// How a request that starts a run is answered. It is settled first, so that no run starts only to be refused.
pub(super) struct Responder {
    framing: Framing,
    background: bool,
    slot: Option<StreamSlot>,
    access: Access,
}

impl Responder {
    pub fn new(
        app: &App,
        caller: &Caller,
        options: StreamOptions,
        stream: Option<bool>,
        background: Option<bool>,
    ) -> ApiResult<Self> {
        let framing = Framing::new(options, caller.audience())?;
        let background = background.unwrap_or(false);
        let slot = stream.unwrap_or(!background).then(|| app.capacity.stream(&caller.owner)).transpose()?;
        Ok(Self { framing, background, slot, access: caller.access() })
    }

    pub async fn respond(self, app: &App, run: Run) -> ApiResult<Response> {
        let Self { framing, background, slot, access } = self;
        let ids = id_headers(&run.address());
        if let Some(slot) = slot {
            // A repeated request may find a run whose events have expired.
            if run.status.has_ended() {
                app.service.check_run_cursor(run.key(), 0).await?;
            }
            let start = Start { key: run.key(), seq: 0, descendants: vec![], whole_thread: false };
            let frames = EventFrames::open(app, &run.owner, start, framing).await?;
            return Ok((ids, frames.respond(slot, None, access)).into_response());
        }
        outage::exempt_from_outage_deadline();
        let run = if background { run } else { app.service.wait_for_run(run, None).await? };
        // A server that stops before the run does answers as if it had been asked for `background`.
        let status = if background || !run.is_idle() { StatusCode::ACCEPTED } else { StatusCode::OK };
        Ok((status, ids, Json(framing.audience.run(run))).into_response())
    }
}
