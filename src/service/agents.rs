//! The agents, without their secrets.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Caller, Error, Result, Service};
use crate::{
    config::{Agent, BuiltinTool},
    domain::ToolSpec,
    tool::Tool,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Agent)]
pub struct AgentInfo {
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

impl Service {
    pub async fn list_agents(&self, caller: &Caller) -> Vec<AgentInfo> {
        let mut data = Vec::new();
        for (name, agent) in &self.config.agents {
            let listing = self.runtime.toolbox.list(&caller.owner, &agent.tools).await;
            data.push(AgentInfo {
                name: name.clone(),
                description: agent.description.clone(),
                model: agent.model.clone(),
                max_iterations: agent.max_iterations,
                tools: listing.tools.iter().map(|tool| tool.as_ref().into()).collect(),
                builtin_tools: agent.builtin_tools.clone(),
                subagents: agent.subagents.clone(),
            });
        }
        data
    }

    pub(super) fn agent(&self, name: &str) -> Result<&Agent> {
        self.runtime.agent(name).map_err(Error::UnknownAgent)
    }
}
