//! Answering a paused run.

use axum::extract::State;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::runs::{RunResponse, run_response};
use crate::{
    domain::{Action, Run},
    http::{
        App,
        error::ApiResult,
        extract::{access::OwnRunAddress, body::Body},
        openapi::Routes,
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(answer_actions))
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
/// A running run takes the answers for its sub-agents: all of one's actions, or of several.
/// Waits for the run to go on, for at most one lease.
#[utoipa::path(post, path = "/v1/runs/{id}/actions", tag = "runs", request_body = AnswerActions,
    responses((status = 200, description = "The run", body = Run)))]
async fn answer_actions(
    State(app): State<App>,
    OwnRunAddress(caller, run): OwnRunAddress,
    Body(body, _share): Body<AnswerActions>,
) -> ApiResult<RunResponse> {
    let run = app.service.run(&caller, run.id).await?;
    Ok(run_response(&caller, app.service.answer_run(&caller, run, &body.actions).await?))
}
