//! Runs: list, read, change, wait for and cancel.

use std::time::Duration;

use axum::{
    Json,
    extract::State,
    http::HeaderName,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::page::{Page, page_cursor, page_limit};
use crate::{
    cpu,
    domain::{self, ErrorType, Input, Run, RunId, RunStatus, ScheduleId, ThreadId, Timestamp, keep_null},
    http::{
        App,
        error::{ApiError, ApiResult},
        extract::{
            access::{OwnRun, OwnRunAddress, OwnThread},
            body::Body,
            query::{Filtered, Query},
        },
        headers::id_headers,
        openapi::Routes,
    },
    service::{Caller, RunQuery},
};

const LONGEST_WAIT_SECS: f64 = 3600.0;

pub type RunResponse = ([(HeaderName, String); 2], Response);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_runs))
        .routes(routes!(list_thread_runs))
        .routes(routes!(get_run))
        .routes(routes!(update_run))
        .routes(routes!(cancel_run))
}

pub fn run_response(caller: &Caller, run: Run) -> RunResponse {
    (
        id_headers(&run.address()),
        cpu::sized(input_bytes(&run), || Json(caller.audience().run(run)).into_response()),
    )
}

fn input_bytes(run: &Run) -> usize {
    run.input.as_ref().map_or(0, Input::bytes)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ListRuns {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    cursor: Option<String>,
    status: Option<RunStatus>,
    /// Only the runs that this schedule has started.
    schedule_id: Option<ScheduleId>,
    /// The agent's name.
    agent: Option<String>,
    /// Only runs that failed with this.
    error_type: Option<ErrorType>,
    /// Only trials, or none.
    trial: Option<bool>,
    /// Only the runs that this one started, such as its sub-agents'.
    parent_run_id: Option<RunId>,
    /// Only runs created later than this.
    created_after: Option<Timestamp>,
    /// Only runs created earlier than this.
    created_before: Option<Timestamp>,
}

/// List runs
///
/// Newest first, sub-agents' runs included. `metadata.KEY=VALUE` filters, any number of times.
#[utoipa::path(get, path = "/v1/runs", tag = "runs", params(ListRuns),
    responses((status = 200, description = "A page of runs", body = Page<Run>)))]
async fn list_runs(State(app): State<App>, caller: Caller, query: Filtered<ListRuns>) -> ApiResult<Response> {
    list(&app, &caller, None, query).await
}

/// List a thread's runs
///
/// Newest first. `metadata.KEY=VALUE` filters, any number of times.
#[utoipa::path(get, path = "/v1/threads/{id}/runs", tag = "runs", params(ListRuns),
    responses((status = 200, description = "A page of runs", body = Page<Run>)))]
async fn list_thread_runs(
    State(app): State<App>,
    OwnThread(caller, thread): OwnThread,
    query: Filtered<ListRuns>,
) -> ApiResult<Response> {
    list(&app, &caller, Some(thread.id), query).await
}

async fn list(
    app: &App,
    caller: &Caller,
    thread_id: Option<ThreadId>,
    Filtered(query, metadata): Filtered<ListRuns>,
) -> ApiResult<Response> {
    let limit = page_limit(query.limit)?;
    let after = page_cursor(query.cursor.as_deref(), |cursor| cursor.parse().ok())?;
    let query = RunQuery {
        thread_id,
        schedule_id: query.schedule_id,
        status: query.status,
        agent: query.agent,
        error_type: query.error_type,
        trial: query.trial,
        parent_run_id: query.parent_run_id,
        created_after: query.created_after,
        created_before: query.created_before,
        metadata,
        after,
        limit,
    };
    let runs = app.service.list_runs(caller, query).await?;
    Ok(Page::new(runs, |run| run.id.to_string()).respond(input_bytes))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GetRun {
    /// Hold the answer for up to this many seconds, until the run ends or pauses.
    #[param(minimum = 0, maximum = 3600)]
    wait: Option<f64>,
}

/// Get a run
#[utoipa::path(get, path = "/v1/runs/{id}", tag = "runs", params(GetRun),
    responses((status = 200, description = "The run", body = Run)))]
async fn get_run(
    State(app): State<App>,
    OwnRun(caller, run): OwnRun,
    Query(query): Query<GetRun>,
) -> ApiResult<RunResponse> {
    let seconds = query.wait.unwrap_or(0.0);
    if !(0.0..=LONGEST_WAIT_SECS).contains(&seconds) {
        return Err(ApiError::invalid(format!("wait: must be from 0 to {LONGEST_WAIT_SECS} seconds")));
    }
    Ok(run_response(&caller, app.service.wait_for_run(run, Some(Duration::from_secs_f64(seconds))).await?))
}

/// A field that is left out stays as it is, and null clears it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateRun {
    /// Replaces the whole object, of at most 16 KiB. A chat's run keeps its `chat_id`.
    #[serde(default, deserialize_with = "keep_null")]
    #[schema(value_type = Option<Object>)]
    metadata: Option<Option<domain::Json>>,
}

/// Change a run
///
/// In any state, for a rating or a label that lists can then filter by.
#[utoipa::path(patch, path = "/v1/runs/{id}", tag = "runs", request_body = UpdateRun,
    responses((status = 200, description = "The changed run", body = Run)))]
async fn update_run(
    State(app): State<App>,
    OwnRunAddress(caller, run): OwnRunAddress,
    Body(body, _share): Body<UpdateRun>,
) -> ApiResult<RunResponse> {
    let run = app.service.run(&caller, run.id).await?;
    let run = match body.metadata {
        Some(metadata) => app.service.set_run_metadata(&run, metadata).await?,
        None => run,
    };
    Ok(run_response(&caller, run))
}

/// Cancel a run
///
/// From any node, in any state, any number of times. Waits for the run's end, for at most one lease.
#[utoipa::path(post, path = "/v1/runs/{id}/cancel", tag = "runs",
    responses((status = 200, description = "The run", body = Run)))]
async fn cancel_run(State(app): State<App>, OwnRun(caller, run): OwnRun) -> ApiResult<RunResponse> {
    Ok(run_response(&caller, app.service.cancel_run(run).await?))
}
