//! Listing and reading agents, without their secrets.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::Serialize;
use utoipa::ToSchema;

use super::is_agent_name;
use crate::{
    domain::{AgentDefinition, AgentVersion, BuiltinTool, REMOTE_MODEL, ToolSpec},
    service::{Caller, Error, Listed, Result, Service, rights::Right},
    tool::Tool,
};

#[derive(Serialize, ToSchema)]
#[schema(as = Agent)]
pub struct AgentInfo {
    pub name: String,
    description: Option<String>,
    /// `remote` for an agent with a `url`.
    model: String,
    max_iterations: u32,
    /// An MCP server that is down has none here.
    tools: Vec<AgentTool>,
    builtin_tools: Vec<BuiltinTool>,
    subagents: Vec<String>,
    /// It has its owners' notes, and beside `tools` the three that work on them.
    memory: bool,
    /// Null for an agent of the server's file.
    version: Option<i32>,
    /// For an admin, and an agent that the API has made: the body that made this version.
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<AgentDefinition>,
}

impl AgentInfo {
    /// The ETag of the definition. The file's agents cannot be changed, so any tag will do for them.
    pub fn tag(&self) -> String {
        self.version.unwrap_or(0).to_string()
    }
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

/// The tools behind each name in agents' `tools`, so that a page of agents asks an MCP server once.
pub(super) type KnownTools = HashMap<String, Vec<Arc<Tool>>>;

impl Service {
    /// The file's agents are all on the first page. `limit` counts only the stored agents.
    pub async fn list_agents(
        &self,
        caller: &Caller,
        after: Option<String>,
        limit: i64,
    ) -> Result<Listed<AgentInfo>> {
        let mut items = Vec::new();
        let known = &mut KnownTools::new();
        for (name, agent) in
            self.config.agents.iter().filter(|(name, _)| after.is_none() && caller.may_use_agent(name))
        {
            items.push(self.describe(caller, name, agent, known).await);
        }
        let stored = self.store.agents(caller.agents(), &after.unwrap_or_default(), limit).await?;
        for version in stored.items {
            items.push(self.describe_version(caller, version, known).await);
        }
        Ok(Listed { items, more: stored.more })
    }

    pub async fn get_agent(&self, caller: &Caller, name: &str) -> Result<AgentInfo> {
        if !caller.may_use_agent(name) || !is_agent_name(name) {
            return Err(Error::NotFound("agent"));
        }
        if let Some(agent) = self.config.agents.get(name) {
            return Ok(self.describe(caller, name, agent, &mut KnownTools::new()).await);
        }
        let version = self.store.agent(name, None).await?.ok_or(Error::NotFound("agent"))?;
        Ok(self.describe_version(caller, version, &mut KnownTools::new()).await)
    }

    /// Lists the versions, newest first. An agent of the file has none.
    pub async fn list_agent_versions(
        &self,
        caller: &Caller,
        name: &str,
        after: Option<i32>,
        limit: i64,
    ) -> Result<Listed<AgentVersion>> {
        caller.ensure_admin()?;
        self.get_agent(caller, name).await?;
        Ok(self.store.agent_versions(name, after, limit).await?)
    }

    pub(super) async fn describe_version(
        &self,
        caller: &Caller,
        AgentVersion { name, version, definition, .. }: AgentVersion,
        known: &mut KnownTools,
    ) -> AgentInfo {
        // The agent is shown even if this node's file lacks a provider or tool that it names.
        let info = self.describe(caller, &name, &definition, known).await;
        let definition = caller.may(Right::Administer).then_some(definition);
        AgentInfo { version: Some(version), definition, ..info }
    }

    async fn describe(
        &self,
        caller: &Caller,
        name: &str,
        agent: &AgentDefinition,
        known: &mut KnownTools,
    ) -> AgentInfo {
        for name in agent.tools() {
            if !known.contains_key(name) {
                let listing =
                    self.runtime.toolbox.list(&caller.owner, None, std::slice::from_ref(name)).await;
                known.insert(name.clone(), listing.tools);
            }
        }
        let mut taken = HashSet::new();
        let tools =
            agent.tools().iter().flat_map(|name| &known[name]).filter(|tool| taken.insert(&tool.spec.name));
        let is_remote = self.config.remote_agents.contains_key(name);
        let model = if is_remote { REMOTE_MODEL } else { self.config.model_of(agent) };
        AgentInfo {
            name: name.into(),
            description: agent.description.clone(),
            model: model.into(),
            max_iterations: agent.max_iterations(),
            tools: tools.map(|tool| tool.as_ref().into()).collect(),
            builtin_tools: agent.builtin_tools().to_vec(),
            subagents: agent.subagents().to_vec(),
            memory: agent.memory.unwrap_or(false),
            version: None,
            definition: None,
        }
    }
}
