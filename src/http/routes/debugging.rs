//! Finding out why a run did what it did: its settings, what its model was sent, and a replay.

use axum::{
    Json,
    extract::State,
    http::header,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::start_run::Responder;
use crate::{
    domain::{self, Run},
    http::{
        App,
        error::{ApiError, ApiResult},
        extract::{
            access::{OwnRun, OwnRunAddress},
            body::Creation,
            path::Segments,
            query::Query,
        },
        openapi::Routes,
        stream::frames::StreamOptions,
    },
    service::{NewReplay, RequestedSettings},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_run_settings))
        .routes(routes!(get_model_request))
        .routes(routes!(replay_run))
}

/// Get a run's settings
///
/// The context and the overrides that its request had. End users get 403.
#[utoipa::path(get, path = "/v1/runs/{id}/settings", tag = "runs",
    responses((status = 200, description = "The settings", body = RequestedSettings)))]
async fn get_run_settings(
    State(app): State<App>,
    OwnRun(caller, run): OwnRun,
) -> ApiResult<Json<RequestedSettings>> {
    Ok(Json(app.service.run_settings(&caller, &run).await?))
}

/// Get what a model was sent
///
/// The body of one model call, in its provider's protocol and without credentials. End users get 403.
#[utoipa::path(get, path = "/v1/runs/{id}/requests/{n}", tag = "runs",
    params(("n" = i32, Path, minimum = 1, description = "Counts the run's `llm_request` events, from 1")),
    responses((status = 200, description = "The request's body", body = Object)))]
async fn get_model_request(
    State(app): State<App>,
    OwnRun(caller, run): OwnRun,
    Segments(path): Segments<(String, String)>,
) -> ApiResult<impl IntoResponse> {
    let number = path.1.parse().map_err(|_| ApiError::invalid("n: must be a whole number, from 1"))?;
    let body = app.service.model_request(&caller, &run, number).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], body))
}

/// What answers a replay's tool calls.
#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReplayTools {
    Recorded,
    Live,
}

/// A setting that is left out stays as the original run had it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReplayRun {
    /// `PROVIDER/NAME`.
    model: Option<String>,
    instructions: Option<String>,
    /// Of an agent that the API has made.
    agent_version: Option<i32>,
    /// By default `recorded`: no tool is called, and a call gets the result of the same call in the original.
    /// With `live`, every call is really made.
    tools: Option<ReplayTools>,
    /// As when starting a run.
    background: Option<bool>,
    /// As when starting a run.
    stream: Option<bool>,
    /// The replay's own; the original's is not copied. At most 16 KiB.
    #[schema(value_type = Option<Object>)]
    metadata: Option<domain::Json>,
}

/// Replay a run
///
/// Runs the same turn again on a fork of the thread as it was before that turn, and answers as starting a run does.
#[utoipa::path(post, path = "/v1/runs/{id}/replay", tag = "runs", request_body = ReplayRun,
    extensions(("x-starts-run" = json!(true))),
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The new run's events, or that run once it has ended or paused",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The new run, which goes on in the background", body = Run),
    ))]
async fn replay_run(
    State(app): State<App>,
    OwnRunAddress(caller, original): OwnRunAddress,
    Query(options): Query<StreamOptions>,
    Creation(body, idempotency): Creation<ReplayRun>,
) -> ApiResult<Response> {
    let responder = Responder::new(&app, &caller, options, body.stream, body.background)?;
    let new = NewReplay {
        model: body.model,
        instructions: body.instructions,
        agent_version: body.agent_version,
        is_live: body.tools == Some(ReplayTools::Live),
        metadata: body.metadata.unwrap_or_default(),
        idempotency: idempotency.key(&caller),
    };
    let original = app.service.run(&caller, original.id).await?;
    let run = app.service.replay_run(&caller, original, new).await?;
    drop(idempotency);
    responder.respond(&app, run).await
}
