//! Agents, as models.

use axum::{Json, extract::State};
use serde_json::{Value, json};

use crate::{
    http::{
        App,
        error::ApiResult,
        extract::path::Segments,
        openapi::{Routes, routes},
    },
    service::{AgentInfo, Caller},
};

pub fn routes() -> Routes {
    routes!(list_models, get_model)
}

fn model(agent: &AgentInfo) -> Value {
    json!({"id": agent.name, "object": "model", "created": 0, "owned_by": "runwire"})
}

/// List the agents as models
#[utoipa::path(get, path = "/v1/models", tag = "openai", responses((status = 200, description = "A list of models", body = Object)))]
async fn list_models(State(app): State<App>, caller: Caller) -> ApiResult<Json<Value>> {
    // This list has no pages.
    let (mut data, mut after) = (Vec::new(), None);
    loop {
        let page = app.service.list_agents(&caller, after, 1000).await?;
        data.extend(page.items.iter().map(model));
        after = page.items.last().filter(|_| page.more).map(|agent| agent.name.clone());
        if after.is_none() {
            return Ok(Json(json!({"object": "list", "data": data})));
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
) -> ApiResult<Json<Value>> {
    Ok(Json(model(&app.service.get_agent(&caller, &name).await?)))
}
