//! Answering a paused run.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    App,
    access::OwnRun,
    body::Body,
    error::{ApiError, ApiResult, Code},
    runs::{RunAnswer, answer_when},
};
use crate::domain::{Action, Run, RunStatus};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(answer_actions))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AnswerActions {
    /// One for each of the run's `pending_actions`.
    actions: Vec<Action>,
}

/// Answer a paused run
///
/// One request answers all of a pause's actions. The first answer wins, and a later one is a 409.
/// Waits for the run to go on, for at most one lease.
#[utoipa::path(post, path = "/v1/runs/{id}/actions", tag = "runs", request_body = AnswerActions,
    responses((status = 200, description = "The run", body = Run)))]
async fn answer_actions(
    State(app): State<App>,
    OwnRun(mut run): OwnRun,
    Body(body, _share): Body<AnswerActions>,
) -> ApiResult<RunAnswer> {
    answer(&app, &run, &body.actions).await?;
    run.outcome.pending_actions.clear();
    answer_when(&app, run, app.config.server.lease, |run| run.status != RunStatus::Paused || run.is_settled())
        .await
}

/// Checks and stores the answers to the pause that `run` shows.
pub async fn answer(app: &App, run: &Run, actions: &[Action]) -> ApiResult<()> {
    let is_pending = |action: &Action| {
        run.outcome.pending_actions.iter().any(|pending| pending.tool_call_id == action.tool_call_id)
    };
    let over = || {
        let message = "the run is not waiting for these actions: they were answered, have expired, or the run has ended";
        ApiError::new(Code::NotPaused, message)
    };
    if run.outcome.pending_actions.is_empty() {
        return Err(over());
    }
    // A late answer may find the run in its next pause, and is no more malformed for that.
    if !actions.iter().any(is_pending) {
        let ids: Vec<String> = actions.iter().map(|action| action.tool_call_id.replace('\0', "")).collect();
        if !app.store.results_of(run.thread_id, &ids).await?.is_empty() {
            return Err(over());
        }
    }
    app.worker.runtime().check_answers(run, actions).await.map_err(ApiError::invalid)?;
    if app.worker.answer(run, actions).await? { Ok(()) } else { Err(over()) }
}
