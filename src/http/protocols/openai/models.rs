//! Agents, as models.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa_axum::routes;

use crate::{
    http::{App, error::ApiResult, extract::path::Segments, openapi::Routes},
    service::{AgentInfo, Caller},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_models)).routes(routes!(get_model))
}

#[derive(Serialize)]
#[serde(tag = "object", rename_all = "lowercase")]
enum Models {
    Model { id: String, created: u8, owned_by: &'static str },
    List { data: Vec<Models> },
}

fn model(agent: &AgentInfo) -> Models {
    Models::Model { id: agent.name.clone(), created: 0, owned_by: "runwire" }
}

/// List the agents as models
#[utoipa::path(get, path = "/v1/models", tag = "openai", responses((status = 200, description = "A list of models", body = Object)))]
async fn list_models(State(app): State<App>, caller: Caller) -> ApiResult<Json<Models>> {
    // This list has no pages.
    let mut data = Vec::new();
    let mut after = None;
    loop {
        let page = app.service.list_agents(&caller, after, 1000).await?;
        data.extend(page.items.iter().map(model));
        match page.items.last() {
            Some(last) if page.more => after = Some(last.name.clone()),
            _ => return Ok(Json(Models::List { data })),
        }
    }
}

/// Get an agent as a model
#[utoipa::path(get, path = "/v1/models/{name}", tag = "openai", params(("name" = String, Path)),
    responses((status = 200, description = "A model", body = Object)))]
async fn get_model(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
) -> ApiResult<Json<Models>> {
    Ok(Json(model(&app.service.get_agent(&caller, &name, None).await?)))
}
