//! Listing and reading agents, without their secrets.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::Serialize;
use utoipa::ToSchema;

use super::Chosen;
use crate::{
    domain::{AgentDefinition, AgentVersion, BuiltinTool, REMOTE_MODEL, ToolSpec},
    service::{Caller, Error, Listed, Result, Service, rights::Right},
    store::Shown,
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
    /// Left out if it has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    skills: Vec<String>,
    /// Its vector stores. Left out if it has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    knowledge: Vec<String>,
    /// It has its owners' notes, and beside `tools` the three that work on them.
    memory: bool,
    /// Null for an agent of the server's file.
    version: Option<i32>,
    /// This version has never been live. Left out unless it is true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schema(required = false)]
    draft: bool,
    /// For an admin, and an agent that the API has made: the body that made this version. A tenant's admins
    /// get it only for the tenant's own agents.
    #[serde(skip_serializing_if = "Option::is_none")]
    definition: Option<AgentDefinition>,
}

impl AgentInfo {
    /// The ETag of the definition. The file's agents cannot be changed, so any tag will do for them.
    pub fn tag(&self) -> String {
        self.version.unwrap_or(0).to_string()
    }
}

/// What another agent is told of one.
pub struct AgentSummary {
    pub name: String,
    pub description: String,
    /// `None` for an agent of the server's file.
    pub version: Option<i32>,
    pub is_structured: bool,
}

impl AgentSummary {
    fn of(name: &str, agent: &Chosen<'_>) -> Self {
        Self {
            name: name.into(),
            description: agent
                .definition
                .description
                .clone()
                .unwrap_or_else(|| format!("Asks the agent {name}.")),
            version: agent.version(),
            is_structured: agent.definition.response_schema.is_some(),
        }
    }
}

