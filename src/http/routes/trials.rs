//! Starting a trial run.

use axum::{extract::State, response::Response};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::start_run::Responder;
use crate::{
    domain::{AgentDefinition, CreateRun, GivenResult, Run, RunId, Trial},
    http::{
        App,
        error::ApiResult,
        extract::{body::Creation, query::Query},
        openapi::Routes,
        stream::frames::StreamOptions,
    },
    service::{Caller, ImportedMessage, NewTrial},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(create_trial))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateTrial {
    /// As when starting a run.
    run: CreateRun,
    /// In place of the agent's own. More than a model and instructions needs an admin.
    definition: Option<AgentDefinition>,
    /// The history before the input.
    messages: Option<Vec<ImportedMessage>>,
    /// What its calls get, at most 1,000. A call without a result is the error `not_recorded`.
    tools: Option<Vec<GivenResult>>,
    /// Names of tools. The run gets a `warning` for each that it lacks, which shows a check on a misspelt name.
    expected_tools: Option<Vec<String>>,
    /// Take this run's history, input, settings and results instead. It must be of the tenant that the caller acts in.
    from_run: Option<RunId>,
}

/// Start a trial
///
/// A run on a thread of its own that calls no HTTP or MCP tool or sub-agent, never pauses, fires no webhook and writes no
/// note. It is the caller's, and is metered. End users get 403.
#[utoipa::path(post, path = "/v1/trials", tag = "runs", request_body = CreateTrial,
    extensions(("x-starts-run" = json!(true))),
    params(StreamOptions, ("Idempotency-Key" = Option<String>, Header)),
    responses(
        (status = 200, description = "The run's events, or the run once it has ended",
         content((String = "text/event-stream"), (Run = "application/json"))),
        (status = 202, description = "The run, which goes on in the background", body = Run),
    ))]
async fn create_trial(
    State(app): State<App>,
    mut caller: Caller,
    Query(options): Query<StreamOptions>,
    Creation(mut body, idempotency): Creation<CreateTrial>,
) -> ApiResult<Response> {
    let responder = Responder::new(&app, &caller, options, body.run.stream, body.run.background)?;
    if let Some(context) = body.run.context.take() {
        caller = caller.with_context(context)?;
    }
    let new = NewTrial {
        run: body.run,
        trial: Trial {
            definition: body.definition,
            results: body.tools.unwrap_or_default(),
            expected_tools: body.expected_tools.unwrap_or_default(),
        },
        messages: body.messages.unwrap_or_default(),
        from_run: body.from_run,
        idempotency: idempotency.key(&caller),
    };
    let run = app.service.start_trial(&caller, new).await?;
    drop(idempotency);
    responder.respond(&app, run).await
}
