//! Agents: list, read, make, change and delete.

use axum::{Json, extract::State, http::StatusCode};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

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
        openapi::Routes,
    },
    service::{AgentInfo as Agent, Caller, Precondition, Storing},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_agents))
        .routes(routes!(get_agent))
        .routes(routes!(put_agent))
        .routes(routes!(delete_agent))
        .routes(routes!(publish_agent))
        .routes(routes!(list_agent_versions))
}

fn tagged(agent: Agent) -> (ETag, Json<Agent>) {
    (etag(agent.tag()), Json(agent))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListAgents {
    /// For admins: instead of the live agents, those whose latest version is a draft.
    drafts: Option<bool>,
}

/// List the agents
///
/// The first page has all those of the server's file. `limit` counts the others, which follow by name.
#[utoipa::path(get, path = "/v1/agents", tag = "agents", params(Paging, ListAgents),
    responses((status = 200, description = "A page of agents", body = Page<Agent>)))]
async fn list_agents(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
    Query(query): Query<ListAgents>,
) -> ApiResult<Json<Page<Agent>>> {
    let (after, limit) = paging.after_name()?;
    let agents = match query.drafts {
        Some(true) => app.service.list_drafts(&caller, after, limit).await?,
        _ => app.service.list_agents(&caller, after, limit).await?,
    };
    Ok(Json(Page::by_name(agents, |agent| &agent.name)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct GetAgent {
    /// For admins: this version or draft, instead of the live one.
    version: Option<i32>,
}

/// Get an agent
#[utoipa::path(get, path = "/v1/agents/{name}", tag = "agents", params(("name" = String, Path), GetAgent),
    responses((status = 200, description = "The agent", body = Agent)))]
async fn get_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    Query(query): Query<GetAgent>,
) -> ApiResult<(ETag, Json<Agent>)> {
    Ok(tagged(app.service.get_agent(&caller, &name, query.version).await?))
}

// A misspelt `draft` must not make the version live.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct PutAgent {
    /// Store a version that only admins can start, and leave the live one as it is.
    draft: Option<bool>,
}

/// Make or replace an agent
///
/// For admins. New runs on every node get it at once, unless it is a draft. An unchanged body makes no new version,
/// and an agent of the server's file is a 409.
#[utoipa::path(put, path = "/v1/agents/{name}", tag = "agents", request_body = AgentDefinition,
    params(("name" = String, Path), PutAgent,
        ("If-Match" = Option<String>, Header, description = "An `ETag`. Any but the current one is a 412"),
        ("If-None-Match" = Option<String>, Header, description = "With `*`, an agent that exists is a 412")),
    responses((status = 200, description = "The agent, with its version", body = Agent)))]
async fn put_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    precondition: Precondition,
    Query(query): Query<PutAgent>,
    Body(definition, _share): Body<AgentDefinition>,
) -> ApiResult<(ETag, Json<Agent>)> {
    let storing = if query.draft == Some(true) { Storing::Draft } else { Storing::Live };
    Ok(tagged(app.service.put_agent(&caller, &name, definition, storing, &precondition).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PublishAgent {
    version: i32,
}

/// Publish a version
///
/// For admins. It makes a draft live, or rolls back to an earlier version. New runs on every node get it at once.
#[utoipa::path(post, path = "/v1/agents/{name}/publish", tag = "agents", request_body = PublishAgent,
    params(("name" = String, Path),
        ("If-Match" = Option<String>, Header, description = "An `ETag`. Any but the live version's is a 412")),
    responses((status = 200, description = "The agent", body = Agent)))]
async fn publish_agent(
    State(app): State<App>,
    caller: Caller,
    Segments(name): Segments<String>,
    precondition: Precondition,
    Body(body, _share): Body<PublishAgent>,
) -> ApiResult<(ETag, Json<Agent>)> {
    Ok(tagged(app.service.publish_agent(&caller, &name, body.version, &precondition).await?))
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
