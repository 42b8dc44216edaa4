//! The configured agents, without their secrets.

use axum::{Json, extract::State};
use utoipa_axum::{router::OpenApiRouter, routes};

use super::page::Page;
use crate::{
    http::App,
    service::{AgentInfo as Agent, Caller},
};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_agents))
}

/// List the agents
#[utoipa::path(get, path = "/v1/agents", tag = "agents",
    responses((status = 200, description = "All agents, on one page", body = Page<Agent>)))]
async fn list_agents(State(app): State<App>, caller: Caller) -> Json<Page<Agent>> {
    Json(Page { data: app.service.list_agents(&caller).await, next_cursor: None })
}
