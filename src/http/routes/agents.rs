//! Agents: list, read, make, change and delete.

use axum::{Json, extract::State, http::StatusCode};

use super::page::{Page, Paging};
use crate::{
    domain::{AgentDefinition, AgentVersion},
    http::{
        App,
        error::ApiResult,
        extract::{
            body::Body,
            path::Segments,
            precondition::{ETag, etag},
            query::Query,
        },
        openapi::{Routes, routes},
    },
    service::{AgentInfo as Agent, Caller, Precondition},
};

pub fn routes() -> Routes {
    routes!(list_agents, get_agent, put_agent, delete_agent, list_agent_versions)
}

fn tagged(agent: Agent) -> (ETag, Json<Agent>) {
    (etag(agent.tag()), Json(agent))
}

/// List the agents
///
/// The first page has all those of the server's file. `limit` counts the others, which follow by name.
#[utoipa::path(get, path = "/v1/agents", tag = "agents", params(Paging),
    responses((status = 200, description = "A page of agents", body = Page<Agent>)))]
async fn list_agents(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<Agent>>> {
    let (after, limit) = paging.after_name()?;
    let agents = app.service.list_agents(&caller, after, limit).await?;
    Ok(Json(Page::by_name(agents, |agent| &agent.name)))
}

/// Get an agent
#[utoipa::path(get, path = "/v1/agents/{name}", tag = "agents", params(("name" = String, Path)),
    responses((status = 200, description = "The agent", body = Agent)))]
async fn get_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
) -> ApiResult<(ETag, Json<Agent>)> {
    Ok(tagged(app.service.get_agent(&caller, &name).await?))
}

/// Make or replace an agent
///
/// For admins. New runs on every node get it at once. An unchanged body makes no new version, and an
/// agent of the server's file is a 409.
#[utoipa::path(put, path = "/v1/agents/{name}", tag = "agents", request_body = AgentDefinition,
    params(("name" = String, Path),
        ("If-Match" = Option<String>, Header, description = "An `ETag`. Any but the current one is a 412"),
        ("If-None-Match" = Option<String>, Header, description = "With `*`, an agent that exists is a 412")),
    responses((status = 200, description = "The agent, with its version", body = Agent)))]
async fn put_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    precondition: Precondition,
    Body(definition, _share): Body<AgentDefinition>,
) -> ApiResult<(ETag, Json<Agent>)> {
    Ok(tagged(app.service.put_agent(&caller, &name, definition, &precondition).await?))
}

/// Delete an agent
///
/// For admins. Its unfinished runs go on.
#[utoipa::path(delete, path = "/v1/agents/{name}", tag = "agents",
    params(("name" = String, Path),
        ("If-Match" = Option<String>, Header, description = "An `ETag`. Any but the current one is a 412")),
    responses((status = 204, description = "Deleted")))]
async fn delete_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    precondition: Precondition,
) -> ApiResult<StatusCode> {
    app.service.delete_agent(&caller, &name, &precondition).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List an agent's versions
///
/// For admins. Newest first.
#[utoipa::path(get, path = "/v1/agents/{name}/versions", tag = "agents",
    params(("name" = String, Path), Paging),
    responses((status = 200, description = "A page of versions", body = Page<AgentVersion>)))]
async fn list_agent_versions(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    Query(paging): Query<Paging>,
) -> ApiResult<Json<Page<AgentVersion>>> {
    let (after, limit) = paging.parse()?;
    let versions = app.service.list_agent_versions(&caller, &name, after, limit).await?;
    Ok(Json(Page::new(versions, |agent| agent.version.to_string())))
}