fn named(version: &AgentVersion) -> (&str, Chosen<'_>) {
    (&version.name, version.into())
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
        let (unstored, stored) = self.agents_page(caller, after, limit).await?;
        let mut items = Vec::new();
        let known = &mut KnownTools::new();
        for (name, agent) in unstored.into_iter().chain(stored.items.iter().map(named)) {
            items.push(self.describe(caller, name, agent, known).await);
        }
        Ok(Listed { items, more: stored.more })
    }

    /// As [`Self::list_agents`], without waiting for any MCP server to list its tools.
    pub async fn list_agent_summaries(
        &self,
        caller: &Caller,
        after: Option<String>,
        limit: i64,
    ) -> Result<Listed<AgentSummary>> {
        let (unstored, stored) = self.agents_page(caller, after, limit).await?;
        let agents = unstored.into_iter().chain(stored.items.iter().map(named));
        Ok(Listed {
            items: agents.map(|(name, agent)| AgentSummary::of(name, &agent)).collect(),
            more: stored.more,
        })
    }

    pub async fn agent_summary(&self, caller: &Caller, name: &str) -> Result<AgentSummary> {
        let stored = self.stored_agent(caller, name, None).await?;
        Ok(AgentSummary::of(name, &self.visible_agent(caller, name, stored.as_ref())?))
    }

    async fn agents_page<'a>(
        &'a self,
        caller: &'a Caller,
        after: Option<String>,
        limit: i64,
    ) -> Result<(Vec<(&'a str, Chosen<'a>)>, Listed<AgentVersion>)> {
        let mut names: Vec<&str> =
            if after.is_none() { self.unstored_names(caller).collect() } else { vec![] };
        if let Some(tenant) = caller.tenant_name()
            && !names.is_empty()
        {
            let own =
                self.stored_among(Some(tenant), names.iter().copied().map(Into::into).collect()).await?;
            names.retain(|name| own.iter().all(|own| own.name != *name));
        }
        let unstored =
            names.into_iter().filter_map(|name| Some((name, self.find_agent(caller, name, None)?)));
        Ok((unstored.collect(), self.stored_page(caller, &after.unwrap_or_default(), limit).await?))
    }

    /// The tenant's own agents and the shared ones that they do not hide, merged by name.
    async fn stored_page(&self, caller: &Caller, after: &str, limit: i64) -> Result<Listed<AgentVersion>> {
        let grants = caller.tenant().map(|tenant| &tenant.agents[..]);
        let among = Vec::from_iter(caller.agents(false).into_iter().chain(grants));
        let shared = self.store.agents(None, Shown::Live, &among, after, limit).await?;
        let Some(tenant) = caller.tenant_name() else { return Ok(shared) };
        let own = self
            .store
            .agents(Some(tenant), Shown::Live, caller.agents(true).as_slice(), after, limit)
            .await?;
        // Past the end of a page that has more, the other list's names are not known to come next.
        let ends = [&own, &shared].into_iter().filter(|page| page.more).filter_map(|page| page.items.last());
        let end = ends.map(|last| last.name.clone()).min();
        let mut items = own.items;
        items.extend(shared.items);
        items.retain(|agent| end.as_ref().is_none_or(|end| agent.name <= *end));
        items.sort_by(|a, b| a.name.cmp(&b.name));
        items.dedup_by(|later, first| later.name == first.name);
        let more = end.is_some() || items.len() > limit as usize;
        items.truncate(limit as usize);
        Ok(Listed { items, more })
    }

    /// The agents that the caller may change, and whose latest version is a draft.
    pub async fn list_drafts(
        &self,
        caller: &Caller,
        after: Option<String>,
        limit: i64,
    ) -> Result<Listed<AgentInfo>> {
        caller.ensure(Right::Administer, "drafts")?;
        let tenant = caller.tenant_name();
        let among = caller.agents(tenant.is_some());
        let drafts = self
            .store
            .agents(tenant, Shown::Draft, among.as_slice(), &after.unwrap_or_default(), limit)
            .await?;
        let mut items = Vec::new();
        let known = &mut KnownTools::new();
        for draft in &drafts.items {
            items.push(self.describe(caller, &draft.name, draft.into(), known).await);
        }
        Ok(Listed { items, more: drafts.more })
    }

    /// The live agent, or for an admin any `version` of it.
    pub async fn get_agent(&self, caller: &Caller, name: &str, version: Option<i32>) -> Result<AgentInfo> {
        let stored = self.stored_agent(caller, name, version).await?;
        if version.is_some() {
            caller.ensure(Right::Administer, "version")?;
        }
        let agent = self.visible_agent(caller, name, stored.as_ref())?;
        if version.is_some() {
            caller.ensure(agent.admins_right(), "reading the versions of a shared agent")?;
            agent.version().ok_or(Error::NotFound("version"))?;
        }
        Ok(self.describe(caller, name, agent, &mut KnownTools::new()).await)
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
        let tenant = caller.tenant_name();
        // An agent that has only drafts has no live version to find it by.
        if AgentDefinition::is_name(name) && caller.lists_agent(name, tenant.is_some()) {
            let own = self.store.agent_versions(tenant, name, after, limit).await?;
            if !own.items.is_empty() {
                return Ok(own);
            }
        }
        let stored = self.stored_agent(caller, name, None).await?;
        let agent = self.visible_agent(caller, name, stored.as_ref())?;
        if !agent.is_tenants {
            caller.ensure(Right::Operate, "reading the versions of a shared agent")?;
        }
        let tenant = if agent.is_tenants { caller.tenant_name() } else { None };
        Ok(self.store.agent_versions(tenant, name, after, limit).await?)
    }

    fn visible_agent<'a>(
        &'a self,
        caller: &Caller,
        name: &str,
        stored: Option<&'a AgentVersion>,
    ) -> Result<Chosen<'a>> {
        let is_listed = AgentDefinition::is_name(name)
            && caller.lists_agent(name, stored.is_some_and(|stored| stored.is_tenants));
        if !is_listed {
            return Err(Error::NotFound("agent"));
        }
        self.find_agent(caller, name, stored).ok_or(Error::NotFound("agent"))
    }

    /// The agent is shown even if this node's file lacks a provider or tool that it names.
    pub(super) async fn describe(
        &self,
        caller: &Caller,
        name: &str,
        chosen: Chosen<'_>,
        known: &mut KnownTools,
    ) -> AgentInfo {
        let agent = chosen.definition;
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
        let is_remote = chosen.is_in_file() && self.config.remote_agents.contains_key(name);
        let model = if is_remote { REMOTE_MODEL } else { self.config.model_of(agent) };
        AgentInfo {
            name: name.into(),
            description: agent.description.clone(),
            model: model.into(),
            max_iterations: agent.max_iterations(),
            tools: tools.map(|tool| tool.as_ref().into()).collect(),
            builtin_tools: agent.builtin_tools().to_vec(),
            subagents: agent.subagents().to_vec(),
            skills: agent.skills().to_vec(),
            knowledge: agent.knowledge().to_vec(),
            memory: agent.memory.unwrap_or(false),
            version: chosen.version(),
            draft: chosen.is_draft(),
            definition: (chosen.version().is_some() && caller.may(chosen.admins_right()))
                .then(|| agent.clone()),
        }
    }
}
