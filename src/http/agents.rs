//! The configured agents, without their secrets.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{App, access::Caller, query::Page};
use crate::{config::BuiltinTool, domain::ToolSpec, tool::Tool};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_agents))
}

#[derive(Serialize, ToSchema)]
struct Agent {
    name: String,
    description: Option<String>,
    model: String,
    max_iterations: u32,
    /// An MCP server that is down has none here.
    tools: Vec<AgentTool>,
    builtin_tools: Vec<BuiltinTool>,
    subagents: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct AgentTool {
    name: String,
    description: String,
    #[schema(value_type = Object)]
    parameters: serde_json::Value,
    /// A person must agree to each call.
    approval: bool,
    idempotent: bool,
    /// The caller runs it.
    client: bool,
}

impl From<&Tool> for AgentTool {
    fn from(tool: &Tool) -> Self {
        let ToolSpec { name, description, parameters } = tool.spec.clone();
        Self {
            name,
            description,
            parameters,
            approval: tool.approval,
            idempotent: tool.idempotent,
            client: tool.runner.is_none(),
        }
    }
}

/// List the agents
#[utoipa::path(get, path = "/v1/agents", tag = "agents",
    responses((status = 200, description = "All agents, on one page", body = Page<Agent>)))]
async fn list_agents(State(app): State<App>, _: Caller) -> Json<Page<Agent>> {
    let mut data = Vec::new();
    for (name, agent) in &app.config.agents {
        let listing = app.worker.runtime().toolbox.list(&agent.tools).await;
        data.push(Agent {
            name: name.clone(),
            description: agent.description.clone(),
            model: agent.model.clone(),
            max_iterations: agent.max_iterations,
            tools: listing.tools.iter().map(|tool| tool.as_ref().into()).collect(),
            builtin_tools: agent.builtin_tools.clone(),
            subagents: agent.subagents.clone(),
        });
    }
    Json(Page { data, next_cursor: None })
}
